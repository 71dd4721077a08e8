// The work that is kept in localStorage.

import { byId } from './dom.js';
import { VERSION, blank, salvage } from './storage/format.js';
import { dropTexts, partTexts, readTexts, writeTexts } from './storage/texts.js';

/** @import {Work} from './storage/format.js' */

const NAME = 'kicker.workbench';
const TEXT_UNSAVED = 'A long text was not saved, because the browser’s storage has no room for it. Keep a copy: it will be gone after a reload.';
const FULL = 'The browser’s storage is full, so your latest work is not saved. Under By hand, export your puzzles, then forget some.';

/** What this tab knows, which is all there is when the browser stores nothing. */
let work = blank();
/** The item as this tab last read or wrote it. @type {string | null} */
let seen = null;
let usable = true;
/** Whether `work` has changes that found no room. */
let unsaved = false;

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
  const mine = unsaved ? work.puzzles.slice(0, 1) : [];
  const salvaged = salvage(found);
  work = salvaged.work;
  work.puzzles = [...mine, ...work.puzzles.filter(({ text }) => text !== mine[0]?.text)];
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

/** @param {(work: Work) => void} change */
export function save(change) {
  change(load());
  if (!usable) return;
  const { short, long } = partTexts(work);
  dropTexts(long);
  // A text can be pasted again, so it gives way to puzzles in progress.
  if (!put(short)) dropTexts();
  unsaved = !put(short);
  const textsSaved = writeTexts(long);
  if (unsaved || !textsSaved) warn(unsaved ? FULL : TEXT_UNSAVED);
  else if ([FULL, TEXT_UNSAVED].includes(byId('notice').textContent ?? '')) warn('');
}
