// Says why a key did nothing, until the next move.

import { byId } from '../dom.js';

/** @param {string} reason Empty takes the last one away. */
export function refuse(reason) {
  byId('hand-refusal').textContent = reason;
  byId('hand-work').classList.toggle('refused', reason !== '');
}
