// Hints, each more telling than the last until the board changes.

import { ask } from '../api.js';
import { byId } from '../dom.js';
import { Status } from '../status.js';
import { positionOf } from '../storage/history.js';
import { REASONING, findGuide } from './guide.js';
import { Puzzle } from './puzzle.js';

/** @import {SavedPuzzle} from '../storage/format.js' */
/** @import {Key} from '../types.js' */
/** @import {Guide, Hint} from './guide.js' */
/** @import {Act, Attempt, Coach} from './types.js' */

const LEVELS = [
  { label: 'Hint', promise: 'A hint checks your work and says where to look.' },
  { label: 'Tell me more', promise: 'The next hint gives the reasoning.' },
  { label: 'Reveal a letter', promise: 'The next hint gives one letter of the text or of the key.' },
];
const PLACE_A_COLUMN = { label: 'Place a column', promise: 'The next hint puts one column in its place.' };
const REVEAL = 3;
const UNSURE = 'The solver is unsure of the key, so it does not judge yours, and its own is a guess.';
const BOARD_FOR = Object.entries({ 'Repeating key': ['vigenere', 'beaufort', 'porta'], Columns: ['columnar', 'permutation'] });

/**
 * For a hint that came without a check of the key.
 * @param {Hint} hint
 * @param {Attempt} attempt
 */
function whereToWork({ focus, cipher, convincing }, attempt) {
  if (!convincing) return '';
  if (focus.length) return attempt instanceof Puzzle ? '' : ' This one is for the Letters board.';
  if (!cipher) return '';
  const [board] = BOARD_FOR.find(([, names]) => names.includes(cipher.name) && !attempt.ciphers.includes(cipher.name)) ?? [];
  return board ? ` This one is for the ${board} board.` : ' No board can hold this one.';
}

export class Hints {
  #status = new Status('hand-hint-status');
  #act;
  #given = 0;
  /** The pieces of the key that have been given, where they cannot be put on the board. */
  #after = 0;
  /** The position that the last hint was about. */
  #about = '';
  /** With the assumptions that it was found under. @type {Guide & {assumed: string} | undefined} */
  #guide;
  /** The guesses that were found wrong, which stay marked until they change. @type {Key} */
  wrong = {};
  /** The symbols that the hint is about. @type {string[]} */
  focus = [];

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
  }

  /** For another puzzle, board or language. */
  reset() {
    this.#about = '';
    this.#after = 0;
    this.#guide = undefined;
    this.wrong = {};
    byId('hand-hint-text').textContent = '';
  }

  /** Drops what the user's latest move has made stale. @param {Attempt} attempt */
  update(attempt) {
    if (positionOf(attempt.state) === this.#about) return;
    this.#about = positionOf(attempt.state);
    this.#status.clear();
    this.focus = [];
    byId('hand-hint-text').classList.add('stale');
    this.#offer(0, attempt);
  }

  /**
   * @param {SavedPuzzle} saved
   * @param {Attempt} attempt
   */
  async next(saved, attempt) {
    if (this.#status.busy) return;
    const level = this.#given + 1;
    const assumed = JSON.stringify(attempt.assumptions ?? {});
    const give = await this.#status.run('Thinking…', async (signal) => {
      const guide = this.#guide?.assumed === assumed ? this.#guide : { ...(await findGuide(saved, attempt, signal)), assumed };
      if (!signal.aborted) this.#guide = guide;
      const { coach, isSure, fields } = guide;
      if (coach) {
        const told = await guide.describe(Math.min(level, REASONING), signal);
        return () => this.#coachKey(coach, { told, isSure }, level, attempt);
      }
      /** @type {Hint} */
      const hint = await ask('hint', { ...fields, guesses: attempt instanceof Puzzle ? attempt.key : {}, level, after: this.#after }, signal);
      return () => this.#tell(hint, level, attempt);
    });
    give?.();
  }

  /**
   * @param {Coach} coach
   * @param {{told: string, isSure: boolean}} reading What there is to tell of the cipher, and how far to trust its key.
   * @param {number} level
   * @param {Attempt} attempt
   */
  #coachKey(coach, { told, isSure }, level, attempt) {
    if (level === REVEAL) this.#act(() => (told = coach.reveal()));
    const { text, wrong } = isSure ? coach.check() : { text: UNSURE, wrong: {} };
    this.#act(() => (this.wrong = wrong));
    this.#say(level === REVEAL && isSure ? told : `${text} ${told}`.trim());
    // The kind and the period have been told already.
    this.#offer(Math.min(level, REASONING), attempt);
  }

  /**
   * @param {Hint} hint
   * @param {number} level
   * @param {Attempt} attempt
   */
  #tell(hint, level, attempt) {
    if (attempt instanceof Puzzle) {
      // The solver may have found that digits are symbols, and they need blanks before it can point to them.
      if (hint.focus.some((symbol) => attempt.spareDigits.includes(symbol))) attempt.state.digits = true;
      this.wrong = Object.fromEntries(hint.wrong.map((symbol) => [symbol, attempt.key[symbol]]));
      this.#act(() => attempt.guess(hint.reveals));
      this.#act(() => (this.focus = hint.focus));
    }
    this.#say(hint.text + (level === 1 ? whereToWork(hint, attempt) : ''));
    this.#after = hint.cipher?.next ?? this.#after;
    const staysInKey = hint.cipher?.next && hint.cipher.key?.includes('_');
    this.#offer(hint.done ? 0 : (staysInKey ? level - 1 : level) % LEVELS.length, attempt);
  }

  /** @param {string} text */
  #say(text) {
    byId('hand-hint-text').textContent = text;
    byId('hand-hint-text').classList.remove('stale');
  }

  /**
   * @param {number} given
   * @param {Attempt} attempt
   */
  #offer(given, attempt) {
    this.#given = given;
    const { label, promise } = given === REASONING && this.#guide?.coach && attempt.family === 'transposition' ? PLACE_A_COLUMN : LEVELS[given];
    byId('hand-hint').textContent = label;
    byId('hand-hint-next').textContent = promise;
  }
}
