// A puzzle on the column board, where the letters are right and their places are not.

import { isBegun, record } from '../../storage/history.js';
import { givenSize } from '../question.js';
import { columnsCoach } from './coach.js';

/** @import {ColumnsStep, History, SavedPuzzle} from '../../storage/format.js' */
/** @import {Character} from '../body.js' */

export const WIDEST = 40;
const FIRST_WIDTH = 5;
/** The ciphertext was read off down the columns of the grid, or along each row. */
export const [BY_COLUMNS, BY_ROWS] = ['columnar', 'permutation'];

/** The characters that change places, by the key's variant. @type {Record<string, RegExp>} */
export const MOVED = { '': /[\p{Alphabetic}\p{N}]/u, marks: /\S/, spaces: /[^\n]/ };

const inOrder = (/** @type {number} */ width) => [...Array(width).keys()];

/**
 * @param {number[]} order
 * @param {number} from
 * @param {number} to
 */
export const shifted = (order, from, to) => order.toSpliced(from, 1).toSpliced(to, 0, order[from]);

export class ColumnsPuzzle {
  family = 'transposition';
  ciphers = [BY_COLUMNS, BY_ROWS];
  howToUseKey = 'Number its letters in alphabetical order, unless it has numbers already, and put the columns in that order.';
  isFull = true;
  #saved;
  #body;

  /**
   * @param {SavedPuzzle} saved
   * @param {Character[]} body
   */
  constructor(saved, body) {
    const cipher = saved.question?.cipher === BY_ROWS ? BY_ROWS : BY_COLUMNS;
    const width = givenSize(saved.question, 2, WIDEST) ?? FIRST_WIDTH;
    if (!isBegun(saved.columns)) saved.columns = { cipher, options: [], order: inOrder(width), undo: [], redo: [] };
    this.#saved = saved;
    this.#body = body;
  }

  get state() {
    return /** @type {History<ColumnsStep>} */ (this.#saved.columns);
  }

  get lang() {
    return this.#saved.lang;
  }

  /**
   * The characters that move, row by row. The long columns of a ragged grid are those on the left, so
   * the ciphertext is cut afresh for each order.
   * @param {ColumnsStep} step
   */
  grid({ cipher, options, order } = this.state) {
    const units = this.#body.filter(moves(options)).map(({ text }) => text);
    const width = order.length;
    const block = cipher === BY_ROWS ? width : units.length;
    const placesInTurn = inOrder(width).map((column) => order.indexOf(column));
    const grid = [...units];
    let next = 0;
    for (let start = 0; start < units.length; start += block) {
      const end = Math.min(start + block, units.length);
      for (const place of placesInTurn) for (let at = start + place; at < end; at += width) grid[at] = units[next++];
    }
    return grid;
  }

  /** What does not move stays in its place. @param {ColumnsStep} step */
  reading(step = this.state) {
    const [grid, isMoved] = [this.grid(step).values(), moves(step.options)];
    return this.#body.map((character) => (isMoved(character) ? grid.next().value : character.text)).join('');
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    record(this.state, { order: shifted(this.state.order, from, to) });
  }

  /** @param {number} width */
  setWidth(width) {
    if (width !== this.state.order.length) record(this.state, { order: inOrder(width) });
  }

  clear() {
    record(this.state, { order: inOrder(this.state.order.length) });
  }

  /**
   * @param {import('../../types.js').Step} step
   * @param {number} width
   * @param {AbortSignal} signal
   */
  coach(step, width, signal) {
    return columnsCoach(this, step, width, signal);
  }
}

/** @param {string[]} options */
function moves([option = '']) {
  const pattern = MOVED[option] ?? MOVED[''];
  return (/** @type {Character} */ { text, isCipher }) => isCipher && pattern.test(text);
}
