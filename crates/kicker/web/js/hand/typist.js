// What a typed character does on a board of blanks.

import { input } from '../dom.js';
import { language, plainLetter } from '../languages.js';
import { record, stepOf } from '../storage/history.js';
import { moveTo, selected } from './blanks.js';
import { Run } from './takes.js';

/** @import {History} from '../storage/format.js' */
/** @import {Blanks} from './blanks.js' */

export class Typist {
  /** @type {Run | null} */
  #run = null;
  /** How things stood before each character of this run. @type {{state: History<{at: number}>, takes: Run['takes'], character: string}[]} */
  #before = [];

  /** Ends a run of typing. */
  reset() {
    this.#run = null;
    this.#before = [];
  }

  /**
   * Takes back the last character of this run, as a step that can be undone.
   * @param {Blanks} puzzle
   * @returns {boolean} whether there was one
   */
  backspace(puzzle) {
    const last = this.#last();
    if (!last) return false;
    record(/** @type {History<{at: number}>} */ (puzzle.state), stepOf(last));
    moveTo(puzzle, last.at);
    return true;
  }

  /** Takes back a character that the keyboard was composing, as if it had never come. @param {Blanks} puzzle */
  retract(puzzle) {
    Object.assign(puzzle.state, this.#last());
  }

  #last() {
    const last = this.#before.pop();
    if (last && this.#run) this.#run.takes = last.takes;
    return last?.state;
  }

  /** Where the next letter belongs if the text is being typed in full, once some of it has been. */
  get #next() {
    return this.#before.some(({ character }) => /\p{L}/u.test(character)) ? this.#run?.takes[0].next : undefined;
  }

  /**
   * Whether the puzzle has this mark just where the typist is.
   * @param {Blanks} puzzle
   * @param {string} mark
   */
  expects(puzzle, mark) {
    return this.#next !== undefined && (puzzle.letters[this.#next]?.before ?? puzzle.after).toLowerCase().includes(mark);
  }

  /** Whether the cursor has left the word just typed by itself, so that Enter has only to end that word. @param {Blanks} puzzle */
  isAheadOfEnter(puzzle) {
    const typed = this.#next && puzzle.letters[this.#next - 1].word;
    return Boolean(typed) && typed !== selected(puzzle).word && this.#before.at(-1)?.character !== '\n';
  }

  /**
   * @param {Blanks} puzzle
   * @param {string} character
   * @returns {string | undefined} why it was refused
   */
  type(puzzle, character) {
    const run = (this.#run ??= new Run(puzzle, input('hand-skip').checked));
    const letter = plainLetter(character, puzzle.lang);
    // A cipher may leave accented letters as they are.
    const isPrinted = letter !== character.toLowerCase() && this.expects(puzzle, character.toLowerCase());
    const { undo, redo } = puzzle.state;
    this.#before.push({ state: { ...stepOf(puzzle.state), undo, redo }, takes: run.takes, character });
    if (/[ \n]/.test(character)) {
      if (puzzle.hasWordBreaks) run.space();
    } else if (isPrinted || (/\p{P}/u.test(character) && this.#next !== undefined)) return undefined;
    else if (letter) run.letter(letter);
    else return `“${character}” is not a letter of ${language(puzzle.lang).name}.`;

    const [{ key, cursor, remark }] = run.takes;
    const shown = puzzle.key;
    puzzle.guess(Object.fromEntries(puzzle.symbols.filter((symbol) => key[symbol] !== shown[symbol]).map((symbol) => [symbol, key[symbol] ?? ''])));
    moveTo(puzzle, cursor);
    return /[ \n]/.test(character) ? undefined : remark;
  }
}
