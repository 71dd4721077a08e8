// Sets a puzzle out as cells, in chunks that stay on one row, in passages.

import { element } from '../dom.js';

/** The browser skips the passages that are out of sight, which keeps typing quick in a long text. */
const PASSAGE_LETTERS = 300;
const LONGEST_WORD = 40;

/** @param {import('./puzzle.js').Puzzle} puzzle */
export function setOut({ letters, after }) {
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
    const cell = element('span', { class: 'cell' }, element('span', { class: 'blank' }), symbol);
    addGap(before);
    add(cell);
    size++;
    return cell;
  });
  addGap(after);
  return { cells, passages };
}
