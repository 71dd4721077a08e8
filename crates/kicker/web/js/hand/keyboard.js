// What each key does on the board.

import { announce, input } from '../dom.js';
import { language, plainLetter } from '../languages.js';
import { onTyping } from './typing.js';

/** @import {Board} from './board.js' */
/** @import {Puzzle} from './puzzle.js' */
/** @typedef {(puzzle: Puzzle) => void} Action */

const PAGE_LETTERS = 120;

/** @type {Action} */
const erase = (puzzle) => puzzle.guess({ [puzzle.selected.symbol]: '' });

/** @type {Action} */
function backspace(puzzle) {
  if (!puzzle.state.guesses[puzzle.selected.symbol]) puzzle.moveTo(puzzle.state.at - 1);
  erase(puzzle);
}

/** @type {Action} */
const nextWord = (puzzle) => puzzle.moveTo(puzzle.selected.word.end);

/** @type {Action} */
const previousWord = (puzzle) => puzzle.moveTo(puzzle.letters[puzzle.state.at - 1]?.word.start ?? 0);

/**
 * @param {KeyboardEvent} event
 * @param {Board} board
 * @returns {Action | undefined}
 */
function actionFor({ key, shiftKey, ctrlKey, metaKey }, board) {
  /** @type {Record<string, Action>} */
  const withControl = {
    z: (puzzle) => (shiftKey ? puzzle.redo() : puzzle.undo()),
    y: (puzzle) => puzzle.redo(),
    arrowleft: previousWord,
    arrowright: nextWord,
  };
  /** @type {Record<string, Action>} */
  const alone = {
    ArrowLeft: (puzzle) => puzzle.moveTo(puzzle.state.at - 1),
    ArrowRight: (puzzle) => puzzle.moveTo(puzzle.state.at + 1),
    ArrowUp: (puzzle) => puzzle.moveTo(board.inNextRow(puzzle.state.at, -1)),
    ArrowDown: (puzzle) => puzzle.moveTo(board.inNextRow(puzzle.state.at, 1)),
    Home: (puzzle) => puzzle.moveTo(0),
    End: (puzzle) => puzzle.moveTo(Infinity),
    PageUp: (puzzle) => puzzle.moveTo(puzzle.state.at - PAGE_LETTERS),
    PageDown: (puzzle) => puzzle.moveTo(puzzle.state.at + PAGE_LETTERS),
    Enter: shiftKey ? previousWord : nextWord,
    Backspace: backspace,
    Delete: erase,
  };
  return ctrlKey || metaKey ? withControl[key.toLowerCase()] : alone[key];
}

/**
 * @param {Board} board
 * @param {(action: Action) => void} act
 * @param {() => void} askForHint
 */
export function listenToKeys(board, act, askForHint) {
  const cursor = input('hand-cursor');
  /** How to take back each letter typed since the cursor was last moved. @type {Action[]} */
  let retractions = [];

  /**
   * @param {Puzzle} puzzle
   * @param {string} character
   */
  function type(puzzle, character) {
    const { at, guesses, undo, lang } = puzzle.state;
    retractions.push(() => Object.assign(puzzle.state, { at, guesses, undo }));
    const letter = plainLetter(character, lang);
    if (letter) {
      puzzle.guess({ [puzzle.selected.symbol]: letter });
      if (input('hand-skip').checked) puzzle.moveToNextBlank();
      else puzzle.moveTo(at + 1);
    } else if (character === '?') askForHint();
    // A space typed between words must not skip the next word's first letter.
    else if (character === ' ' && at !== puzzle.selected.word.start) nextWord(puzzle);
    else if (character !== ' ') announce(`${character} is not a letter of ${language(lang).name}.`);
  }

  const settle = onTyping(cursor, {
    type: (character) => act((puzzle) => type(puzzle, character)),
    retract: () => act((puzzle) => retractions.pop()?.(puzzle)),
    backspace: () => act(backspace),
  });
  const moved = () => {
    settle();
    retractions = [];
  };
  cursor.parentElement?.addEventListener('click', moved);
  cursor.addEventListener('keydown', (event) => {
    const action = event.isComposing || event.altKey ? undefined : actionFor(event, board);
    if (!action) return;
    event.preventDefault();
    moved();
    act(action);
  });
}
