// Hints, each more telling than the last until the guesses change.

import { ask } from '../api.js';
import { byId } from '../dom.js';
import { Status } from '../status.js';

/** @import {Hint, Key} from '../types.js' */
/** @import {Board} from './board.js' */
/** @import {Puzzle} from './puzzle.js' */

const LEVELS = [
  { label: 'Hint', promise: 'A hint checks your guesses and says where to look.' },
  { label: 'Tell me more', promise: 'The next hint gives the reasoning.' },
  { label: 'Reveal a letter', promise: 'The next hint gives one letter of the text or of the key.' },
];

export class Hints {
  #status = new Status('hand-hint-status');
  #board;
  #given = 0;
  /** The pieces of the key that have been given, where hints are about a key. */
  #after = 0;
  /** The guesses that the last hint was about. */
  #about = '';
  /** The guesses that were found wrong, which stay marked until they change. @type {Key} */
  #wrong = {};

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  reset() {
    this.#about = '';
    this.#after = 0;
    this.#wrong = {};
    byId('hand-hint-text').textContent = '';
  }

  /** Drops what the user's latest guesses have made stale. @param {Puzzle} puzzle */
  update({ key }) {
    this.#board.mark('wrong', Object.keys(this.#wrong).filter((symbol) => key[symbol] === this.#wrong[symbol]));
    if (JSON.stringify(key) === this.#about) return;
    this.#about = JSON.stringify(key);
    this.#status.clear();
    this.#board.mark('look', []);
    byId('hand-hint-text').classList.add('stale');
    this.#offer(0);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {(revealed: Key) => void} reveal
   */
  async next(puzzle, reveal) {
    const { key, state } = puzzle;
    const level = this.#given + 1;
    const body = { text: state.text, lang: state.lang, guesses: key, level, after: this.#after };
    /** @type {Hint | null} */
    const hint = await this.#status.run('Thinking…', (signal) => ask('hint', body, signal));
    if (!hint) return;
    this.#wrong = Object.fromEntries(hint.wrong.map((symbol) => [symbol, key[symbol]]));
    reveal(hint.reveals);
    this.#board.mark('look', hint.focus);
    byId('hand-hint-text').textContent = hint.text;
    byId('hand-hint-text').classList.remove('stale');
    this.#after = hint.cipher?.next ?? this.#after;
    // Within one key, the kind and the period have been told already.
    const staysInKey = hint.cipher?.next && hint.cipher.key?.includes('_');
    this.#offer(hint.done ? 0 : (staysInKey ? level - 1 : level) % LEVELS.length);
  }

  /** @param {number} given */
  #offer(given) {
    this.#given = given;
    byId('hand-hint').textContent = LEVELS[given].label;
    byId('hand-hint-next').textContent = LEVELS[given].promise;
  }
}
