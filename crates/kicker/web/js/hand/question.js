// What a link told of a puzzle besides its text.

import { cipherNamed } from '../ciphers.js';
import { byId } from '../dom.js';

/** @import {Question} from '../links.js' */

/** @param {Question} [question] */
export function showQuestion({ wording, key, crib } = {}) {
  const lines = [wording, key && `Key: ${key}`, crib && `Crib: ${crib} (somewhere in the answer)`].filter(Boolean);
  byId('hand-question').textContent = lines.join('\n');
  byId('hand-question').hidden = !lines.length;
}

/**
 * The period or the width that was given, if a board can have it.
 * @param {Question | undefined} question
 * @param {number} least
 * @param {number} most
 */
export function givenSize(question, least, most) {
  const size = Number(question?.size);
  return Number.isInteger(size) && size >= least && size <= most ? size : undefined;
}

/** The fields that tell the solver what the pupil was told. @param {Question} [question] */
export const givenFields = ({ cipher, crib } = {}) => (cipher && cipherNamed(cipher) ? { cipher, crib } : null);
