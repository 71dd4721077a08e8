// A puzzle on the periodic board, where one key letter settles a whole column.

import { isBegun, record } from '../../storage/history.js';
import { splitWords } from '../../words.js';
import { readingOf } from '../blanks.js';
import { givenSize } from '../question.js';
import { periodicCoach } from './coach.js';
import { VARIANT } from './tableaux.js';

/** @import {PeriodicStep, SavedPuzzle} from '../../storage/format.js' */
/** @import {Key, Step} from '../../types.js' */
/** @import {Character} from '../body.js' */
/** @import {Tableau} from './tableaux.js' */

export const LONGEST_PERIOD = 40;
const FIRST_PERIOD = 5;

/** A symbol here is a column with a cipher letter, as in `3:Q`. @param {string} symbol */
export const columnOf = (symbol) => parseInt(symbol);
const letterOf = (/** @type {string} */ symbol) => symbol.slice(symbol.indexOf(':') + 1);

export class PeriodicPuzzle {
  family = 'periodic';
  howToUseKey = 'Type it in the key’s boxes. Each of its letters settles one column of the text.';
  isHomophonic = true;
  /** @type {Key} */
  clues = {};
  #saved;
  #body;
  #cut = { form: '', symbols: /** @type {string[]} */ ([]), ...splitWords([]) };

  /**
   * @param {SavedPuzzle} saved
   * @param {Character[]} body
   * @param {Tableau[]} tableaux
   * @param {boolean} hasWordBreaks
   */
  constructor(saved, body, tableaux, hasWordBreaks) {
    const { cipher, alphabet } = tableaux.find((it) => it.cipher === saved.question?.cipher) ?? tableaux[0];
    const period = givenSize(saved.question, 1, LONGEST_PERIOD) ?? FIRST_PERIOD;
    if (!isBegun(saved.periodic)) saved.periodic = { cipher, options: [], alphabet, key: Array(period).fill(''), at: 0, undo: [], redo: [] };
    this.#saved = saved;
    this.#body = body;
    this.tableaux = tableaux;
    this.hasWordBreaks = hasWordBreaks;
  }

  get state() {
    return /** @type {NonNullable<SavedPuzzle['periodic']>} */ (this.#saved.periodic);
  }

  /** The names of those that the board can hold. */
  get ciphers() {
    return [...new Set(this.tableaux.map(({ cipher }) => cipher))];
  }

  get lang() {
    return this.#saved.lang;
  }

  /** An alphabet of another language, left from before a change of language, gives way to this one's. */
  get tableau() {
    const { cipher, options, alphabet } = this.state;
    const fitting = this.tableaux.filter((it) => it.cipher === cipher && it.options.includes(VARIANT) === options.includes(VARIANT));
    return fitting.find((it) => it.alphabet === alphabet) ?? fitting[0] ?? this.tableaux[0];
  }

  /** What moves the key on besides letters: `spaces`, `all` or nothing. */
  get pace() {
    return this.state.options.find((option) => option !== VARIANT) ?? '';
  }

  get #letters() {
    const { pace, tableau: { alphabet }, state: { key } } = this;
    const form = [pace, alphabet, key.length].join();
    if (form === this.#cut.form) return this.#cut;
    let tick = 0;
    const pieces = this.#body.map(({ text, isCipher }) => {
      const isLetter = isCipher && alphabet.includes(text.toLowerCase());
      const symbol = isLetter ? `${tick % key.length}:${text.toUpperCase()}` : null;
      if (isLetter || (isCipher && (pace === 'all' || (pace === 'spaces' && text === ' ')))) tick++;
      return { text, symbol };
    });
    const symbols = [...new Set(pieces.flatMap(({ symbol }) => symbol ?? []))];
    return (this.#cut = { form, symbols, ...splitWords(pieces) });
  }

  get letters() {
    return this.#letters.letters;
  }

  get after() {
    return this.#letters.after;
  }

  get symbols() {
    return this.#letters.symbols;
  }

  /** The plain letter of each symbol whose column has its key letter. @returns {Key} */
  get key() {
    const { plain } = this.tableau;
    const pairs = this.symbols.map((symbol) => [symbol, plain[this.state.key[columnOf(symbol)]]?.[letterOf(symbol).toLowerCase()]]);
    return Object.fromEntries(pairs.filter(([, letter]) => letter));
  }

  get isFull() {
    return Object.keys(this.key).length === this.symbols.length;
  }

  /** @param {string} symbol */
  label(symbol) {
    return letterOf(symbol);
  }

  /** @param {string} symbol */
  twinsOf(symbol) {
    return this.symbols.filter((other) => columnOf(other) === columnOf(symbol));
  }

  /**
   * The key letters under which a symbol reads as a letter. Porta has two, or none.
   * @param {string} symbol
   * @param {string} letter
   */
  keysFor(symbol, letter) {
    const { plain } = this.tableau;
    return Object.keys(plain).filter((key) => plain[key][letterOf(symbol).toLowerCase()] === letter);
  }

  /**
   * @param {string} symbol
   * @param {string} letter
   */
  objection(symbol, letter) {
    return this.keysFor(symbol, letter).length ? undefined : `In ${this.tableau.title}, no key letter turns ${letterOf(symbol)} into ${letter}.`;
  }

  /**
   * All the letters that a guess would put on the board.
   * @param {string} symbol
   * @param {string} letter
   * @returns {Key}
   */
  following(symbol, letter) {
    const row = this.tableau.plain[this.keysFor(symbol, letter)[0]];
    return Object.fromEntries(this.twinsOf(symbol).map((twin) => [twin, row[letterOf(twin).toLowerCase()]]));
  }

  /** An empty letter erases. @param {Key} changes */
  guess(changes) {
    for (const [symbol, letter] of Object.entries(changes)) {
      if (this.key[symbol] !== letter) this.setKey(columnOf(symbol), this.keysFor(symbol, letter)[0] ?? '');
    }
  }

  /**
   * @param {number} column
   * @param {string} letter
   */
  setKey(column, letter) {
    record(this.state, { key: this.state.key.with(column, letter) });
  }

  /** The letters that a shorter period has no room for come back with a longer one. @param {number} period */
  setPeriod(period) {
    const { key, aside = [] } = this.state;
    const whole = (this.state.aside = [...key, ...aside.slice(key.length)]);
    record(this.state, { key: Array.from({ length: period }, (_, column) => whole[column] ?? '') });
  }

  clear() {
    delete this.state.aside;
    record(this.state, { key: this.state.key.map(() => '') });
  }

  reading() {
    return readingOf(this);
  }

  /** The same text under another key, which is not saved. @param {PeriodicStep} step */
  under(step) {
    return new PeriodicPuzzle({ ...this.#saved, periodic: { ...step, undo: [], redo: [] } }, this.#body, this.tableaux, this.hasWordBreaks);
  }

  /** @param {Step} step */
  async coach(step) {
    return periodicCoach(this, step);
  }
}
