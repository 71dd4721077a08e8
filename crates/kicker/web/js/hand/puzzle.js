// A puzzle in progress: the guesses, the cursor, undo and redo. It knows nothing of the solution.

import { language } from '../languages.js';
import { splitWords } from '../words.js';

/** @import {Key, Layout} from '../types.js' */
/** @import {SavedPuzzle, LettersStep as Step} from '../storage/format.js' */

const UNDO_DEPTH = 200;

export class Puzzle {
  /**
   * @param {SavedPuzzle} state
   * @param {Layout} layout
   */
  constructor(state, layout) {
    const { letters, after } = splitWords(layout.pieces);
    this.state = state;
    this.layout = layout;
    this.letters = letters;
    this.after = after;
    this.symbols = [...new Set(letters.map(({ symbol }) => symbol))];
    this.moveTo(state.at);
  }

  /** The user's guesses, with the clues printed in the puzzle. @returns {Key} */
  get key() {
    return { ...this.state.guesses, ...this.layout.clues };
  }

  get selected() {
    return this.letters[this.state.at];
  }

  /** @param {number} at */
  moveTo(at) {
    this.state.at = Math.max(0, Math.min(at, this.letters.length - 1));
  }

  /** Goes round the end if need be. With no blank left, moves one place on. */
  moveToNextBlank() {
    const { key, letters, state } = this;
    const blanks = letters.flatMap(({ symbol }, at) => (key[symbol] ? [] : at));
    this.moveTo(blanks.find((at) => at > state.at) ?? blanks[0] ?? state.at + 1);
  }

  /**
   * One step to undo. An empty letter erases.
   * @param {Key} changes
   */
  guess(changes) {
    const { key, state } = this;
    const real = Object.entries(changes).filter(([symbol, letter]) => !this.layout.clues[symbol] && letter !== (key[symbol] ?? ''));
    if (!real.length) return;
    state.undo = [...state.undo, { guesses: state.guesses, at: state.at }].slice(-UNDO_DEPTH);
    state.redo = [];
    const merged = { ...state.guesses, ...Object.fromEntries(real) };
    state.guesses = Object.fromEntries(Object.entries(merged).filter(([, letter]) => letter));
  }

  clear() {
    this.guess(Object.fromEntries(this.symbols.map((symbol) => [symbol, ''])));
  }

  undo() {
    this.#travel(this.state.undo, this.state.redo);
  }

  redo() {
    this.#travel(this.state.redo, this.state.undo);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ guesses: this.state.guesses, at: this.state.at });
    this.state.guesses = step.guesses;
    this.moveTo(step.at);
  }

  /** Each letter that is given to more than one symbol, with those symbols. */
  conflicts() {
    const mustShare = this.symbols.length > [...language(this.state.lang).alphabet].length;
    if (mustShare) return [];
    /** @type {Map<string, string[]>} */
    const owners = new Map();
    for (const [symbol, letter] of Object.entries(this.key)) owners.set(letter, [...(owners.get(letter) ?? []), symbol]);
    return [...owners].filter(([, symbols]) => symbols.length > 1);
  }

  /** The text so far, with `_` for a blank. */
  reading() {
    const { key } = this;
    return this.letters.map(({ symbol, before }) => before + (key[symbol] ?? '_')).join('') + this.after;
  }
}
