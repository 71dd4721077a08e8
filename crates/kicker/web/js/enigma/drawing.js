// An Enigma's rotors and plugboard, to look at or to set.

import { button, element } from '../dom.js';
import { BLANK, GREEK_WHEELS, REFLECTORS, ROTORS, withReflector } from './key.js';

/** @import {Machine} from './key.js' */
/**
 * @typedef {object} Hands What makes a drawing one to set.
 * @property {(changed: Machine) => void} set
 * @property {(letter: string) => void} touch Takes up a cable at a socket, or puts it in.
 * @property {string} held The socket whose cable is in the hand, if any.
 * @property {boolean} takesBlanks
 */

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
/** As on the machine. */
const SOCKETS = ['QWERTZUIO', 'ASDFGHJK', 'PYXCVBNML'];
const PLACES = ['Greek wheel', 'Left rotor', 'Middle rotor', 'Right rotor'];
/** How far a cable hangs, in rows. */
const SAG = 0.9;

/**
 * @param {string} label
 * @param {string} value
 * @param {string[]} choices
 * @param {(value: string) => Machine} changed
 * @param {Hands} [hands]
 */
function dial(label, value, choices, changed, hands) {
  if (!hands) return element('b', {}, value);
  const menu = element('select', { 'aria-label': label, 'data-control': label }, ...[...(hands.takesBlanks ? [BLANK] : []), ...choices].map((it) => new Option(it)));
  menu.value = value;
  menu.addEventListener('input', () => hands.set(changed(menu.value)));
  return menu;
}

/**
 * @param {Machine} machine
 * @param {Hands} [hands]
 */
function rotors(machine, hands) {
  const named = (/** @type {string} */ name, /** @type {HTMLElement} */ control, kind = '') => element('div', { class: kind }, element('small', {}, name), control);
  const wheels = machine.wheels.map((wheel, at) => {
    const place = PLACES[at + PLACES.length - machine.wheels.length];
    const part = (/** @type {keyof typeof wheel} */ part, /** @type {string} */ label, /** @type {string[]} */ choices) =>
      dial(label, wheel[part], choices, (value) => ({ ...machine, wheels: machine.wheels.with(at, { ...wheel, [part]: value }) }), hands);
    return element('div', { class: 'wheel' },
      named(place.split(' ')[0], part('name', place, place === PLACES[0] ? GREEK_WHEELS : ROTORS)),
      named('Start', part('start', `${place} start`, LETTERS), 'window'),
      named('Ring', part('ring', `${place} ring`, LETTERS)));
  });
  const reflector = dial('Reflector', machine.reflector, REFLECTORS, (name) => withReflector(machine, name, hands?.takesBlanks ?? false), hands);
  return element('div', { class: 'wheels', role: 'group', 'aria-label': 'Rotors' }, element('div', { class: 'wheel reflector' }, named('Reflector', reflector)), ...wheels);
}

/** @param {string[]} plugs */
function cables(plugs) {
  const shape = (/** @type {string} */ tag) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const centre = (/** @type {string} */ letter) => {
    const row = SOCKETS.findIndex((letters) => letters.includes(letter));
    return [SOCKETS[row].indexOf(letter) + (SOCKETS[0].length - SOCKETS[row].length + 1) / 2, row + 0.5];
  };
  const all = shape('svg');
  all.setAttribute('viewBox', `0 0 ${SOCKETS[0].length} ${SOCKETS.length}`);
  all.setAttribute('preserveAspectRatio', 'none');
  all.ariaHidden = 'true';
  for (const pair of plugs) {
    const [[x, y], [u, v]] = [...pair].map(centre);
    all.appendChild(shape('path')).setAttribute('d', `M${x} ${y}Q${(x + u) / 2} ${Math.max(y, v) + SAG} ${u} ${v}`);
  }
  return all;
}

/**
 * @param {Machine} machine
 * @param {Hands} [hands]
 */
function plugboard({ plugs }, hands) {
  const socket = (/** @type {string} */ letter) => {
    const partner = plugs.find((pair) => pair.includes(letter))?.replace(letter, '') ?? '';
    const made = hands ? button(letter, () => hands.touch(letter), {
      'aria-label': `Socket ${letter}${partner && `, plugged to ${partner}`}`, 'aria-pressed': String(hands.held === letter), 'data-control': letter,
    }) : element('span', {}, letter);
    made.className = partner ? 'socket plugged' : 'socket';
    made.dataset.partner = partner;
    return element('div', {}, made);
  };
  const about = hands ? { role: 'group', 'aria-label': 'Plugboard' } : { role: 'img', 'aria-label': `Plugboard: ${plugs.join(' ') || 'no plugs'}` };
  return element('div', { class: 'plugboard', ...about }, cables(plugs), ...SOCKETS.map((row) => element('div', {}, ...[...row].map(socket))));
}

/**
 * @param {Machine} machine
 * @param {Hands} [hands]
 */
export const drawMachine = (machine, hands) => element('div', { class: 'enigma' }, rotors(machine, hands), plugboard(machine, hands));
