// The work that is kept in localStorage. docs/workbench.md describes the format.

import { byId } from './dom.js';

/** @import {Key} from './types.js' */

/**
 * @typedef {{guesses: Key, at: number}} Step The guesses, and the place of the cursor.
 * @typedef {Step & {text: string, lang: string, undo: Step[], redo: Step[]}} SavedPuzzle
 * @typedef {object} Work
 * @property {number} version
 * @property {string} view
 * @property {Record<string, string>} fields
 * @property {Key} pins
 * @property {SavedPuzzle[]} puzzles The latest first.
 */

const NAME = 'kicker.workbench';
const VERSION = 1;

/** @returns {Work} */
const blank = () => ({ version: VERSION, view: 'solve', fields: {}, pins: {}, puzzles: [] });

/** What this tab knows, which is all there is when the browser stores nothing. */
let work = blank();
let inStep = true;

/** @typedef {(value: any) => boolean} Check */
/** @type {Check} */
const isText = (value) => typeof value === 'string';
/** @type {Check} */
const isTextMap = (value) => value?.constructor !== Array && value instanceof Object && Object.values(value).every(isText);
/** @type {Check} */
const isStep = (value) => isTextMap(value?.guesses) && Number.isInteger(value.at);
/** @type {Check} */
const isHistory = (value) => Array.isArray(value) && value.every(isStep);
/** @type {Check} */
const isPuzzle = (value) =>
  isStep(value) && isText(value.text) && isText(value.lang) && isHistory(value.undo) && isHistory(value.redo);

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
    inStep = false;
    warn('Your saved work is from a later version of kicker. It is left as it is, and nothing that you do here is saved.');
    return;
  }
  const sound = {
    version: VERSION,
    view: isText(found.view) ? found.view : 'solve',
    fields: isTextMap(found.fields) ? found.fields : {},
    pins: isTextMap(found.pins) ? found.pins : {},
    puzzles: Array.isArray(found.puzzles) ? found.puzzles.filter(isPuzzle) : [],
  };
  work = sound;
  if (found.fields === sound.fields && found.pins === sound.pins && found.puzzles?.length === sound.puzzles.length) return;
  const copy = `${NAME}.damaged.${Date.now()}`;
  localStorage.setItem(copy, stored);
  localStorage.setItem(NAME, JSON.stringify(work));
  warn(`Some saved work could not be read. A copy is kept in this browser's local storage as ${copy}.`);
}

/** Reads afresh each time, because another tab may have written. */
export function load() {
  try {
    const stored = inStep ? localStorage.getItem(NAME) : null;
    if (stored !== null) adopt(stored);
  } catch {
    inStep = false;
    warn('This browser does not let the page store anything, so your work lasts only until you close it.');
  }
  return work;
}

/** @param {(work: Work) => void} change */
export function save(change) {
  change(load());
  try {
    if (inStep) localStorage.setItem(NAME, JSON.stringify(work));
  } catch {
    inStep = false;
    warn('The browser’s storage is full, so new work is not saved. Reload, then forget some puzzles under By hand.');
  }
}
