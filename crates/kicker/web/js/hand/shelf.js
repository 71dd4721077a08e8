// The saved puzzles, so that starting another never loses one.

import { button, byId, element, fill, textarea } from '../dom.js';
import { load, save } from '../storage.js';
import { count } from '../wording.js';

/** @import {SavedPuzzle} from '../storage/format.js' */

/**
 * @param {string} text
 * @param {string} lang
 * @returns {SavedPuzzle}
 */
export function savedOrNew(text, lang) {
  const saved = load().puzzles.find((puzzle) => puzzle.text === text);
  return { text, guesses: {}, at: 0, undo: [], redo: [], ...saved, lang };
}

/** Puts a puzzle first, and drops those that were only looked at. @param {SavedPuzzle} puzzle */
export function shelve(puzzle) {
  const started = (/** @type {SavedPuzzle} */ other) => Object.keys(other.guesses).length + other.undo.length + other.redo.length > 0;
  save((work) => (work.puzzles = [puzzle, ...work.puzzles.filter((other) => other.text !== puzzle.text && started(other))]));
}

/**
 * @param {string | undefined} current The text of the puzzle on the board.
 * @param {(puzzle: SavedPuzzle) => void} open
 */
export function showShelf(current, open) {
  /** @param {SavedPuzzle} puzzle */
  function item(puzzle) {
    const start = puzzle.text.slice(0, 60);
    const forget = () => {
      if (!confirm(`Forget your work on “${start}”?`)) return;
      save((work) => (work.puzzles = work.puzzles.filter(({ text }) => text !== puzzle.text)));
      showShelf(current, open);
      textarea('hand-text').focus();
    };
    const resume = button(`Continue (${count(Object.keys(puzzle.guesses).length, 'letter')}): ${start}`, () => open(puzzle));
    return element('li', {}, resume, button('Forget', forget, { 'aria-label': `Forget ${start}` }));
  }
  fill(byId('hand-saved'), load().puzzles.filter(({ text }) => text !== current).map(item));
}
