// The grid of blanks. It is built once for a puzzle; after that only the changed cells are touched.

import { byId, fill, input } from '../dom.js';
import { setOut, setOutInRows } from './cells.js';

/** @import {Key} from '../types.js' */
/** @import {Blanks} from './blanks.js' */

/** More letters than this scroll inside the board, so that the hints stay in reach. */
const LONG_PUZZLE = 300;

export class Board {
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Map<string, HTMLElement[]>} */
  #twins = new Map();
  /** @type {Map<string, Set<string>>} */
  #marked = new Map();
  /** What the cells were built from. @type {unknown[]} */
  #built = [];
  /** @type {Key} */
  #written = {};
  /** @type {HTMLElement | undefined} */
  #here;
  /** Whether the view keeps to the cursor, as it does until the user scrolls. */
  #following = false;

  /** @param {(at: number) => void} onChoose */
  constructor(onChoose) {
    const grid = byId('hand-cells');
    // Keeping the focus in the cursor keeps a phone's keyboard open.
    grid.addEventListener('mousedown', (event) => event.preventDefault());
    grid.addEventListener('click', ({ target }) => {
      const at = this.#cells.findIndex((cell) => target instanceof Node && cell.contains(target));
      if (at >= 0) onChoose(at);
    });
    for (const kind of ['wheel', 'pointerdown']) addEventListener(kind, () => (this.#following = false), { passive: true });
    // A passage takes its true height only when it comes into sight, which moves those below it.
    new ResizeObserver(() => this.follow()).observe(grid);
  }

  /**
   * Does nothing if the cells are still the right ones.
   * @param {Blanks} puzzle
   * @param {((symbol: string) => number) | null} columnOf Sets the letters out in columns, not in words.
   */
  build(puzzle, columnOf) {
    if (this.#built[0] === puzzle.letters && this.#built[1] === columnOf) return;
    this.#built = [puzzle.letters, columnOf];
    this.#twins = new Map(puzzle.symbols.map((symbol) => [symbol, []]));
    this.#marked.clear();
    this.#written = {};
    const { cells, passages } = columnOf ? setOutInRows(puzzle, columnOf) : setOut(puzzle);
    this.#cells = cells;
    puzzle.letters.forEach(({ symbol }, at) => this.#twins.get(symbol)?.push(cells[at]));
    fill(byId('hand-cells'), passages);
    byId('hand-board').classList.toggle('long', this.#cells.length > LONG_PUZZLE);
    byId('hand-board').classList.toggle('in-rows', columnOf !== null);
    this.mark('given', Object.keys(puzzle.clues));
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
    const [before, now] = [this.#marked.get(state) ?? new Set(), new Set(symbols)];
    for (const symbol of new Set([...before, ...symbols])) {
      const wanted = now.has(symbol);
      if (wanted === before.has(symbol)) continue;
      for (const cell of this.#twins.get(symbol) ?? []) cell.classList.toggle(state, wanted);
    }
    this.#marked.set(state, now);
  }

  /** @param {string} symbol */
  statesOf(symbol) {
    return [...this.#marked].filter(([, symbols]) => symbols.has(symbol)).map(([state]) => state);
  }

  /** @param {number} at */
  select(at) {
    this.#here?.classList.remove('here');
    const [left, entered] = [this.#here, this.#cells[at]].map((cell) => cell?.closest('.passage'));
    if (left !== entered) left?.classList.remove('current');
    entered?.classList.toggle('current', true);
    this.#here = this.#cells[at];
    this.#here.classList.add('here');
    this.#following = true;
    this.follow();
  }

  /**
   * The nearest cell in the row above or below.
   * @param {number} at
   * @param {1 | -1} direction
   */
  inNextRow(at, direction) {
    const box = (/** @type {number} */ index) => this.#cells[index]?.getBoundingClientRect();
    const distance = (/** @type {number} */ index) => Math.abs(box(index).left - box(at).left);
    let to = at;
    while (box(to)?.top === box(at).top) to += direction;
    if (!box(to)) return at;
    while (box(to + direction)?.top === box(to).top && distance(to + direction) < distance(to)) to += direction;
    return to;
  }

  /** Keeps the cursor over its cell, and in sight. */
  follow() {
    this.#placeCursor();
    if (this.#following && document.activeElement === input('hand-cursor')) this.#here?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** One real field lies over the selected cell, so that every kind of keyboard can type. */
  #placeCursor() {
    if (!this.#here) return;
    const grid = byId('hand-cells').getBoundingClientRect();
    const { left, top, width, height } = this.#here.getBoundingClientRect();
    const box = { left: `${left - grid.left}px`, top: `${top - grid.top}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(input('hand-cursor').style, box);
  }
}
