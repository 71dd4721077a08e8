// Joins two lists of puzzles without losing a position from either.

import { amountOn, isBegun, positionOf, stepOf } from './history.js';

/** @import {History, SavedPuzzle} from './format.js' */

/** @param {History<object>} board */
const stepsOf = (board) => [...board.undo, stepOf(board), ...board.redo.toReversed()];

/**
 * The other's position goes on top, unless this board has been there already and holds as much now. All else
 * becomes steps to undo.
 * @template {History<object>} Board
 * @param {Board} mine
 * @param {Board} other
 * @returns {Board}
 */
function mergeBoards(mine, other) {
  if (!isBegun(other)) return mine;
  if (!isBegun(mine)) return other;
  const lacking = (/** @type {Board} */ board, /** @type {Board} */ source) => {
    const known = new Set(stepsOf(board).map(positionOf));
    return stepsOf(source).filter((step) => !known.has(positionOf(step)));
  };
  const news = lacking(mine, other);
  const isNews = news.some((step) => positionOf(step) === positionOf(other));
  if (!isNews && amountOn(mine) >= amountOn(other)) return { ...mine, undo: [...news, ...mine.undo] };
  const left = lacking(other, mine).filter((step) => positionOf(step) !== positionOf(mine));
  const isAhead = positionOf(other.undo.at(-1) ?? other) === positionOf(mine) && !left.length;
  return isAhead ? other : { ...other, undo: [...other.undo, ...left, stepOf(mine)] };
}

/**
 * @template {History<object>} Board
 * @param {Board | undefined} mine
 * @param {Board | undefined} other
 */
const mergeAny = (mine, other) => (mine && other ? mergeBoards(mine, other) : (mine ?? other));

/**
 * The boards whose work is not as it was.
 * @param {SavedPuzzle} before
 * @param {SavedPuzzle} after
 */
function changedBoards(before, after) {
  const work = (/** @type {History<object> | undefined} */ board) => (board && isBegun(board) ? positionOf(board) : '');
  const pairs = { letters: [before, after], periodic: [before.periodic, after.periodic], columns: [before.columns, after.columns] };
  return Object.entries(pairs).filter(([, [old, now]]) => work(old) !== work(now)).map(([name]) => name);
}

/**
 * Work that goes on top brings its board, its language and its settings, without which it would not show.
 * @param {SavedPuzzle} mine
 * @param {SavedPuzzle} other
 * @returns {SavedPuzzle}
 */
function mergePuzzle(mine, other) {
  const { guesses, at, undo, redo } = mergeBoards(mine, other);
  const boards = { guesses, at, undo, redo, periodic: mergeAny(mine.periodic, other.periodic), columns: mergeAny(mine.columns, other.columns) };
  const changed = changedBoards(mine, { ...mine, ...boards });
  if (!changed.length) return { ...other, ...mine, ...boards };
  return { ...mine, ...other, ...boards, text: mine.text, board: changed.find((name) => name === other.board) ?? changed[0] };
}

/**
 * The puzzle with this text, or else one that differs only by spaces at its ends.
 * @param {SavedPuzzle[]} puzzles
 * @param {string} text
 */
export const withText = (puzzles, text) => puzzles.find((it) => it.text === text) ?? puzzles.find((it) => it.text.trim() === text.trim());

/** Whether its work would read otherwise with one space more or less. @param {SavedPuzzle} puzzle */
const countsSpaces = ({ periodic, columns }) => [periodic, columns].some((board) => board?.options.some((it) => ['spaces', 'all'].includes(it)));

/**
 * @param {SavedPuzzle[]} mine
 * @param {SavedPuzzle[]} others
 */
export function mergePuzzles(mine, others) {
  const puzzles = [...mine];
  let [added, changed] = [0, 0];
  for (const other of others) {
    const known = withText(puzzles, other.text);
    if (known && (known.text === other.text || !countsSpaces(other))) {
      const merged = (puzzles[puzzles.indexOf(known)] = mergePuzzle(known, other));
      if (changedBoards(known, merged).length) changed++;
    } else {
      puzzles.push(other);
      added++;
    }
  }
  return { puzzles, added, changed };
}
