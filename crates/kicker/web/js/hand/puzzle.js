// A puzzle on the letter board, where a symbol stands for the same letter throughout.

import { language } from '../languages.js';
import { record } from '../storage/history.js';
import { splitWords } from '../words.js';
import { readingOf } from './blanks.js';

/** @import {Key, Layout, Piece} from '../types.js' */
/** @import {SavedPuzzle} from '../storage/format.js' */

/** @param {Piece[]} pieces */
function cut(pieces) {
  return { ...splitWords(pieces), symbols: [...new Set(pieces.flatMap(({ symbol }) => symbol ?? []))] };
}

/** Makes symbols of the digits between letters, except on a line with words in plain, such as a title. @param {Piece} piece */
function withDigits(piece) {
  if (piece.symbol !== null) return piece;
  const parts = piece.text.split(/(\n)/).flatMap((line) => (/\p{L}/u.test(line) ? line : line.split(/(\d)/)));
  return parts.filter(Boolean).map((text) => ({ text, symbol: /^\d$/.test(text) ? text : null }));
}

export class Puzzle {
  family = 'substitution';
  ciphers = [this.family];
  #asRead;
  #withDigits;

  /**
   * @param {SavedPuzzle} state
   * @param {Layout} layout
   */
  constructor(state, layout) {
    this.state = state;
    this.clues = layout.clues;
    this.hasWordBreaks = layout.has_word_breaks;
    this.#asRead = cut(layout.pieces);
    this.#withDigits = cut(layout.pieces.flatMap(withDigits));
    /** The digits that the library took to be plain, as those of a date are. */
    this.spareDigits = this.#withDigits.symbols.filter((symbol) => !this.#asRead.symbols.includes(symbol));
  }

  get #cut() {
    return this.state.digits ? this.#withDigits : this.#asRead;
  }

  get letters() {
    return this.#cut.letters;
  }

  get after() {
    return this.#cut.after;
  }

  get symbols() {
    return this.#cut.symbols;
  }

  /** What the solver must assume, to see the puzzle as the board shows it. */
  get assumptions() {
    return { ...(this.state.digits && { symbols: 'characters' }), ...(this.state.homophonic && { homophonic: true }) };
  }

  get lang() {
    return this.state.lang;
  }

  /** The user's guesses, with the clues printed in the puzzle. @returns {Key} */
  get key() {
    const guesses = Object.entries(this.state.guesses).filter(([symbol]) => this.state.digits || !this.spareDigits.includes(symbol));
    return { ...Object.fromEntries(guesses), ...this.clues };
  }

  get isHomophonic() {
    const isSaidToBe = this.state.question?.cipher?.startsWith('homophonic');
    return this.state.homophonic ?? (isSaidToBe || this.symbols.length > [...language(this.lang).alphabet].length);
  }

  get isFull() {
    const { key } = this;
    return this.symbols.every((symbol) => key[symbol]);
  }

  /** What is printed under a blank. @param {string} symbol */
  label(symbol) {
    return symbol;
  }

  /** The symbols that a guess for this one fills. @param {string} symbol */
  twinsOf(symbol) {
    return [symbol];
  }

  /**
   * @param {string} symbol
   * @param {string} letter
   * @returns {string | undefined} why that cannot be guessed
   */
  objection(symbol, letter) {
    const given = this.clues[symbol];
    return given && given !== letter ? `The puzzle gives ${symbol} as ${given}.` : undefined;
  }

  /**
   * All the letters that a guess would put on the board.
   * @param {string} symbol
   * @param {string} letter
   * @returns {Key}
   */
  following(symbol, letter) {
    return { [symbol]: letter };
  }

  /**
   * One step to undo. An empty letter erases.
   * @param {Key} changes
   */
  guess(changes) {
    const allowed = Object.entries(changes).filter(([symbol]) => !this.clues[symbol]);
    const merged = { ...this.state.guesses, ...Object.fromEntries(allowed) };
    record(this.state, { guesses: Object.fromEntries(Object.entries(merged).filter(([, letter]) => letter)) });
  }

  clear() {
    record(this.state, { guesses: {} });
  }

  /** Each letter that is given to more than one symbol, with those symbols. */
  conflicts() {
    if (this.isHomophonic) return [];
    /** @type {Map<string, string[]>} */
    const owners = new Map();
    for (const [symbol, letter] of Object.entries(this.key)) owners.set(letter, [...(owners.get(letter) ?? []), symbol]);
    return [...owners].filter(([, symbols]) => symbols.length > 1);
  }

  reading() {
    return readingOf(this);
  }
}
