// The By hand view. Every change goes through `act`, which redraws and saves.

import { ask } from '../api.js';
import { copyOnClick } from '../clipboard.js';
import { byId, details, fillList, input, select, textarea } from '../dom.js';
import { CRYPTOGRAMS, offerExamples } from '../examples.js';
import { setField } from '../fields.js';
import { language } from '../languages.js';
import { Status } from '../status.js';
import { load } from '../storage.js';
import { sentence } from '../wording.js';
import { Board } from './board.js';
import { fittingWords } from './fits.js';
import { Hints } from './hints.js';
import { listenToKeys } from './keyboard.js';
import { Puzzle } from './puzzle.js';
import { savedOrNew, shelve, showShelf } from './shelf.js';
import { summarise } from './summary.js';

/** @import {Layout} from '../types.js' */

/** A longer text makes more cells than a browser lays out between keystrokes. */
const LONGEST = 30_000;

/** @returns {import('../main.js').View} */
export function handView() {
  const status = new Status('hand-status');
  const text = textarea('hand-text');
  const lang = select('hand-lang');
  const cursor = input('hand-cursor');
  const board = new Board((at) => actAndReturn((puzzle) => puzzle.moveTo(at)));
  const hints = new Hints(board);
  const showFits = fittingWords((guesses) => actAndReturn((puzzle) => puzzle.guess(guesses)));
  /** @type {Puzzle | null} */
  let current = null;

  /** @param {Puzzle} puzzle */
  function draw(puzzle) {
    const { key, selected, state } = puzzle;
    board.write(key);
    board.mark('twin', [selected.symbol]);
    board.mark('conflict', puzzle.conflicts().flatMap(([, symbols]) => symbols));
    hints.update(puzzle);
    summarise(puzzle, board.statesOf(selected.symbol));
    byId('hand-undo').ariaDisabled = String(!state.undo.length);
    byId('hand-redo').ariaDisabled = String(!state.redo.length);
    showFits(puzzle);
    board.select(state.at);
  }

  /** @param {(puzzle: Puzzle) => void} change */
  function act(change) {
    if (!current) return;
    change(current);
    draw(current);
    shelve(current.state);
  }

  /** Otherwise this tab's next move would overwrite what was done in the other. */
  function followOtherTab() {
    const saved = load().puzzles.find((puzzle) => puzzle.text === current?.state.text);
    if (!current || !saved) return;
    current.state = saved;
    current.moveTo(saved.at);
    draw(current);
  }

  /** Also puts the focus back on the board. @param {(puzzle: Puzzle) => void} change */
  function actAndReturn(change) {
    cursor.focus({ preventScroll: true });
    act(change);
  }

  function hint() {
    if (current) hints.next(current, (revealed) => act((puzzle) => puzzle.guess(revealed)));
  }

  /** @param {{text: string, lang: string}} wanted */
  async function open(wanted) {
    if (wanted.text.length > LONGEST) return status.fail('That is over 30,000 characters. Work on a part of it: the key is the same.');
    /** @type {Layout | null} */
    const layout = await status.run('Setting out the puzzle…', (signal) => ask('layout', { text: wanted.text }, signal));
    if (!layout) return;
    if (layout.pieces.every(({ symbol }) => symbol === null)) return status.fail('There is nothing to decipher in that text.');
    current = new Puzzle(savedOrNew(wanted.text, language(wanted.lang).code), layout);
    setField(lang, current.state.lang);
    board.build(current);
    hints.reset();
    fillList(byId('hand-notes'), layout.notes.map(sentence));
    byId('hand-work').hidden = false;
    details('hand-setup').open = false;
    actAndReturn(() => {});
    showShelf(wanted.text, open);
  }

  function resume() {
    const [latest] = load().puzzles;
    showShelf(undefined, open);
    if (latest) open(latest);
  }

  listenToKeys(board, act, hint);
  addEventListener('storage', followOtherTab);
  offerExamples('hand-examples', CRYPTOGRAMS, (example) => {
    setField(text, example.text);
    open({ lang: 'en', ...example });
  });
  lang.addEventListener('change', () => {
    if (text.value.trim() === current?.state.text) act((puzzle) => (puzzle.state.lang = lang.value));
  });
  byId('hand-undo').addEventListener('click', () => act((puzzle) => puzzle.undo()));
  byId('hand-redo').addEventListener('click', () => act((puzzle) => puzzle.redo()));
  byId('hand-clear').addEventListener('click', () => act((puzzle) => puzzle.clear()));
  byId('hand-hint').addEventListener('click', hint);
  byId('hand-fits').addEventListener('toggle', () => current && showFits(current));
  copyOnClick(byId('hand-copy'), () => current?.reading() ?? '');
  return { status, resume, run: () => open({ text: text.value.trim(), lang: lang.value }) };
}
