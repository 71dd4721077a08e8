// What became of each row: a puzzle with its link for a pupil, or the reason why there is none.

import { cipherTitle } from '../ciphers.js';
import { copyOnClick } from '../clipboard.js';
import { button, element } from '../dom.js';
import { checkOf } from '../hand/check.js';
import { linkTo, linkWarning } from '../links.js';
import { capitalised, count, sentence } from '../wording.js';

/** @import {Link, Outcome, Puzzle, Questions, Sheet} from './types.js' */

const AND = new Intl.ListFormat('en-GB');
/** More numbers than this are counted and not named. */
const MOST_NAMED = 6;

/** @param {Puzzle} puzzle */
function wording({ number, points, difficulty, question }) {
  return `${points === null ? `Puzzle ${number}, difficulty ${difficulty} of 5` : `Question ${number}, for ${count(points, 'point')}`}. ${question}`;
}

/**
 * It holds all that the printed question has.
 * @param {Puzzle} puzzle
 * @param {Link} link
 */
function pupilLink(puzzle, { board, text, size }) {
  const question = { wording: wording(puzzle), cipher: puzzle.steps[0].name, ...puzzle.given, size: size?.toString(), check: checkOf(puzzle.plain) };
  return linkTo('hand', { text, lang: puzzle.language, board, question });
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

/**
 * @param {Puzzle} puzzle
 * @param {Link | null} link
 */
function sharing(puzzle, link) {
  if (!link) {
    const whole = [puzzle.question, ...given(puzzle), ...(puzzle.clues ? [`Clue: ${puzzle.clues}`] : []), puzzle.cipher].join('\n');
    return [copier('Copy the question', whole), element('span', { class: 'aside' }, 'It has no link, since no board under By hand can hold it.')];
  }
  const href = pupilLink(puzzle, link);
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
  return sheet.rows.map(({ row, number, error, warnings, link }) => {
    const puzzle = sheet.puzzles.find((made) => made.number === number);
    const name = puzzle ? capitalised(cipherTitle(puzzle.steps[0].name)) : `Not made (${questions.is_table ? 'row' : 'line'} ${row})`;
    const problems = error ? [error] : warnings;
    return element('li', { class: error ? 'bad' : warnings.length ? 'doubtful' : '' },
      element('h4', {}, `${number}. ${name}`),
      element('p', { class: 'quotation' }, questions.rows[number - 1].text ?? ''),
      puzzle ? element('p', { class: 'aside' }, facts(puzzle)) : '',
      ...problems.map((problem) => element('p', { class: 'problem' }, sentence(problem))),
      element('div', { class: 'row', role: 'group', 'aria-label': `Number ${number}` },
        ...(puzzle ? sharing(puzzle, link) : []), problems.length ? button('Edit', () => edit(number)) : ''));
  });
}

/** @param {Sheet} sheet */
export function summary({ puzzles, rows }) {
  if (!puzzles.length) return 'No puzzle could be made.';
  const points = puzzles.reduce((total, puzzle) => total + (puzzle.points ?? 0), 0);
  const size = points ? `${count(puzzles.length, 'question')}, worth ${count(points, 'point')}` : count(puzzles.length, 'puzzle');
  if (!rows.some(({ link }) => link)) return `${size}.`;
  return `${size}. A link opens its question under By hand, and does not hold the answer. ${linkWarning()}`.trim();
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
