// What a typed character means on a board of blanks. People type only the missing letters, or the whole text with its
// spaces and marks, and both must come out right although the cursor skips the letters that are filled.

import { input } from '../dom.js';
import { language, plainLetter } from '../languages.js';
import { stepOf } from '../storage/history.js';
import { moveTo, moveToNextBlank, placeOf } from './blanks.js';

/** @import {Blanks} from './blanks.js' */

export class Typist {
  /** Where the next letter belongs if the text is being typed in full. Null is at the cursor. @type {number | null} */
  #inFull = null;
  /** How things stood before each character of this run of typing. @type {{state: object, inFull: number | null}[]} */
  #before = [];

  /** Ends a run of typing. */
  reset() {
    this.#inFull = null;
    this.#before = [];
  }

  /**
   * Takes back the last character of this run.
   * @param {Blanks} puzzle
   * @returns {boolean} whether there was one
   */
  retract(puzzle) {
    const last = this.#before.pop();
    if (!last) return false;
    Object.assign(puzzle.state, last.state);
    this.#inFull = last.inFull;
    return true;
  }

  /**
   * Whether the puzzle has this mark just where the typist is.
   * @param {Blanks} puzzle
   * @param {string} mark
   */
  expects(puzzle, mark) {
    return this.#inFull !== null && (puzzle.letters[this.#inFull]?.before ?? puzzle.after).includes(mark);
  }

  /**
   * @param {Blanks} puzzle
   * @param {string} character
   * @returns {string | undefined} why it was refused
   */
  type(puzzle, character) {
    const { undo, redo } = puzzle.state;
    this.#before.push({ state: { ...stepOf(puzzle.state), undo, redo }, inFull: this.#inFull });
    const letter = plainLetter(character, puzzle.lang);
    if (letter) return this.#letter(puzzle, letter);
    if (character === ' ') return void this.#space(puzzle);
    const isPrinted = this.expects(puzzle, character) || (/\p{P}/u.test(character) && this.#inFull !== null);
    return isPrinted ? undefined : `“${character}” is not a letter of ${language(puzzle.lang).name}.`;
  }

  /**
   * @param {Blanks} puzzle
   * @param {string} letter
   */
  #letter(puzzle, letter) {
    const { key, letters } = puzzle;
    const at = placeOf(puzzle);
    const skipped = this.#inFull ?? at;
    if (skipped !== at && key[letters[skipped]?.symbol] === letter) return void (this.#inFull = skipped + 1);
    const { symbol } = letters[at];
    const objection = puzzle.objection(symbol, letter);
    if (!objection) puzzle.guess({ [symbol]: letter });
    // Whoever types over a letter is mending a word, and means the next one too.
    if (key[symbol] || !input('hand-skip').checked) moveTo(puzzle, at + 1);
    else if (!objection) moveToNextBlank(puzzle);
    this.#inFull = objection && !key[symbol] ? at : at + 1;
    return objection;
  }

  /** Ends the word that is being typed. Between words it does nothing. @param {Blanks} puzzle */
  #space(puzzle) {
    const at = placeOf(puzzle);
    const from = this.#inFull ?? at;
    const word = puzzle.letters[from]?.word;
    if (!puzzle.hasWordBreaks || !word || from === word.start) return;
    if (at >= from && at < word.end) moveTo(puzzle, word.end);
    this.#inFull = word.end;
  }
}
