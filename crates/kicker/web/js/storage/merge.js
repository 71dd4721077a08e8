// Joins two lists of puzzles without losing a position from either.

import { isBegun, isStarted, positionOf, stepOf } from './history.js';

/** @import {History, SavedPuzzle} from './format.js' */

/** @param {History<object>} board */
const stepsOf = (board) => [...board.undo, stepOf(board), ...board.redo.toReversed()];

/**
 * The other's position goes on top, unless this board has been there already. All else becomes steps to undo.
 * @template {History<object>} Board
 * @param {Board} mine
 * @param {Board} other
 * @returns {Board}
 */
function mergeBoards(mine, other) {
  if (!isBegun(mine)) return other;
  const lacking = (/** @type {Board} */ board, /** @type {Board} */ source) => {
    const known = new Set(stepsOf(board).map(positionOf));
    return stepsOf(source).filter((step) => !known.has(positionOf(step)));
  };
  const news = lacking(mine, other);
  if (!news.some((step) => positionOf(step) === positionOf(other))) return { ...mine, undo: [...news, ...mine.undo] };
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
 * @param {SavedPuzzle} mine
 * @param {SavedPuzzle} other
 * @returns {SavedPuzzle}
 */
function mergePuzzle(mine, other) {
  if (!isStarted(mine)) return other;
  const { guesses, at, undo, redo } = mergeBoards(mine, other);
  return { ...other, ...mine, guesses, at, undo, redo, periodic: mergeAny(mine.periodic, other.periodic), columns: mergeAny(mine.columns, other.columns) };
}

/**
 * @param {SavedPuzzle[]} mine
 * @param {SavedPuzzle[]} others
 */
export function mergePuzzles(mine, others) {
  const byText = new Map(mine.map((puzzle) => [puzzle.text, puzzle]));
  const positions = (/** @type {SavedPuzzle} */ puzzle) =>
    [puzzle, puzzle.periodic, puzzle.columns].map((board) => (board && isBegun(board) ? positionOf(board) : '')).join();
  let [added, changed] = [0, 0];
  for (const other of others) {
    const known = byText.get(other.text);
    const merged = known ? mergePuzzle(known, other) : other;
    byText.set(other.text, merged);
    if (!known) added++;
    else if (positions(known) !== positions(merged)) changed++;
  }
  return { puzzles: [...byText.values()], added, changed };
}
