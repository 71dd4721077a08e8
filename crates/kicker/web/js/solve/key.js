// The key, in which any letter can be pinned.

import { describe, isSubstitution } from '../ciphers.js';
import { button, byId, element, fill } from '../dom.js';
import { plainLetter } from '../languages.js';
import { rove } from '../roving.js';
import { percent } from '../wording.js';
import { isDoubtful } from './doubt.js';
import { asClues } from './pins.js';

/** @import {Answer, Key, Solution} from '../types.js' */

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/**
 * Only a substitution in place has letters to pin. A pin would turn a code such as Morse into a free key.
 * @param {Pick<Solution, 'steps' | 'key'>} reading
 */
export const hasKeyTable = ({ steps, key }) => steps.some(isSubstitution) && Object.keys(key).length > 0;

/** A key as `decrypt` takes it. A pair cannot hold a space, so a key with a symbol for that is JSON. @param {Key} key */
export const writtenKey = (key) => (Object.values(key).includes(' ') ? JSON.stringify(key) : asClues(key).join(' '));

/**
 * @param {(pins: Key) => void} pin
 * @param {(symbols: string[]) => void} unpin
 * @returns {(answer: Answer, pins: Key) => void} shows an answer's key
 */
export function keyTable(pin, unpin) {
  const table = byId('solve-key');
  const resetTabStop = rove(table, 'input');

  /**
   * @param {string} symbol
   * @param {Solution} solution
   * @param {boolean} pinned
   */
  function column(symbol, solution, pinned) {
    const letter = solution.key[symbol];
    if (letter === ' ') return element('div', {}, element('span', {}, symbol), element('small', {}, 'space'));
    const toggle = () => (pinned ? unpin([symbol]) : pin({ [symbol]: letter }));
    const field = element('input', {
      value: letter,
      'aria-label': `Plain letter for ${symbol}, ${pinned ? 'pinned' : `${percent(solution.letters[symbol])} sure`}`,
      'data-symbol': symbol,
      autocapitalize: 'none',
      autocomplete: 'off',
    });
    const take = (/** @type {string | null} */ data) => {
      const typed = plainLetter([...(data ?? '')].at(-1) ?? '', solution.language);
      if (typed) pin({ [symbol]: typed });
      else if (pinned && !field.value) unpin([symbol]);
      field.value = typed ?? letter;
      field.select();
    };
    field.addEventListener('focus', () => field.select());
    field.addEventListener('keydown', (event) => event.key === 'Enter' && toggle());
    field.addEventListener('compositionend', (event) => take(event.data));
    field.addEventListener('input', (event) => event instanceof InputEvent && !event.isComposing && take(event.data));
    const action = pinned ? 'unpin' : 'pin';
    const state = isDoubtful(solution, symbol) ? 'doubtful' : '';
    const control = button(action, toggle, { tabindex: '-1', 'aria-label': `${action} ${symbol}` });
    return element('div', { class: pinned ? 'pinned' : state }, element('span', {}, symbol), field, control);
  }

  return ({ solution, inside }, pins) => {
    const focused = table.querySelector(':scope > :focus-within > input')?.getAttribute('data-symbol');
    const symbols = Object.keys(solution.key).sort(inOrder);
    byId('solve-key-card').hidden = !hasKeyTable(solution);
    byId('solve-key-inside').textContent = inside.length ? `Its symbols are those of the text before ${describe(inside)}.` : '';
    fill(table, symbols.map((symbol) => column(symbol, solution, symbol in pins)));
    resetTabStop();
    [...table.querySelectorAll('input')].find((field) => field.dataset.symbol === focused)?.focus({ preventScroll: true });
  };
}
