// The user's puzzles as a file, for another browser or for when this one clears its storage.

import { load, save } from '../storage.js';
import { count } from '../wording.js';
import { VERSION, isPuzzle } from './format.js';
import { isStarted } from './history.js';
import { mergePuzzles } from './merge.js';

const FORMAT = 'kicker-puzzles';
/** Several times what a browser's storage holds, even in UTF-16. */
const LARGEST = 50_000_000;

/** Whether a text starts as an exported file does. @param {string} text */
export const isExport = (text) => new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`).test(text);

/** @returns {string} what was done, in words */
export function exportPuzzles() {
  const puzzles = load().puzzles.filter(isStarted);
  if (!puzzles.length) throw new Error('There is nothing to export until you have begun a puzzle.');
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([JSON.stringify({ format: FORMAT, version: VERSION, puzzles })], { type: 'application/json' }));
  link.download = `${FORMAT}.json`;
  link.click();
  return `Exported ${count(puzzles.length, 'puzzle')} as ${link.download}.`;
}

/**
 * Unlike `file.text()`, a reader honours a byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * @param {File} file
 * @returns {Promise<unknown[]>}
 */
async function puzzlesIn(file) {
  const foreign = new Error(`The file ${file.name} is not one of exported puzzles. Choose a file made by Export, or use Open a file for a ciphertext.`);
  if (file.size > LARGEST) throw foreign;
  const text = await textOf(file);
  let found;
  try {
    found = JSON.parse(text);
  } catch {
    const damaged = new Error(`The file ${file.name} is damaged or cut short, or is not in UTF-8, so nothing was imported. Export it again.`);
    throw text.slice(0, 200).replaceAll('\0', '').includes(FORMAT) ? damaged : foreign;
  }
  // A copy of the stored item itself has no `format`, and is as good.
  if (found?.format !== FORMAT && !(Number.isInteger(found?.version) && Array.isArray(found.puzzles))) throw foreign;
  if (found.version > VERSION) throw new Error(`The file ${file.name} is from a later version of kicker, so nothing was imported. Open it with that version.`);
  if (!Array.isArray(found.puzzles)) throw new Error(`The file ${file.name} is damaged: it has no list of puzzles. Export it again.`);
  return found.puzzles;
}

/**
 * @param {File} file
 * @returns {Promise<string>} what was done, in words
 */
export async function importPuzzles(file) {
  const found = await puzzlesIn(file);
  const sound = /** @type {import('./format.js').SavedPuzzle[]} */ (found.filter(isPuzzle));
  const { puzzles, added, changed } = mergePuzzles(load().puzzles, sound);
  save((work) => (work.puzzles = puzzles));
  const [same, damaged] = [sound.length - added - changed, found.length - sound.length];
  return [
    `Added ${count(added, 'puzzle')}.`,
    changed && `Updated ${count(changed, 'puzzle')}; Undo there goes back to what you had.`,
    same && `You had ${count(same, 'puzzle')} already.`,
    damaged && `Left out ${count(damaged, 'damaged puzzle')}.`,
  ].filter(Boolean).join(' ');
}
