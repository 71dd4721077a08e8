// The work that is kept in localStorage.

import { byId } from './dom.js';
import { VERSION, blank, salvage } from './storage/format.js';
import { mergePuzzles } from './storage/merge.js';
import { dropTexts, partTexts, readTexts, writeTexts } from './storage/texts.js';

/** @import {History, SavedPuzzle, Work} from './storage/format.js' */

const NAME = 'kicker.workbench';
const TEXT_UNSAVED = 'A long text was not saved, because the browser’s storage has no room for it. Keep a copy: it will be gone after a reload.';
const UNDO_UNSAVED = 'The browser’s storage is nearly full, so your puzzles are saved with only their last step to undo. Under By hand, export them, then forget some.';
const FULL = 'The browser’s storage is full, so your latest work is not saved. Under By hand, export your puzzles, then forget some.';

/** What this tab knows, which is all there is when the browser stores nothing. */
let work = blank();
/** The item as this tab last read or wrote it. @type {string | null} */
let seen = null;
let usable = true;
/** What the last write had to leave out, in words. */
let shortfall = '';

/** @param {string} text */
function warn(text) {
  if (byId('notice').textContent !== text) byId('notice').textContent = text;
}

/** @param {string} stored */
function parse(stored) {
  try {
    return JSON.parse(stored) ?? {};
  } catch {
    return {};
  }
}

/** Takes whatever is sound, and sets a copy aside if that is not everything. @param {string} stored */
function adopt(stored) {
  const found = parse(stored);
  if (found.version > VERSION) {
    usable = false;
    warn('Your saved work is from a later version of kicker. It is left as it is, and nothing that you do here is saved.');
    return;
  }
  const mine = puzzlesAreSaved() ? [] : work.puzzles;
  const salvaged = salvage(found);
  work = salvaged.work;
  work.puzzles = mergePuzzles(work.puzzles, mine).puzzles;
  seen = stored;
  if (salvaged.whole) return;
  const copy = `${NAME}.damaged.${Date.now()}`;
  localStorage.setItem(copy, stored);
  put(work);
  warn(`Some saved work could not be read. A copy is kept in this browser's local storage as ${copy}.`);
}

/** Looks afresh each time, because another tab may have written. */
export function load() {
  try {
    const stored = usable ? localStorage.getItem(NAME) : null;
    if (stored !== null && stored !== seen) adopt(stored);
    if (usable) readTexts(work);
  } catch {
    usable = false;
    warn('This browser does not let the page store anything, so your work lasts only until you close it.');
  }
  return work;
}

/**
 * @param {Work} short
 * @returns {boolean} whether there was room. If not, the item stays as it was.
 */
function put(short) {
  const item = JSON.stringify(short);
  try {
    localStorage.setItem(NAME, item);
  } catch {
    return false;
  }
  seen = item;
  return true;
}

/**
 * @template {History<object>} Board
 * @param {Board} board
 */
const withLastStep = (board) => ({ ...board, undo: board.undo.slice(-1), redo: [] });

/** @param {SavedPuzzle} puzzle */
const lightened = ({ periodic, columns, ...letters }) =>
  ({ ...withLastStep(letters), periodic: periodic && withLastStep(periodic), columns: columns && withLastStep(columns) });

/**
 * When room runs out, the long texts go first, since they can be pasted again, and then the steps to undo.
 * @returns {string} what to tell the user, if anything was left out
 */
function write() {
  const { short, long } = partTexts(work);
  dropTexts(long);
  if (put(short)) return writeTexts(long) ? '' : TEXT_UNSAVED;
  dropTexts();
  if (put(short)) return writeTexts(long) ? '' : TEXT_UNSAVED;
  const warning = put({ ...short, puzzles: short.puzzles.map(lightened) }) ? UNDO_UNSAVED : FULL;
  return writeTexts(long) ? warning : `${warning} ${TEXT_UNSAVED}`;
}

/** @param {(work: Work) => void} change */
export function save(change) {
  change(load());
  if (!usable) return;
  const before = shortfall;
  shortfall = write();
  if (shortfall || byId('notice').textContent === before) warn(shortfall);
}

/** Whether the latest moves on a board would outlast a reload. */
export const puzzlesAreSaved = () => usable && !shortfall.startsWith(FULL);

/** Asks the browser not to clear the storage by itself. Firefox would put the question to the user, unasked. */
export function keepStorage() {
  if (!navigator.userAgent.includes('Firefox/')) navigator.storage?.persist?.().catch(() => {});
}
