// The By hand view. Every change goes through `act`, which redraws and saves.

import { copyOnClick } from '../clipboard.js';
import { byId, details, fillList, input, select, textarea } from '../dom.js';
import { CRYPTOGRAMS, offerExamples } from '../examples.js';
import { setField } from '../fields.js';
import { chooseFile } from '../files.js';
import { language } from '../languages.js';
import { linkTo } from '../links.js';
import { Status } from '../status.js';
import { load, puzzlesAreSaved } from '../storage.js';
import { travel } from '../storage/history.js';
import { exportPuzzles, importPuzzles, isExport } from '../storage/transfer.js';
import { sentence } from '../wording.js';
import { BOARDS, boards, setUp } from './boards.js';
import { ignoreRepeats, onUndoKeys, returnFocus } from './controls.js';
import { Hints } from './hints.js';
import { showQuestion } from './question.js';
import { refuse } from './refusal.js';
import { catchUp, savedOrNew, savedPuzzle, shelve, showShelf } from './shelf.js';
import { Verdict } from './verdict.js';

/** @import {SavedPuzzle} from '../storage/format.js' */

/** A longer text makes more cells than a browser lays out between keystrokes. */
const LONGEST = 30_000;

/** @returns {import('../main.js').View} */
export function handView() {
  const status = new Status('hand-status');
  const text = textarea('hand-text');
  const work = byId('hand-work');
  const hints = new Hints(act);
  const verdict = new Verdict();
  const desk = boards(act, hints, hint);
  /** @type {{saved: SavedPuzzle, puzzle: import('./boards.js').AnyPuzzle} | null} */
  let current = null;

  function draw() {
    if (!current) return;
    const { saved, puzzle } = current;
    const reading = puzzle.reading();
    const assumptions = 'assumptions' in puzzle ? puzzle.assumptions : {};
    hints.update(puzzle);
    desk.draw(puzzle);
    verdict.update(puzzle.isFull ? { text: saved.text, lang: saved.lang, cipher: puzzle.family, reading, ...assumptions } : null, saved.question?.check);
    byId('hand-reading').textContent = `Your reading so far: ${reading}`;
    byId('hand-check').hidden = !puzzle.isFull;
    byId('hand-undo').ariaDisabled = String(!puzzle.state.undo.length);
    byId('hand-redo').ariaDisabled = String(!puzzle.state.redo.length);
  }

  /** @param {() => void} change */
  function act(change) {
    if (!current) return;
    refuse('');
    change();
    draw();
    shelve(current.saved);
    byId('hand-unsaved').hidden = puzzlesAreSaved();
  }

  function hint() {
    if (current && !verdict.isSolved) hints.next(current.saved, current.puzzle);
  }

  /** The choices above the board say what it holds, whatever was asked for. */
  function showChoices() {
    if (!current) return;
    const { board = BOARDS[0], lang, question } = current.saved;
    showQuestion(question);
    input(`hand-on-${board}`).checked = true;
    select('hand-language').value = language(lang).code;
    for (const part of work.querySelectorAll('[data-boards]')) part.toggleAttribute('hidden', !part.getAttribute('data-boards')?.includes(board));
  }

  /**
   * @param {SavedPuzzle} wanted
   * @param {boolean} takesFocus Arrows move through the choices above the board, so those keep it.
   */
  async function open(wanted, takesFocus = true) {
    if (wanted.text.length > LONGEST) return status.fail('That is over 30,000 characters. Work on a part of it: the key is the same.');
    const board = BOARDS.find((name) => name === wanted.board) ?? BOARDS[0];
    const saved = { ...wanted, board, lang: language(wanted.lang).code };
    const found = await status.run('Setting out the puzzle…', (signal) => setUp(saved, board, signal));
    if (!found) return status.busy || showChoices();
    catchUp(saved);
    current = { saved, puzzle: found.puzzle };
    hints.reset();
    details('hand-fits').open = details('hand-setup').open = work.hidden = false;
    fillList(byId('hand-notes'), found.notes.map(sentence));
    showChoices();
    act(() => {});
    if (takesFocus) desk.focus();
    showShelf(saved.text, open);
  }

  /** Takes up what another tab has stored, which the next move here would otherwise overwrite. */
  function followStore() {
    showShelf(current?.saved.text, open);
    const stored = current && savedPuzzle(current.saved.text);
    if (!current || !stored) return;
    catchUp(current.saved);
    if (stored.lang === current.saved.lang) draw();
    else open({ ...current.saved, lang: stored.lang }, false);
  }

  /** @param {() => string | Promise<string>} job Says what it did. */
  async function transfer(job) {
    status.clear();
    try {
      status.say(await job());
    } catch (error) {
      status.fail(error);
    }
  }

  /** The puzzle on the board is set out afresh, since the imported work may be on another board. @param {File} file */
  const importFrom = (file) => transfer(async () => {
    const report = await importPuzzles(file);
    const stored = current && savedPuzzle(current.saved.text);
    if (stored) await open(stored, false);
    details('hand-setup').open = true;
    showShelf(current?.saved.text, open);
    return report;
  });

  /** @param {import('../links.js').Link} [link] */
  function run(link) {
    // A space at either end may be a letter's place in a transposition.
    const wanted = text.value.replace(/^\s*\n|\n\s*$/g, '');
    if (isExport(wanted)) {
      setField(text, '');
      details('hand-setup').open = true;
      return void importFrom(new File([wanted], 'that you opened'));
    }
    // A board needs no words at first, so the static site is told which language to fetch, as when one is chosen.
    if (link) select('hand-lang').dispatchEvent(new Event('change', { bubbles: true }));
    const example = CRYPTOGRAMS.find((known) => known.text === wanted);
    const lang = example ? (example.lang ?? 'en') : select('hand-lang').value;
    open(savedOrNew({ text: wanted, lang, board: link?.board ?? example?.board, question: link?.question }));
  }

  function resume() {
    const [latest] = load().puzzles;
    showShelf(undefined, open);
    if (latest) open(latest);
  }

  /** @param {'undo' | 'redo'} way */
  const step = (way) => act(() => current && travel(current.puzzle.state, way));

  addEventListener('storage', followStore);
  offerExamples('hand-examples', CRYPTOGRAMS, (example) => {
    setField(text, example.text);
    run();
  });
  for (const board of BOARDS) {
    // A click that a key made has no count.
    byId(`hand-on-${board}`).addEventListener('click', ({ detail }) => current && open({ ...current.saved, board }, detail > 0));
  }
  select('hand-language').addEventListener('change', () => current && open({ ...current.saved, lang: select('hand-language').value }, false));
  returnFocus(work, '[data-returns]', desk.focus);
  onUndoKeys(work, step);
  ignoreRepeats(work, '?');
  byId('hand-undo').addEventListener('click', () => step('undo'));
  byId('hand-redo').addEventListener('click', () => step('redo'));
  byId('hand-clear').addEventListener('click', () => act(() => current?.puzzle.clear()));
  // The second click of a double one would land on the next hint.
  byId('hand-hint').addEventListener('click', ({ detail }) => detail < 2 && hint());
  byId('hand-export').addEventListener('click', () => transfer(exportPuzzles));
  byId('hand-import').addEventListener('click', () => chooseFile(importFrom));
  copyOnClick(byId('hand-copy'), () => current?.puzzle.reading() ?? '');
  copyOnClick(byId('hand-link'), () => current && linkTo('hand', current.saved));
  return { status, resume, run };
}
