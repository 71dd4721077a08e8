// The state of the board in words, for the eye and for screen readers.

import { byId } from '../dom.js';
import { language } from '../languages.js';
import { placeOf, selected } from './blanks.js';

/** @import {Blanks} from './blanks.js' */
/** @import {Puzzle} from './puzzle.js' */

const list = new Intl.ListFormat('en');
const LONGEST_SPELLED = 30;
/** @type {Record<string, string>} */
const SPOKEN = { given: 'given as a clue', conflict: 'in conflict', wrong: 'wrong', look: 'see the hint' };

/**
 * Rewriting a live region with the same words would have them read out again.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Puzzle} puzzle */
export function summariseLetters(puzzle) {
  const { key, symbols } = puzzle;
  const conflicts = puzzle.conflicts().map(([letter, owners]) =>
    `Conflict: ${list.format(owners)} are ${owners.length > 2 ? 'all' : 'both'} ${letter}.`);
  write('hand-conflicts', conflicts.join(' '));
  write('hand-progress', `${symbols.filter((symbol) => key[symbol]).length} of ${symbols.length} different letters filled.`);
  const used = Object.values(key);
  const unused = [...language(puzzle.lang).alphabet].filter((letter) => !used.includes(letter));
  write('hand-unused', `Not used yet: ${unused.join(' ') || 'none'}`);
}

/**
 * @param {Blanks} puzzle
 * @param {string[]} states Those of the selected cell.
 */
export function describePlace(puzzle, states) {
  const { key, label } = puzzle;
  const { symbol: here, word: { pattern, start, end } } = selected(puzzle);
  const cell = [label(here), key[here] ?? 'blank', ...states.flatMap((name) => SPOKEN[name] ?? [])];
  const guessed = pattern.map((symbol) => key[symbol] ?? (symbol === "'" ? symbol : 'blank'));
  const word = pattern.length > LONGEST_SPELLED ? '' : ` in ${pattern.map(label).join(' ')}, which reads ${guessed.join(' ')}`;
  write('hand-place', `${cell.join(', ')}. Letter ${placeOf(puzzle) - start + 1} of ${end - start}${word}.`);
}
