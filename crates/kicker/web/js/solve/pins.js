// The letters that the user has pinned. They are kept with their puzzle, and only once an answer obeys them.

import { button, byId, fill, textarea } from '../dom.js';
import { rememberForm } from '../fields.js';
import { load, save } from '../storage.js';
import { isSamePuzzle } from './sameness.js';

/** @import {Key, Step} from '../types.js' */
/** @typedef {{pins: Key, inside: Step[]}} Pinned `inside` has the steps, such as Base64, that are around the pinned symbols. */

/**
 * @param {Key} pins
 * @param {string[]} symbols
 * @returns {Key}
 */
export const without = (pins, symbols) => Object.fromEntries(Object.entries(pins).filter(([symbol]) => !symbols.includes(symbol)));

/**
 * Unless the cipher is homophonic a letter belongs to one symbol, so a new pin takes it from an older one.
 * @param {Key} pins
 * @param {Key} added
 * @param {boolean} homophonic
 */
export function joined(pins, added, homophonic) {
  const taken = homophonic ? [] : Object.values(added);
  return { ...without(pins, Object.keys(pins).filter((symbol) => taken.includes(pins[symbol]))), ...added };
}

/** @param {Key} key */
export const asClues = (key) => Object.entries(key).map(([symbol, letter]) => `${symbol}=${letter}`);

/**
 * What was saved for the puzzle in the box.
 * @returns {Pinned}
 */
export function savedPins() {
  const { text, pins, inside } = /** @type {{text: string, pins: Key, inside?: unknown}} */ (load().pinned);
  if (!text || !isSamePuzzle(text, textarea('solve-text').value)) return { pins: {}, inside: [] };
  return { pins, inside: Array.isArray(inside) ? inside : [] };
}

/** @param {Pinned} pinned */
const isEmpty = ({ pins, inside }) => !Object.keys(pins).length && !inside.length;

/** @param {Pinned} pinned */
export function savePins(pinned) {
  const text = textarea('solve-text');
  // Another text's pins stay until there are new ones, in case that text is brought back.
  if (isEmpty(pinned) && isEmpty(savedPins())) return;
  rememberForm(text);
  const { pins, inside } = pinned;
  save((work) => (work.pinned = { text: text.value, pins, ...(inside.length > 0 && { inside }) }));
}

/**
 * @param {Key} pins
 * @param {(symbols: string[]) => void} unpin
 */
export function showPins(pins, unpin) {
  const row = byId('solve-pins');
  if (row.contains(document.activeElement)) byId(byId('solve-answer').hidden ? 'solve-text' : 'solve-copy').focus({ preventScroll: true });
  const chips = Object.entries(pins).map(([symbol, letter]) =>
    button(`${symbol} = ${letter} ×`, () => unpin([symbol]), { 'aria-label': `Unpin ${symbol} = ${letter}` }));
  fill(row, chips.length ? ['Pinned:', ...chips, button('Unpin all', () => unpin(Object.keys(pins)))] : []);
}
