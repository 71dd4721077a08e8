// A board's position with its steps to undo and redo.

/** @import {History, SavedPuzzle} from './format.js' */

const UNDO_DEPTH = 200;
/** What a step of any board can hold. The letter board's history shares its object with the rest of the puzzle. */
const STEP_FIELDS = ['guesses', 'cipher', 'options', 'alphabet', 'key', 'order', 'at'];

/**
 * @template {object} Step
 * @param {Step} history
 */
export const stepOf = (history) => /** @type {Step} */ (Object.fromEntries(Object.entries(history).filter(([name]) => STEP_FIELDS.includes(name))));

/** The same for two steps that differ only in the cursor, or in the order of their guesses. @param {object} step */
export function positionOf(step) {
  const fields = /** @type {Record<string, any>} */ (step);
  const guesses = fields.guesses && Object.entries(fields.guesses).sort();
  return JSON.stringify(STEP_FIELDS.map((name) => (name === 'at' ? 0 : name === 'guesses' ? guesses : fields[name])));
}

/**
 * Makes a change as one step to undo, unless it changes nothing.
 * @template {object} Step
 * @param {History<Step>} history
 * @param {Partial<NoInfer<Step>>} changes
 */
export function record(history, changes) {
  if (positionOf({ ...history, ...changes }) === positionOf(history)) return;
  Object.assign(history, changes, { undo: [...history.undo, stepOf(history)].slice(-UNDO_DEPTH), redo: [] });
}

/**
 * @param {History<object>} history
 * @param {'undo' | 'redo'} way
 */
export function travel(history, way) {
  const back = way === 'undo' ? 'redo' : 'undo';
  const step = history[way].at(-1);
  if (step) Object.assign(history, { [way]: history[way].slice(0, -1), [back]: [...history[back], stepOf(history)] }, stepOf(step));
}

/** How much stands on a board. An order of columns counts as one thing. @param {object} step */
export function amountOn(step) {
  const { guesses = {}, key = [], order = [] } = /** @type {{guesses?: object, key?: string[], order?: number[]}} */ (step);
  return Object.keys(guesses).length + key.filter(Boolean).length + Number(order.some((column, at) => column !== at));
}

/** @param {History<object> | undefined} board */
export const isBegun = (board) => board !== undefined && amountOn(board) + board.undo.length + board.redo.length > 0;

/** Whether there is any work to lose. @param {SavedPuzzle} puzzle */
export const isStarted = (puzzle) => [puzzle, puzzle.periodic, puzzle.columns].some(isBegun);
