// The state of the board in words, for the eye and for screen readers.

import { byId } from '../dom.js';
import { language } from '../languages.js';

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

/**
 * @param {Puzzle} puzzle
 * @param {string[]} states Those of the selected cell.
 */
export function summarise(puzzle, states) {
  const { key, symbols, selected, state } = puzzle;
  const conflicts = puzzle.conflicts().map(([letter, owners]) =>
    `Conflict: ${list.format(owners)} are ${owners.length > 2 ? 'all' : 'both'} ${letter}.`);
  write('hand-conflicts', conflicts.join(' '));

  const filled = symbols.filter((symbol) => key[symbol]).length;
  const advice = filled === symbols.length ? ' Ask for a hint to check them.' : '';
  write('hand-progress', `${filled} of ${symbols.length} different letters filled.${advice}`);
  const used = Object.values(key);
  const unused = [...language(state.lang).alphabet].filter((letter) => !used.includes(letter));
  write('hand-unused', `Not used yet: ${unused.join(' ') || 'none'}`);
  write('hand-reading', `Your reading so far: ${puzzle.reading()}`);

  const { pattern, start, end } = selected.word;
  const cell = [selected.symbol, key[selected.symbol] ?? 'blank', ...states.flatMap((name) => SPOKEN[name] ?? [])];
  const guessed = pattern.map((symbol) => key[symbol] ?? (symbol === "'" ? symbol : 'blank'));
  const word = pattern.length > LONGEST_SPELLED ? '' : ` in ${pattern.join(' ')}, which reads ${guessed.join(' ')}`;
  write('hand-place', `${cell.join(', ')}. Letter ${state.at - start + 1} of ${end - start}${word}.`);
}
