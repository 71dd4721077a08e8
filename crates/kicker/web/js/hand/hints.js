// Hints, each more telling than the last until the board changes.

import { ask } from '../api.js';
import { byId } from '../dom.js';
import { Status } from '../status.js';
import { positionOf } from '../storage/history.js';
import { Puzzle } from './puzzle.js';

/** @import {Key, Solution} from '../types.js' */
/** @import {Act, Attempt, Coach} from './types.js' */

/**
 * @typedef {{name: string, size: {value: number} | null, key: string | null, next: number | null}} CipherHint
 * @typedef {Omit<import('../types.js').Hint, 'cipher'> & {cipher: CipherHint | null, convincing: boolean}} Hint
 * @typedef {{text: string, lang: string}} Subject
 */

const LEVELS = [
  { label: 'Hint', promise: 'A hint checks your work and says where to look.' },
  { label: 'Tell me more', promise: 'The next hint gives the reasoning.' },
  { label: 'Reveal a letter', promise: 'The next hint gives one letter of the text or of the key.' },
];
const PLACE_A_COLUMN = { label: 'Place a column', promise: 'The next hint puts one column in its place.' };
const [REASONING, REVEAL] = [2, 3];

/**
 * For a hint that came without a check of the key.
 * @param {Hint} hint
 * @param {boolean} isOnLetters
 */
function whereToWork({ focus, cipher, convincing }, isOnLetters) {
  if (!convincing) return '';
  if (focus.length) return isOnLetters ? '' : ' This one is for the Letters board.';
  return cipher ? ' This board cannot hold that cipher, though another may.' : '';
}

export class Hints {
  #status = new Status('hand-hint-status');
  #act;
  #given = 0;
  /** The pieces of the key that have been given, where they cannot be put on the board. */
  #after = 0;
  /** The position that the last hint was about. */
  #about = '';
  /** The hints about a key, by level. They do not depend on the user's work. @type {Map<number, Hint>} */
  #kinds = new Map();
  /** Undefined until it is known whether the board can hold the cipher. @type {Coach | null | undefined} */
  #coach;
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
    this.#kinds.clear();
    this.#coach = undefined;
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
   * @param {Subject} subject
   * @param {Attempt} attempt
   */
  async next({ text, lang }, attempt) {
    if (this.#status.busy) return;
    const level = this.#given + 1;
    const found = await this.#status.run('Thinking…', async (signal) => {
      const coach = await this.#findCoach({ text, lang }, attempt, signal);
      const guesses = attempt instanceof Puzzle ? attempt.key : {};
      if (coach) return { coach, hint: await this.#kind({ text, lang }, Math.min(level, REASONING), signal) };
      return { hint: /** @type {Hint} */ (await ask('hint', { text, lang, guesses, level, after: this.#after, ...attempt.assumptions }, signal)) };
    });
    if (found?.coach) this.#coachKey(found.coach, found.hint, level, attempt);
    else if (found) this.#tell(found.hint, level, attempt);
  }

  /**
   * @param {Subject} subject
   * @param {number} level
   * @param {AbortSignal} signal
   */
  async #kind(subject, level, signal) {
    /** @type {Hint} */
    const hint = this.#kinds.get(level) ?? (await ask('hint', { ...subject, level }, signal));
    if (!signal.aborted) this.#kinds.set(level, hint);
    return hint;
  }

  /**
   * @param {Subject} subject
   * @param {Attempt} attempt
   * @param {AbortSignal} signal
   */
  async #findCoach(subject, attempt, signal) {
    if (!attempt.coach || this.#coach !== undefined) return this.#coach;
    const { cipher } = await this.#kind(subject, REASONING, signal);
    /** @type {Solution | null} */
    const solution = cipher?.size ? await ask('solve', { ...subject, cipher: cipher.name, top: 1 }, signal) : null;
    const isAlone = solution?.convincing && solution.steps.length === 1;
    const coach = isAlone ? await attempt.coach(solution.steps[0], cipher?.size?.value ?? 0, signal) : null;
    if (!signal.aborted) this.#coach = coach;
    return coach;
  }

  /**
   * @param {Coach} coach
   * @param {Hint} hint
   * @param {number} level
   * @param {Attempt} attempt
   */
  #coachKey(coach, hint, level, attempt) {
    let told = hint.text;
    if (level === REVEAL) this.#act(() => (told = coach.reveal()));
    const { text, wrong } = coach.check();
    this.#act(() => (this.wrong = wrong));
    this.#say(level === REVEAL ? told : `${text} ${told}`.trim());
    // The kind and the period have been told already.
    this.#offer(Math.min(level, REASONING), attempt);
  }

  /**
   * @param {Hint} hint
   * @param {number} level
   * @param {Attempt} attempt
   */
  #tell(hint, level, attempt) {
    const isOnLetters = attempt instanceof Puzzle;
    if (isOnLetters) {
      // The solver may have found that digits are symbols, and they need blanks before it can point to them.
      if (hint.focus.some((symbol) => attempt.spareDigits.includes(symbol))) attempt.state.digits = true;
      this.wrong = Object.fromEntries(hint.wrong.map((symbol) => [symbol, attempt.key[symbol]]));
      this.#act(() => attempt.guess(hint.reveals));
      this.#act(() => (this.focus = hint.focus));
    }
    this.#say(hint.text + (level === 1 ? whereToWork(hint, isOnLetters) : ''));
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
    const { label, promise } = given === REASONING && this.#coach && attempt.family === 'transposition' ? PLACE_A_COLUMN : LEVELS[given];
    byId('hand-hint').textContent = label;
    byId('hand-hint-next').textContent = promise;
  }
}
