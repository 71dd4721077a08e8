// The plaintext, in which a doubtful word opens its alternatives.

import { button, byId, element, fill } from '../dom.js';
import { rove } from '../roving.js';
import { percent } from '../wording.js';
import { isApostrophe } from '../words.js';
import { isDoubtful, spellings } from './doubt.js';

/** @import {Answer, Key, Piece, Solution} from '../types.js' */

const LONG_TEXT = 500;

/** Runs of letters, and the runs between them. @param {Piece[]} pieces */
function runs(pieces) {
  /** @type {Piece[][]} */
  const found = [];
  let wasWord;
  for (const piece of pieces) {
    const isWord = piece.symbol !== null || isApostrophe(piece.text);
    if (isWord !== wasWord) found.push([]);
    found.at(-1)?.push(piece);
    wasWord = isWord;
  }
  return found;
}

/**
 * @param {Piece[]} word
 * @param {Key} key
 */
function spell(word, key) {
  const inCaseOf = (/** @type {string} */ model, /** @type {string} */ letter) =>
    model === model.toLowerCase() ? letter : letter.toUpperCase();
  return word.map(({ text, symbol }) => (symbol === null ? text : inCaseOf(text, key[symbol]))).join('');
}

/**
 * @param {(pins: Key) => void} pin
 * @returns {(answer: Answer, pins: Key) => void} shows an answer
 */
export function reading(pin) {
  const text = byId('solve-reading');
  const panel = byId('solve-choices');
  const resetTabStop = rove(text);
  /** @type {HTMLElement | null} */
  let opener = null;
  text.tabIndex = -1;

  function close() {
    if (panel.contains(document.activeElement)) opener?.focus();
    opener?.setAttribute('aria-expanded', 'false');
    opener = null;
    panel.hidden = true;
  }

  /**
   * @param {HTMLElement} control
   * @param {Piece[]} word
   * @param {Solution} solution
   */
  function toggle(control, word, solution) {
    const wasOpen = opener === control;
    close();
    if (wasOpen) return;
    opener = control;
    control.ariaExpanded = 'true';
    const symbols = word.flatMap(({ symbol }) => symbol ?? []);
    const choices = spellings(solution, symbols).map(({ key, confidence }) => {
      const open = symbols.filter((symbol) => isDoubtful(solution, symbol) || key[symbol] !== solution.key[symbol]);
      const choice = button(`${spell(word, key)} `, () => pin(Object.fromEntries(open.map((symbol) => [symbol, key[symbol]]))));
      choice.append(element('small', {}, percent(confidence)));
      return choice;
    });
    const advice = choices.length > 1 ? 'Choose one to pin its letters.' : 'The next best readings agree. Pin it, or change a letter in the key.';
    fill(panel, [
      element('p', { class: 'aside' }, `Readings of ${spell(word, solution.key)}. ${advice}`),
      element('div', { class: 'words' }, ...choices),
    ]);
    panel.hidden = false;
    choices[0]?.focus();
  }

  panel.addEventListener('keydown', (event) => event.key === 'Escape' && close());
  rove(panel);

  return ({ solution, pieces }, pins) => {
    close();
    if (text.contains(document.activeElement)) text.focus();
    const isLong = solution.plaintext.length > LONG_TEXT;
    // Marks all over a long text that reads as nothing would tell the reader nothing.
    const marking = solution.convincing || !isLong;
    const doubted = (/** @type {Piece} */ { symbol }) => marking && symbol !== null && isDoubtful(solution, symbol);
    const draw = (/** @type {Piece} */ piece) => {
      if (doubted(piece)) return element('mark', {}, piece.text);
      return piece.symbol !== null && pins[piece.symbol] ? element('b', {}, piece.text) : piece.text;
    };
    fill(text, runs(pieces).flatMap((word) => {
      if (!word.some(doubted)) return word.map(draw);
      const label = `${word.map((piece) => piece.text).join('')}, doubtful`;
      /** @type {HTMLElement} */
      const control = button('', () => toggle(control, word, solution), { 'aria-label': label, 'aria-expanded': 'false' });
      fill(control, word.map(draw));
      return [control];
    }));
    text.normalize();
    text.lang = solution.language;
    text.classList.toggle('long', isLong);
    byId('solve-legend').hidden = !pieces.some(doubted);
    resetTabStop();
  };
}
