// An Enigma's key as its parts. Only the form that the library writes is read here; it reads all the others itself.

/** @import {Figure} from '../types.js' */
/** @typedef {{name: string, ring: string, start: string}} Wheel */
/** @typedef {{reflector: string, wheels: Wheel[], plugs: string[], mayHaveMore: boolean}} Machine */

export const BLANK = '?';
export const REFLECTORS = ['A', 'B', 'C', 'B-thin', 'C-thin'];
export const ROTORS = ['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII'];
export const GREEK_WHEELS = ['Beta', 'Gamma'];

/**
 * @param {string} written
 * @param {boolean} takesBlanks Whether a part that is left out is unknown.
 * @returns {Machine | null}
 */
export function read(written, takesBlanks) {
  const [reflector, rotors, rings, start, plugs, ...rest] = written.toUpperCase().split(',').map((part) => part.trim());
  const spelled = (/** @type {string[]} */ names, name = '') => [BLANK, ...names].find((it) => it.toUpperCase() === (name || BLANK));
  const names = (rotors || BLANK).split(/\s+/);
  const count = Math.max(names.length, rings?.length ?? 0, reflector.endsWith('THIN') ? 4 : 3);
  const each = (/** @type {string[]} */ items) => (['', BLANK].includes(items.join('')) ? Array(count).fill(BLANK) : items);
  const parts = [each(names), each([...(rings ?? '')]), each([...(start ?? '')])];
  const wheels = parts[0].map((name, at) => ({
    name: spelled(count - at === 4 ? GREEK_WHEELS : ROTORS, name) ?? '', ring: parts[1][at], start: parts[2][at],
  }));
  const pairs = (plugs ?? '').split(/\s+/).filter((pair) => pair && pair !== BLANK);
  const machine = { reflector: spelled(REFLECTORS, reflector) ?? '', wheels, plugs: pairs, mayHaveMore: plugs?.includes(BLANK) ?? takesBlanks };
  const isSound = machine.reflector && !rest.length && count <= 4 && parts.every((part) => part.length === count)
    && wheels.every(({ name, ring, start }) => name && /^[A-Z?]{2}$/.test(ring + start))
    && pairs.every((pair) => /^[A-Z]{2}$/.test(pair)) && new Set(pairs.join('')).size === 2 * pairs.length;
  return isSound && (takesBlanks || !write(machine).includes(BLANK)) ? machine : null;
}

/** A machine that nobody has set. @param {boolean} takesBlanks */
export const untouched = (takesBlanks) => /** @type {Machine} */ (read(takesBlanks ? '' : 'B,I II III,AAA,AAA', takesBlanks));

/** @param {Machine} machine */
export function write({ reflector, wheels, plugs, mayHaveMore }) {
  const board = [...plugs, ...(mayHaveMore ? [BLANK] : [])].join(' ');
  return [reflector, wheels.map((it) => it.name).join(' '), wheels.map((it) => it.ring).join(''), wheels.map((it) => it.start).join(''), board].join(',');
}

/**
 * @param {Figure[]} figures Those of an Enigma's step.
 * @returns {Machine}
 */
export function ofFigures([rotors, board]) {
  const [[, reflector, ...names], [, , ...rings], [, , ...starts]] = rotors.rows;
  return { reflector, wheels: names.map((name, at) => ({ name, ring: rings[at], start: starts[at] })), plugs: board?.rows[0] ?? [], mayHaveMore: false };
}

/**
 * A thin reflector leaves room for a Greek wheel, and a wide one does not. An unknown one may be either.
 * @param {Machine} machine
 * @param {string} reflector
 * @param {boolean} takesBlanks
 * @returns {Machine}
 */
export function withReflector(machine, reflector, takesBlanks) {
  if (reflector === BLANK) return { ...machine, reflector };
  const greek = takesBlanks ? { name: BLANK, ring: BLANK, start: BLANK } : { name: GREEK_WHEELS[0], ring: 'A', start: 'A' };
  return { ...machine, reflector, wheels: [greek, ...machine.wheels].slice(reflector.endsWith('thin') ? -4 : -3) };
}
