// What became of each row: a puzzle with its link for a pupil, or the reason why there is none.

import { cipherTitle } from '../ciphers.js';
import { copyOnClick } from '../clipboard.js';
import { button, element } from '../dom.js';
import { linkTo } from '../links.js';
import { capitalised, count, sentence } from '../wording.js';

/** @import {Outcome, Puzzle, Questions, Sheet} from './types.js' */

const AND = new Intl.ListFormat('en-GB');
/** More numbers than this are counted and not named. */
const MOST_NAMED = 6;

/** It holds the ciphertext with its clues, and the language. @param {Puzzle} puzzle */
function pupilLink({ cipher, clues, language }) {
  return linkTo('hand', { text: clues ? `${cipher}  (Clue: ${clues.replaceAll(' ', ', ')})` : cipher, lang: language });
}

/** What the worksheet hands over besides the clues. @param {Puzzle} puzzle */
const given = (puzzle) => Object.entries(puzzle.given ?? {}).map(([kind, what]) => `${capitalised(kind)}: ${what}`);

/**
 * @param {string} label
 * @param {string} text
 */
function copier(label, text) {
  const made = element('button', { type: 'button' }, label);
  copyOnClick(made, () => text);
  return made;
}

/** @param {Puzzle} puzzle */
function sharing(puzzle) {
  const href = pupilLink(puzzle);
  return [
    copier('Copy the link', href),
    copier('Copy with the question', [puzzle.question, ...given(puzzle), href].join('\n')),
    element('a', { href, target: '_blank', 'aria-label': `Open number ${puzzle.number} as a pupil, in a new tab` }, 'Open'),
  ];
}

/** @param {Puzzle} puzzle */
function facts(puzzle) {
  const worth = puzzle.points === null ? [] : [count(puzzle.points, 'point')];
  return [`Difficulty ${puzzle.difficulty} of 5`, ...worth, ...given(puzzle)].join(' · ');
}

/**
 * @param {Sheet} sheet
 * @param {Questions} questions
 * @param {(number: number) => void} edit
 */
export function outcomeItems(sheet, questions, edit) {
  return sheet.rows.map(({ row, number, error, warnings }) => {
    const puzzle = sheet.puzzles.find((made) => made.number === number);
    const name = puzzle ? capitalised(cipherTitle(puzzle.steps[0].name)) : `Not made (${questions.is_table ? 'row' : 'line'} ${row})`;
    const problems = error ? [error] : warnings;
    return element('li', { class: error ? 'bad' : warnings.length ? 'doubtful' : '' },
      element('h4', {}, `${number}. ${name}`),
      element('p', { class: 'quotation' }, questions.rows[number - 1].text ?? ''),
      puzzle ? element('p', { class: 'aside' }, facts(puzzle)) : '',
      ...problems.map((problem) => element('p', { class: 'problem' }, sentence(problem))),
      element('div', { class: 'row', role: 'group', 'aria-label': `Number ${number}` },
        ...(puzzle ? sharing(puzzle) : []), problems.length ? button('Edit', () => edit(number)) : ''));
  });
}

/** @param {Sheet} sheet */
export function summary({ puzzles }) {
  if (!puzzles.length) return 'No puzzle could be made.';
  const points = puzzles.reduce((total, puzzle) => total + (puzzle.points ?? 0), 0);
  const size = points ? `${count(puzzles.length, 'question')}, worth ${count(points, 'point')}` : count(puzzles.length, 'puzzle');
  return `${size}. A link opens its puzzle under By hand, and holds no answer.`;
}

/**
 * What the teacher must know before printing, if anything.
 * @param {Sheet} sheet
 * @param {Questions} questions
 */
export function trouble({ rows }, questions) {
  const named = (/** @type {string} */ opening, /** @type {Outcome[]} */ some) => {
    const numbers = `${some.length > 1 ? 'numbers' : 'number'} ${AND.format(some.map(({ number }) => String(number)))}`;
    return some.length ? `${opening} ${some.length > MOST_NAMED ? count(some.length, 'puzzle') : numbers}.` : '';
  };
  return [
    rows.length < questions.rows.length ? `Stopped after ${rows.length} of ${questions.rows.length}.` : '',
    named('The sheet lacks', rows.filter(({ error }) => error)),
    named('See the warnings on', rows.filter(({ warnings }) => warnings.length)),
  ].filter(Boolean).join(' ');
}
