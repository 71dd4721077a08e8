// The grid of blanks. It is built once for a puzzle; after that only the changed cells are touched.

import { byId, element, fill, input } from '../dom.js';

/** @import {Key} from '../types.js' */
/** @import {Puzzle} from './puzzle.js' */

export class Board {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Map<string, HTMLElement[]>} */
  #twins = new Map();
  /** @type {Map<string, string[]>} */
  #marked = new Map();
  /** @type {Key} */
  #written = {};
  /** @type {HTMLElement | undefined} */
  #here;

  /** @param {(at: number) => void} onChoose */
  constructor(onChoose) {
    const grid = byId('hand-cells');
    // Keeping the focus in the cursor keeps a phone's keyboard open.
    grid.addEventListener('mousedown', (event) => event.preventDefault());
    grid.addEventListener('click', ({ target }) => {
      const at = this.#cells.findIndex((cell) => target instanceof Node && cell.contains(target));
      if (at >= 0) onChoose(at);
    });
    new ResizeObserver(() => this.#placeCursor()).observe(grid);
  }

  /** @param {Puzzle} puzzle */
  build(puzzle) {
    this.#twins = new Map(puzzle.symbols.map((symbol) => [symbol, []]));
    this.#marked.clear();
    this.#written = {};
    /** @type {HTMLElement[]} */
    const chunks = [];
    /** @type {HTMLElement | null} */
    let chunk = null;
    const add = (/** @type {HTMLElement} */ part) => {
      if (!chunk) chunks.push((chunk = element('span', { class: 'chunk' })));
      chunk.append(part);
    };
    const addGap = (/** @type {string} */ gap) => {
      // Cells are wider than type, so lines flow together, except at paragraphs and headings.
      const keepsLines = /\n\s*\n|\p{L}/u.test(gap);
      for (const part of gap.match(/\s+|\S+/g) ?? []) {
        if (part.trim()) add(element('span', { class: 'between' }, part));
        else chunk = null;
        if (keepsLines && part.includes('\n')) chunks.push(element('span', { class: 'new-line' }));
      }
    };
    this.#cells = puzzle.letters.map(({ symbol, before }) => {
      const cell = element('span', { class: 'cell' }, element('span', { class: 'blank' }), symbol);
      addGap(before);
      add(cell);
      this.#twins.get(symbol)?.push(cell);
      return cell;
    });
    addGap(puzzle.after.trimEnd());
    fill(byId('hand-cells'), chunks);
    this.mark('given', Object.keys(puzzle.layout.clues));
  }

  /** @param {Key} key */
  write(key) {
    for (const [symbol, cells] of this.#twins) {
      if (key[symbol] === this.#written[symbol]) continue;
      for (const cell of cells) cell.children[0].textContent = key[symbol] ?? '';
    }
    this.#written = key;
  }

  /**
   * Gives a state to these symbols' cells, and takes it from all others.
   * @param {'given' | 'twin' | 'conflict' | 'wrong' | 'look'} state
   * @param {string[]} symbols
   */
  mark(state, symbols) {
    const before = this.#marked.get(state) ?? [];
    for (const symbol of new Set([...before, ...symbols])) {
      const wanted = symbols.includes(symbol);
      if (wanted === before.includes(symbol)) continue;
      for (const cell of this.#twins.get(symbol) ?? []) cell.classList.toggle(state, wanted);
    }
    this.#marked.set(state, symbols);
  }

  /** @param {string} symbol */
  statesOf(symbol) {
    return [...this.#marked].filter(([, symbols]) => symbols.includes(symbol)).map(([state]) => state);
  }

  /** @param {number} at */
  select(at) {
    this.#here?.classList.remove('here');
    this.#here = this.#cells[at];
    this.#here.classList.add('here');
    this.#placeCursor();
    if (document.activeElement === input('hand-cursor')) this.#here.scrollIntoView({ block: 'nearest' });
  }

  /**
   * The nearest cell in the row above or below.
   * @param {number} at
   * @param {1 | -1} direction
   */
  inNextRow(at, direction) {
    const cells = this.#cells;
    const distance = (/** @type {number} */ to) => Math.abs(cells[to].offsetLeft - cells[at].offsetLeft);
    let to = at;
    while (cells[to]?.offsetTop === cells[at].offsetTop) to += direction;
    if (!cells[to]) return at;
    while (cells[to + direction]?.offsetTop === cells[to].offsetTop && distance(to + direction) < distance(to)) to += direction;
    return to;
  }

  /** One real field lies over the selected cell, so that every kind of keyboard can type. */
  #placeCursor() {
    if (!this.#here) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#here;
    const box = { left: `${offsetLeft}px`, top: `${offsetTop}px`, width: `${offsetWidth}px`, height: `${offsetHeight}px` };
    Object.assign(input('hand-cursor').style, box);
  }
}
