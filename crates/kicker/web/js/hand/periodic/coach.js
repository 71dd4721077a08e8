// Holds the user's periodic key against the right one. Keys are compared by what they read, since several can read alike.

import { plainLetter } from '../../languages.js';
import { record } from '../../storage/history.js';
import { LONGEST_PERIOD, columnOf } from './puzzle.js';

/** @import {PeriodicPuzzle} from './puzzle.js' */

const list = new Intl.ListFormat('en');

/**
 * @param {PeriodicPuzzle} puzzle
 * @param {import('../../types.js').Step} step
 * @returns {import('../types.js').Coach | null}
 */
export function periodicCoach(puzzle, step) {
  const [word, ...options] = step.key.toLowerCase().split(',').map((part) => part.trim());
  const alphabet = step.alphabet ?? puzzle.tableaux[0].alphabet;
  const key = [...word].flatMap((letter) => (/\d/.test(letter) ? alphabet[Number(letter)] : (plainLetter(letter, puzzle.lang) ?? [])));
  const form = { cipher: step.name, options, alphabet };
  if (!key.length || key.length > LONGEST_PERIOD || !puzzle.tableaux.some((it) => it.cipher === step.name && it.alphabet === alphabet)) return null;
  const right = puzzle.under({ ...form, key, at: 0 });
  const { key: rightLetters } = right;
  const plain = right.letters.map(({ symbol }) => rightLetters[symbol]);

  /** For each of the user's columns, the key letters that read it rightly. Null if some column has none. */
  function fittingKeys() {
    if (puzzle.letters.length !== plain.length) return null;
    const { plain: table } = puzzle.tableau;
    const fitting = puzzle.state.key.map(() => Object.keys(table));
    puzzle.letters.forEach(({ symbol }, at) => {
      const column = columnOf(symbol);
      fitting[column] = fitting[column].filter((letter) => table[letter][puzzle.label(symbol).toLowerCase()] === plain[at]);
    });
    return fitting.every((letters) => letters.length) ? fitting : null;
  }

  function check() {
    const fitting = fittingKeys();
    const own = puzzle.state.key;
    if (!own.some(Boolean)) return { text: '', wrong: {} };
    if (!fitting) return { text: 'No key can read it as the board is set, so look at the cipher and the period first.', wrong: {} };
    const columns = own.flatMap((letter, column) => (letter && !fitting[column].includes(letter) ? column : []));
    const names = list.format(columns.map((column) => String(column + 1)));
    const fault = columns.length > 1 ? `Key letters ${names} are wrong.` : `Key letter ${names} is wrong.`;
    const wrong = Object.entries(puzzle.key).filter(([symbol]) => columns.includes(columnOf(symbol)));
    return { text: columns.length ? fault : 'What you have so far is right.', wrong: Object.fromEntries(wrong) };
  }

  function reveal() {
    const fitting = fittingKeys();
    if (!fitting) {
      record(puzzle.state, { ...form, key: key.map((letter, column) => (column ? '' : letter)) });
      return `The board is now set for ${puzzle.tableau.title} with period ${key.length}. Key letter 1 is ${key[0].toUpperCase()}.`;
    }
    const column = puzzle.state.key.findIndex((letter, at) => !fitting[at].includes(letter));
    if (column < 0) return 'The key is complete.';
    const letter = fitting[column].find((it) => it === key[column % key.length]) ?? fitting[column][0];
    puzzle.setKey(column, letter);
    return `Key letter ${column + 1} is ${letter.toUpperCase()}.`;
  }

  return { check, reveal };
}
