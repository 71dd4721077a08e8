// Moving about a text that has a blank above each letter, as the letter board and the periodic board do.

/** @import {Puzzle} from './puzzle.js' */
/** @import {PeriodicPuzzle} from './periodic/puzzle.js' */
/** @typedef {Puzzle | PeriodicPuzzle} Blanks */

/** @param {Blanks} puzzle */
export const placeOf = ({ state, letters }) => Math.max(0, Math.min(state.at, letters.length - 1));

/** @param {Blanks} puzzle */
export const selected = (puzzle) => puzzle.letters[placeOf(puzzle)];

/**
 * @param {Blanks} puzzle
 * @param {number} at
 */
export function moveTo(puzzle, at) {
  puzzle.state.at = Math.max(0, Math.min(at, puzzle.letters.length - 1));
}

/** The text so far, with `_` for a blank. @param {Blanks} puzzle */
export function readingOf({ key, letters, after }) {
  return letters.map(({ symbol, before }) => before + (key[symbol] ?? '_')).join('') + after;
}
