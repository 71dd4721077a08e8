// The three boards: how a puzzle is set out on each, and how it is drawn.

import { ask } from '../api.js';
import { byId, input } from '../dom.js';
import { language } from '../languages.js';
import { moveTo, placeOf, selected } from './blanks.js';
import { Board } from './board.js';
import { readBody } from './body.js';
import { columnsPanel } from './columns/panel.js';
import { ColumnsPuzzle } from './columns/puzzle.js';
import { watchDock } from './dock.js';
import { fittingWords } from './fits.js';
import { listenToKeys } from './keyboard.js';
import { periodicPanel } from './periodic/panel.js';
import { PeriodicPuzzle, columnOf } from './periodic/puzzle.js';
import { loadTableaux } from './periodic/tableaux.js';
import { Puzzle } from './puzzle.js';
import { describePlace, summariseLetters } from './summary.js';

/** @import {Blanks} from './blanks.js' */
/** @typedef {Blanks | ColumnsPuzzle} AnyPuzzle */

export const BOARDS = ['letters', 'periodic', 'columns'];

/**
 * @param {import('../storage/format.js').SavedPuzzle} saved
 * @param {string} board
 * @param {AbortSignal} signal
 * @returns {Promise<{puzzle: AnyPuzzle, notes: string[]}>}
 */
export async function setUp(saved, board, signal) {
  /** @type {import('../types.js').Layout} */
  const layout = await ask('layout', { text: saved.text }, signal);
  if (board === 'letters') return { puzzle: new Puzzle(saved, layout), notes: layout.notes };
  const body = await readBody(saved, signal);
  if (board === 'columns') return { puzzle: new ColumnsPuzzle(saved, body), notes: [] };
  const puzzle = new PeriodicPuzzle(saved, body, await loadTableaux(saved.lang, signal), layout.has_word_breaks);
  if (puzzle.letters.length) return { puzzle, notes: [] };
  throw new Error(`A repeating key needs letters of ${language(saved.lang).name}, and this text has none. Choose another language or board.`);
}

/**
 * @param {import('./types.js').Act} act
 * @param {import('./hints.js').Hints} hints
 * @param {() => void} askForHint
 */
export function boards(act, hints, askForHint) {
  /** @type {AnyPuzzle | null} */
  let shown = null;
  const board = new Board((at) => actAndReturn((puzzle) => moveTo(puzzle, at)));
  const showFits = fittingWords((guesses) => actAndReturn((puzzle) => puzzle.guess(guesses)));
  const keyPanel = periodicPanel(act, askForHint);
  const columns = columnsPanel(act, askForHint);
  const changed = listenToKeys(board, actOnBlanks, askForHint);

  /** @param {(puzzle: Blanks) => void} change */
  function actOnBlanks(change) {
    act(() => shown && !(shown instanceof ColumnsPuzzle) && change(shown));
  }

  /** @param {(puzzle: Blanks) => void} change */
  function actAndReturn(change) {
    input('hand-cursor').focus({ preventScroll: true });
    actOnBlanks(change);
  }

  /** @param {Blanks} puzzle */
  function drawBlanks(puzzle) {
    const isPeriodic = puzzle instanceof PeriodicPuzzle;
    const { key } = puzzle;
    const { symbol } = selected(puzzle);
    board.build(puzzle, isPeriodic && input('hand-rows').checked ? columnOf : null);
    board.write(key);
    board.mark('twin', puzzle.twinsOf(symbol));
    board.mark('wrong', Object.keys(hints.wrong).filter((guessed) => key[guessed] === hints.wrong[guessed]));
    board.mark('look', hints.focus);
    if (isPeriodic) keyPanel.draw(puzzle);
    else {
      board.mark('conflict', puzzle.conflicts().flatMap(([, symbols]) => symbols));
      input('hand-shared').checked = puzzle.isHomophonic;
      input('hand-digits').checked = Boolean(puzzle.state.digits);
      byId('hand-digits-label').hidden = !puzzle.spareDigits.length;
      summariseLetters(puzzle);
      showFits(puzzle);
    }
    describePlace(puzzle, board.statesOf(symbol));
    board.select(placeOf(puzzle));
  }

  byId('hand-fits').addEventListener('toggle', () => shown instanceof Puzzle && showFits(shown));
  for (const [id, choice] of /** @type {const} */ ([['hand-shared', 'homophonic'], ['hand-digits', 'digits']])) {
    input(id).addEventListener('change', () => act(() => shown instanceof Puzzle && (shown.state[choice] = input(id).checked)));
  }
  watchDock(() => {
    board.follow();
    keyPanel.follow();
  });

  return {
    /** @param {AnyPuzzle} puzzle */
    draw(puzzle) {
      shown = puzzle;
      changed();
      if (puzzle instanceof ColumnsPuzzle) columns.draw(puzzle);
      else drawBlanks(puzzle);
    },
    /** Whoever is typing the key stays in it. */
    focus() {
      if (shown instanceof ColumnsPuzzle) columns.focus();
      else if (document.activeElement !== input('hand-key-cursor') || shown instanceof Puzzle) input('hand-cursor').focus({ preventScroll: true });
    },
  };
}
