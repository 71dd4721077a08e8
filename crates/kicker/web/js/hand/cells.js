// Sets a puzzle out as cells, in chunks that stay on one row, in passages.

import { element } from '../dom.js';

/** @import {Blanks} from './blanks.js' */

/** The browser skips the passages that are out of sight, which keeps typing quick in a long text. */
const PASSAGE_LETTERS = 300;
const LONGEST_WORD = 40;

const cellOf = (/** @type {string} */ label) => element('span', { class: 'cell' }, element('span', { class: 'blank' }), label);

/** @param {Blanks} puzzle */
export function setOut({ letters, after, label }) {
  /** @type {HTMLElement[]} */
  const passages = [];
  /** @type {HTMLElement | null} */
  let passage = null;
  /** @type {HTMLElement | null} */
  let chunk = null;
  let size = 0;

  function endPassage() {
    passage = chunk = null;
    size = 0;
  }

  /** @param {HTMLElement} part */
  function add(part) {
    if (size >= PASSAGE_LETTERS + (chunk ? LONGEST_WORD : 0)) endPassage();
    if (!passage) passages.push((passage = element('div', { class: 'passage' })));
    if (!chunk) passage.append((chunk = element('span', { class: 'chunk' })));
    chunk.append(part);
  }

  /** Cells are wider than type, so lines flow together, except at paragraphs and headings. @param {string} gap */
  function addGap(gap) {
    const keepsLines = /\n\s*\n|\p{L}/u.test(gap);
    for (const part of gap.match(/\s+|\S+/g) ?? []) {
      if (part.trim()) add(element('span', { class: 'between' }, part));
      else if (keepsLines && part.includes('\n')) endPassage();
      else chunk = null;
    }
  }

  const cells = letters.map(({ symbol, before }) => {
    const cell = cellOf(label(symbol));
    addGap(before);
    add(cell);
    size++;
    return cell;
  });
  addGap(after);
  return { cells, passages };
}

/**
 * One turn of the key to a row, without spaces or marks.
 * @param {Blanks} puzzle
 * @param {(symbol: string) => number} columnOf
 */
export function setOutInRows({ letters, label }, columnOf) {
  /** @type {HTMLElement[]} */
  const passages = [];
  let row = element('span');
  let [last, passageStart] = [Infinity, -Infinity];
  const cells = letters.map(({ symbol }, at) => {
    const [cell, column] = [cellOf(label(symbol)), columnOf(symbol)];
    if (column <= last) {
      if (at - passageStart >= PASSAGE_LETTERS) {
        passages.push(element('div', { class: 'passage' }));
        passageStart = at;
      }
      passages.at(-1)?.append((row = element('span', { class: 'chunk' })));
    }
    cell.style.gridColumn = String(column + 1);
    row.append(cell);
    last = column;
    return cell;
  });
  return { cells, passages };
}
