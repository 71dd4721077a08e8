// Says when a reading is the solution. Until then it says nothing, so it gives nothing away.

import { ask } from '../api.js';
import { byId } from '../dom.js';
import { passes } from './check.js';

/** @typedef {{text: string, lang: string, cipher: string, reading: string}} Question */

/** Long enough to pass over the positions on the way to the one that is meant. */
const PAUSE_MS = 200;

/** @type {Record<string, string>} */
const WORDING = {
  solved: 'Solved!',
  fair: 'Solved! The puzzle allows another reading too, but yours is as good.',
};
const POSSIBLE = 'This reads, but so short a text can be made to read in many ways. Only its setter can say that it is right.';

export class Verdict {
  #asked = '';
  #timer = 0;
  /** The question being answered. The next one waits for it, since cancelling costs more than a quick answer. */
  #queue = Promise.resolve();

  get isSolved() {
    return byId('hand-solved').textContent !== '';
  }

  /**
   * @param {Question | null} question Null while the board has blanks.
   * @param {string} [check] The setter's, which settles it without the solver.
   */
  update(question, check) {
    const asked = JSON.stringify([question, check]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    clearTimeout(this.#timer);
    if (!question) return this.#show('unsolved');
    const isRight = passes(question.reading, check);
    if (isRight !== undefined) return this.#show(isRight ? 'solved' : 'unsolved');
    this.#show('pending');
    this.#timer = setTimeout(() => (this.#queue = this.#queue.then(() => this.#judge(question, asked))), PAUSE_MS);
  }

  /**
   * @param {Question} question
   * @param {string} asked
   */
  async #judge(question, asked) {
    if (asked !== this.#asked) return;
    /** @type {{verdict: string} | null} */
    const answer = await ask('hint', question).catch(() => null);
    if (asked !== this.#asked) return;
    this.#show(answer?.verdict ?? 'unknown');
    // The user did not ask, so a failure is not shown. The next move tries again, and a hint names the cause.
    if (!answer) this.#asked = '';
  }

  /** @param {string} verdict */
  #show(verdict) {
    byId('hand-solved').textContent = WORDING[verdict] ?? '';
    byId('hand-possible').textContent = verdict === 'possible' ? POSSIBLE : '';
    byId('hand-work').dataset.verdict = verdict;
  }
}
