// The saved puzzles, so that starting another never loses one.

import { button, byId, element, fill, textarea } from '../dom.js';
import { language } from '../languages.js';
import { keepStorage, load, save } from '../storage.js';
import { isBegun, isStarted } from '../storage/history.js';
import { withText } from '../storage/merge.js';
import { count } from '../wording.js';

/** @import {SavedPuzzle} from '../storage/format.js' */

let hasAskedToKeep = false;

/** @param {string} text */
export const savedPuzzle = (text) => withText(load().puzzles, text);

/**
 * A puzzle that has been begun keeps its own language and board, unless a setter's question comes with it.
 * @param {import('../links.js').Linked & {lang: string}} wanted
 * @returns {SavedPuzzle}
 */
export function savedOrNew({ text, lang, board, question }) {
  const saved = savedPuzzle(text);
  if (saved && isStarted(saved)) return question ? { ...saved, lang, board, question } : saved;
  const told = saved?.question && !question ? { board: saved.board, question: saved.question } : { board, question };
  return { text, lang, ...told, guesses: {}, at: 0, undo: [], redo: [] };
}

/**
 * Brings in the moves that were stored since, by another tab, an import or another board.
 * @param {SavedPuzzle} puzzle It keeps its board, its language and its question.
 */
export function catchUp(puzzle) {
  const stored = savedPuzzle(puzzle.text);
  const { text, board, lang, question = stored?.question } = puzzle;
  const periodic = isBegun(stored?.periodic) ? stored?.periodic : puzzle.periodic;
  const columns = isBegun(stored?.columns) ? stored?.columns : puzzle.columns;
  Object.assign(puzzle, stored, { text, board, lang, question, periodic, columns });
}

/** Puts a puzzle first, and drops those that were only looked at. @param {SavedPuzzle} puzzle */
export function shelve(puzzle) {
  save((work) => (work.puzzles = [puzzle, ...work.puzzles.filter((other) => other.text !== puzzle.text && isStarted(other))]));
  if (hasAskedToKeep || !isStarted(puzzle)) return;
  hasAskedToKeep = true;
  keepStorage();
}

/** @param {SavedPuzzle} puzzle */
function progress({ board, guesses, periodic, columns }) {
  if (board === 'periodic' && periodic && isBegun(periodic)) return `key ${periodic.key.map((letter) => letter.toUpperCase() || '_').join('')}`;
  if (board === 'columns' && columns && isBegun(columns)) return count(columns.order.length, 'column');
  return count(Object.keys(guesses).length, 'letter');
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
    const resume = button(`Continue (${progress(puzzle)}): ${start}`, () => open(savedPuzzle(puzzle.text) ?? puzzle));
    const lang = element('span', { class: 'aside' }, language(puzzle.lang).name);
    return element('li', {}, resume, lang, button('Forget', forget, { 'aria-label': `Forget ${start}` }));
  }
  fill(byId('hand-saved'), load().puzzles.filter(({ text }) => text !== current).map(item));
}
