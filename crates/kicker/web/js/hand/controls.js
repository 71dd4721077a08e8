// The controls beside a board.

import { byId, input } from '../dom.js';
import { refuse } from './refusal.js';

/**
 * A number between the buttons ID-less and ID-more.
 * @param {string} id
 * @param {{least: number, most: number, name: string}} range
 * @param {(size: number) => void} set
 */
export function onSize(id, { least, most, name }, set) {
  const field = input(id);
  /** @param {number} size */
  function take(size) {
    if (Number.isInteger(size) && size >= least && size <= most) return set(size);
    set(Math.max(least, Math.min(Math.round(size) || least, most)));
    refuse(`The ${name} is a whole number from ${least} to ${most}.`);
  }
  Object.assign(field, { min: least, max: most });
  field.addEventListener('change', () => take(Number(field.value)));
  byId(`${id}-less`).addEventListener('click', () => take(Number(field.value) - 1));
  byId(`${id}-more`).addEventListener('click', () => take(Number(field.value) + 1));
}

/**
 * Keeps the buttons in `area` from holding the focus, where Space or Enter would press them again and typing would be lost.
 * @param {HTMLElement} area
 * @param {string} selector
 * @param {() => void} focusBoard
 */
export function returnFocus(area, selector, focusBoard) {
  const isOne = (/** @type {Event} */ { target }) => target instanceof Element && target.closest(selector);
  let isTouched = false;
  area.addEventListener('pointerdown', ({ pointerType }) => (isTouched = pointerType === 'touch'));
  area.addEventListener('keydown', () => (isTouched = false));
  area.addEventListener('mousedown', (event) => isOne(event) && event.preventDefault());
  // A finger leaves the focus where it was, so that a keyboard does not spring up over a hint.
  area.addEventListener('click', (event) => isOne(event) && !isTouched && focusBoard());
}

/**
 * The Latin letter of a shortcut. A layout without Latin letters goes by the key's place.
 * @param {KeyboardEvent} event
 */
const shortcutLetter = ({ key, code }) => (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, '')).toLowerCase();

/**
 * @param {HTMLElement} area
 * @param {(way: 'undo' | 'redo') => void} travel
 */
export function onUndoKeys(area, travel) {
  area.addEventListener('keydown', (event) => {
    const letter = shortcutLetter(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['y', 'z'].includes(letter)) return;
    event.preventDefault();
    travel(letter === 'y' || event.shiftKey ? 'redo' : 'undo');
  });
}

/**
 * A key that is held down counts once.
 * @param {HTMLElement} area
 * @param {string} key
 */
export function ignoreRepeats(area, key) {
  area.addEventListener('keydown', (event) => {
    if (event.key !== key || !event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
