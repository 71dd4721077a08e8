// What each key does on a board of blanks.

import { input } from '../dom.js';
import { moveTo, placeOf, selected } from './blanks.js';
import { refuse } from './refusal.js';
import { onTyping } from './typing.js';
import { Typist } from './typist.js';

/** @import {Blanks} from './blanks.js' */
/** @import {Board} from './board.js' */
/** @typedef {(puzzle: Blanks) => void} Action */

const PAGE_LETTERS = 120;

/** @type {Action} */
function erase(puzzle) {
  const { symbol } = selected(puzzle);
  if (puzzle.clues[symbol]) refuse(puzzle.objection(symbol, '') ?? '');
  else puzzle.guess({ [symbol]: '' });
}

/** @type {(by: number) => Action} */
const moveBy = (by) => (puzzle) => moveTo(puzzle, placeOf(puzzle) + by);

/** @type {Action} */
const nextWord = (puzzle) => moveTo(puzzle, selected(puzzle).word.end);

/** @type {Action} */
const previousWord = (puzzle) => moveTo(puzzle, puzzle.letters[placeOf(puzzle) - 1]?.word.start ?? 0);

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 * @returns {Action | undefined}
 */
function actionFor({ key, shiftKey, ctrlKey, metaKey }, board) {
  /** @type {Record<string, Action>} */
  const withControl = { ArrowLeft: previousWord, ArrowRight: nextWord };
  /** @type {Record<string, Action>} */
  const alone = {
    ArrowLeft: moveBy(-1),
    ArrowRight: moveBy(1),
    ArrowUp: (puzzle) => moveTo(puzzle, board.inNextRow(placeOf(puzzle), -1)),
    ArrowDown: (puzzle) => moveTo(puzzle, board.inNextRow(placeOf(puzzle), 1)),
    Home: moveBy(-Infinity),
    End: moveBy(Infinity),
    PageUp: moveBy(-PAGE_LETTERS),
    PageDown: moveBy(PAGE_LETTERS),
    ...(shiftKey && { Enter: previousWord }),
    Delete: erase,
  };
  return ctrlKey || metaKey ? withControl[key] : alone[key];
}

/**
 * @param {Board} board
 * @param {(action: Action) => void} act
 * @param {() => void} askForHint
 * @returns {() => void} to call after every change. One that was not typed ends a run of typing.
 */
export function listenToKeys(board, act, askForHint) {
  const cursor = input('hand-cursor');
  const typist = new Typist();
  let isTyping = false;

  /** @param {Action} action */
  function typing(action) {
    isTyping = true;
    act(action);
    isTyping = false;
  }

  /** @param {string} character */
  function type(character) {
    let wantsHint = false;
    typing((puzzle) => {
      wantsHint = character === '?' && !typist.expects(puzzle, character);
      if (!wantsHint) refuse(typist.type(puzzle, character) ?? '');
    });
    if (wantsHint) askForHint();
  }

  /** Takes back what was just typed, wherever the cursor has skipped to. */
  const backspace = () => typing((puzzle) => {
    if (typist.backspace(puzzle)) return;
    if (!puzzle.key[selected(puzzle).symbol] || puzzle.clues[selected(puzzle).symbol]) moveBy(-1)(puzzle);
    erase(puzzle);
  });

  /** Whoever finishes a word and presses Enter means the word that the cursor has gone on to. */
  function enter() {
    let isAhead = false;
    typing((puzzle) => (isAhead = typist.isAheadOfEnter(puzzle)) && typist.type(puzzle, '\n'));
    if (!isAhead) act(nextWord);
  }

  const settle = onTyping(cursor, { type, backspace, retract: () => typing((puzzle) => typist.retract(puzzle)) });
  cursor.addEventListener('keydown', (event) => {
    if (event.isComposing || event.altKey) return;
    const action = actionFor(event, board);
    if (action) act(action);
    else if (event.key === 'Backspace') backspace();
    else if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) enter();
    else return;
    event.preventDefault();
  });
  return () => {
    if (isTyping) return;
    settle();
    typist.reset();
  };
}
