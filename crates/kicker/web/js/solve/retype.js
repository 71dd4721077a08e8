// The box under a word of the answer, where it can be typed as it should be, or picked from other readings.

import { button, byId, element, fill, input } from '../dom.js';
import { plainLetter } from '../languages.js';
import { rove } from '../roving.js';
import { count, percent } from '../wording.js';
import { isDoubtful, spellings } from './doubt.js';

/** @import {Key, Piece, Solution} from '../types.js' */

const MOST_CHOICES = 8;

/** @param {Piece[]} word */
const symbolsOf = (word) => word.flatMap(({ symbol }) => symbol ?? []);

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
 * The pins that make some symbols spell what was typed, or why none can.
 * @param {string} typed
 * @param {string[]} symbols
 * @param {Solution} solution
 * @returns {Key | string}
 */
function pinsFor(typed, symbols, solution) {
  const letters = typed.normalize().match(/\p{L}/gu) ?? [];
  if (letters.length !== symbols.length) return `This word has ${count(symbols.length, 'letter')}, and you typed ${letters.length}.`;
  /** @type {Key} */
  const pins = {};
  for (const [at, symbol] of symbols.entries()) {
    const letter = plainLetter(letters[at], solution.language);
    if (!letter) return `The language of this answer has no letter ${letters[at]}.`;
    if ((pins[symbol] ?? letter) !== letter) return `That does not fit: ${symbol} would stand for both ${pins[symbol]} and ${letter}.`;
    const rival = solution.homophonic ? undefined : symbols.find((other) => other !== symbol && pins[other] === letter);
    if (rival) return `That does not fit: ${rival} and ${symbol} would both stand for ${letter}.`;
    pins[symbol] = letter;
  }
  return pins;
}

/** @param {(pins: Key) => void} pin */
export function retyping(pin) {
  const [box, field, choices] = [byId('solve-word'), input('solve-retyped'), byId('solve-choices')];
  const resetTabStop = rove(choices);
  /** @type {{control: HTMLElement, word: Piece[], solution: Solution} | null} */
  let opened = null;

  function close() {
    if (box.contains(document.activeElement)) opened?.control.focus({ preventScroll: true });
    opened?.control.setAttribute('aria-expanded', 'false');
    opened = null;
    box.hidden = true;
  }

  /** @param {Key} pins */
  function choose(pins) {
    close();
    pin(pins);
  }

  function place() {
    if (!opened) return;
    const [word, card] = [opened.control.getBoundingClientRect(), byId('solve-card').getBoundingClientRect()];
    const window = byId('solve-reading').getBoundingClientRect();
    if (word.bottom < window.top || word.top > window.bottom) return close();
    box.style.top = `${word.bottom - card.top}px`;
    box.style.left = `${Math.max(0, Math.min(word.left - card.left, card.width - box.offsetWidth))}px`;
  }

  /**
   * @param {HTMLElement} control
   * @param {Piece[]} word
   * @param {Solution} solution
   */
  function toggle(control, word, solution) {
    const wasOpen = opened?.control === control;
    close();
    if (wasOpen) return;
    opened = { control, word, solution };
    control.ariaExpanded = 'true';
    const symbols = symbolsOf(word);
    const readings = spellings(solution, symbols).slice(0, MOST_CHOICES);
    const isOpen = readings.length > 1 && symbols.some((symbol) => isDoubtful(solution, symbol));
    fill(choices, (isOpen ? readings : []).map(({ key, confidence }) => {
      const unsettled = symbols.filter((symbol) => isDoubtful(solution, symbol) || key[symbol] !== solution.key[symbol]);
      const choice = button(`${spell(word, key)} `, () => choose(Object.fromEntries(unsettled.map((symbol) => [symbol, key[symbol]]))));
      choice.append(element('small', {}, percent(confidence)));
      return choice;
    }));
    resetTabStop();
    field.value = spell(word, solution.key);
    byId('solve-word-error').textContent = '';
    box.hidden = false;
    place();
    field.focus({ preventScroll: true });
    field.select();
    box.scrollIntoView({ block: 'nearest' });
  }

  box.addEventListener('submit', (event) => {
    event.preventDefault();
    if (!opened) return;
    const pins = pinsFor(field.value, symbolsOf(opened.word), opened.solution);
    if (typeof pins === 'string') byId('solve-word-error').textContent = pins;
    else choose(pins);
  });
  document.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || !opened || !box.offsetParent) return;
    event.preventDefault();
    close();
  });
  addEventListener('pointerdown', ({ target }) => {
    if (target instanceof Node && !box.contains(target) && !opened?.control.contains(target)) close();
  });
  addEventListener('resize', place);
  byId('solve-reading').addEventListener('scroll', place);
  return { toggle, close };
}
