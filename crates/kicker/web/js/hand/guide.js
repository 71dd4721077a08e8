// Which reading the hints lead to. It is that of Solve, unless Solve is in doubt: then the board says what to look for.

import { ask } from '../api.js';
import { givenFields, givenSize } from './question.js';

/** @import {SavedPuzzle} from '../storage/format.js' */
/** @import {Solution} from '../types.js' */
/** @import {Attempt, Coach} from './types.js' */

/**
 * @typedef {{name: string, size: {value: number} | null, key: string | null, next: number | null}} CipherHint
 * @typedef {Omit<import('../types.js').Hint, 'cipher'> & {cipher: CipherHint | null, convincing: boolean}} Hint
 * @typedef {object} Guide
 * @property {object} fields What to ask the `hint` route with.
 * @property {(level: number, signal: AbortSignal) => Promise<string>} describe Tells of the cipher, whatever the user has done.
 * @property {Coach | null} coach If the board is one with a key, and can hold this one.
 * @property {boolean} isSure Whether a key that differs may be called wrong.
 */

/** The level of hint that tells the period or the width. */
export const REASONING = 2;
/** As for the solver's own letters. */
const SURE = 0.9;
/** A reading that is more likely right than wrong counts for more than the choice of a board. */
const LIKELY = 0.5;

/** One rare letter in doubt lowers a substitution's confidence, but leaves no doubt of the cipher. @param {Solution} solution */
function isLikely({ convincing, confidence, letters }) {
  const chances = Object.values(letters);
  return convincing && (confidence >= LIKELY || chances.filter((chance) => chance >= SURE).length > LIKELY * chances.length);
}

/**
 * @param {SavedPuzzle} saved
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 * @returns {Promise<{fields: object, solution: Solution}>}
 */
async function search({ text, lang, question }, attempt, signal) {
  /** @param {{cipher?: string | string[], crib?: string}} scope */
  async function within({ cipher, crib }) {
    const fields = { text, lang, cipher, ...attempt.assumptions };
    /** @type {Solution} */
    const solution = await ask('solve', { ...fields, crib: crib ? [crib] : [], top: 1 }, signal);
    return { fields: { ...fields, crib }, solution };
  }
  const given = givenFields(question);
  if (given) return within(given);
  const any = await within({});
  // The board's ciphers may not fit the text at all, as a repeating key does not fit numbers.
  return isLikely(any.solution) ? any : within({ cipher: attempt.ciphers }).catch(() => any);
}

/**
 * A question that gives its key needs no search, which on a short text could find another.
 * @param {SavedPuzzle} saved
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 * @returns {Promise<Guide | null>}
 */
async function byGivenKey({ question }, attempt, signal) {
  if (!question?.cipher || !question.key) return null;
  const step = { name: question.cipher, key: question.key };
  const coach = await attempt.coach?.(step, givenSize(question, 1, Infinity) ?? 0, signal);
  const describe = async (/** @type {number} */ level) => (level < REASONING ? `The question gives the key: ${step.key}.` : attempt.howToUseKey ?? '');
  return coach ? { fields: {}, describe, coach, isSure: true } : null;
}

/**
 * @param {SavedPuzzle} saved
 * @param {Attempt} attempt
 * @param {AbortSignal} signal
 * @returns {Promise<Guide>}
 */
export async function findGuide(saved, attempt, signal) {
  const given = await byGivenKey(saved, attempt, signal);
  if (given) return given;
  const { fields, solution: { steps, convincing, complete, confidence } } = await search(saved, attempt, signal);
  /** @type {Map<number, Hint>} */
  const hints = new Map();
  /** @type {(level: number, until: AbortSignal) => Promise<Hint>} */
  async function hintAt(level, until) {
    const hint = hints.get(level) ?? /** @type {Hint} */ (await ask('hint', { ...fields, level }, until));
    hints.set(level, hint);
    return hint;
  }
  const isHeld = attempt.coach && steps.length === 1 && attempt.ciphers.includes(steps[0].name);
  const coach = isHeld ? await attempt.coach?.(steps[0], (await hintAt(REASONING, signal)).cipher?.size?.value ?? 0, signal) : null;
  const describe = async (/** @type {number} */ level, /** @type {AbortSignal} */ until) => (await hintAt(level, until)).text;
  return { fields, describe, coach: coach ?? null, isSure: convincing && complete && confidence >= SURE };
}
