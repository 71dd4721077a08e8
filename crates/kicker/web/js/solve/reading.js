// The plaintext, with its doubtful letters marked. In a substitution, each word can be changed.

import { byId, element, fill } from '../dom.js';
import { rove } from '../roving.js';
import { isApostrophe } from '../words.js';
import { isDoubtful } from './doubt.js';
import { hasKeyTable } from './key.js';
import { retyping } from './retype.js';

/** @import {Answer, Key, Piece} from '../types.js' */

const LONG_TEXT = 500;
/** Letters whose words can be changed. The key is the same throughout, and more would slow the page. */
const MOST_LIVE = 20_000;
const WORD = '[role="button"]';

/**
 * Runs of letters, and the runs between them.
 * @param {Piece[]} pieces
 * @param {Key} key
 */
function runs(pieces, key) {
  /** @type {Piece[][]} */
  const found = [];
  let wasWord;
  for (const { text, symbol } of pieces) {
    const isLetter = symbol !== null && (key[symbol] ?? ' ') !== ' ';
    const isWord = isLetter || isApostrophe(text);
    if (isWord !== wasWord) found.push([]);
    found.at(-1)?.push({ text, symbol: isLetter ? symbol : null });
    wasWord = isWord;
  }
  return found;
}

/**
 * @param {string} plaintext
 * @param {Answer['doubtful']} stretches
 */
function marked(plaintext, stretches) {
  const characters = [...plaintext];
  const part = (/** @type {number} */ start, end = characters.length) => characters.slice(start, end).join('');
  const parts = stretches.flatMap(([start, end], at) => [part(stretches[at - 1]?.[1] ?? 0, start), element('mark', {}, part(start, end))]);
  return [...parts, part(stretches.at(-1)?.[1] ?? 0)];
}

/**
 * @param {(pins: Key) => void} pin
 * @returns {(answer: Answer, pins: Key) => void} shows an answer
 */
export function reading(pin) {
  const text = byId('solve-reading');
  const resetTabStop = rove(text, WORD);
  const box = retyping(pin);

  /**
   * @param {Answer} answer
   * @param {Key} pins
   * @param {boolean} marking
   */
  function words({ solution, pieces }, pins, marking) {
    const doubted = (/** @type {Piece} */ { symbol }) => marking && symbol !== null && isDoubtful(solution, symbol);
    const draw = (/** @type {Piece} */ piece) => {
      if (doubted(piece)) return element('mark', {}, piece.text);
      return piece.symbol !== null && pins[piece.symbol] ? element('b', {}, piece.text) : piece.text;
    };
    const written = (/** @type {Piece[]} */ run) => run.map((piece) => piece.text).join('');
    const live = runs(pieces.slice(0, MOST_LIVE), solution.key).map((word) => {
      if (word.every(({ symbol }) => symbol === null)) return written(word);
      // A real button would keep its text from being selected, and from wrapping.
      const control = element('span', { role: 'button', 'aria-expanded': 'false' });
      if (word.some(doubted)) control.ariaLabel = `${written(word)}, doubtful`;
      fill(control, word.map(draw));
      control.addEventListener('click', () => getSelection()?.toString().match(/\s/) || box.toggle(control, word, solution));
      return control;
    });
    return [...live, written(pieces.slice(MOST_LIVE))];
  }

  text.addEventListener('keydown', (event) => {
    if (!['Enter', ' '].includes(event.key) || !(event.target instanceof HTMLElement) || !event.target.matches(WORD)) return;
    event.preventDefault();
    getSelection()?.removeAllRanges();
    event.target.click();
  });

  return (answer, pins) => {
    const { solution, doubtful } = answer;
    const controls = () => /** @type {HTMLElement[]} */ ([...text.querySelectorAll(WORD)]);
    box.close();
    const focused = controls().findIndex((control) => control === document.activeElement);
    const isLong = solution.plaintext.length > LONG_TEXT;
    const isLive = hasKeyTable(solution);
    // Marks all over a text that reads as nothing would tell the reader nothing.
    const marking = solution.convincing || (isLive && !isLong);
    fill(text, isLive ? words(answer, pins, marking) : marked(solution.plaintext, marking ? doubtful : []));
    text.normalize();
    text.lang = solution.language;
    text.classList.toggle('long', isLong);
    // A long text scrolls, which takes the keyboard's focus.
    text.tabIndex = isLive ? -1 : 0;
    const doubts = text.querySelector('mark') ? ['Letters with a ', element('mark', {}, 'dotted line'), ' are doubtful. '] : [];
    fill(byId('solve-legend'), [...doubts, ...(isLive ? ['Choose a word to correct it.'] : [])]);
    resetTabStop();
    if (focused >= 0) (controls()[focused] ?? text).focus({ preventScroll: true });
  };
}
