// Keeps what is typed or chosen in any field, for the next visit.

import { load, save } from './storage.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** A longer text is likely a file, and would crowd out the puzzles in progress. */
const LONGEST_SAVED = 200_000;

/** @param {Field} field */
function remember(field) {
  const value = 'checked' in field && field.type === 'checkbox' ? String(field.checked) : field.value;
  save((work) => (work.fields[field.id] = value.length > LONGEST_SAVED ? '' : value));
}

export function restoreFields() {
  const saved = load().fields;
  /** @type {NodeListOf<Field>} */
  const fields = document.querySelectorAll(':is(input, select, textarea)[id]:not([data-unsaved])');
  for (const field of fields) {
    field.addEventListener('input', () => remember(field));
    const value = saved[field.id];
    if (value === undefined) continue;
    if ('checked' in field && field.type === 'checkbox') field.checked = value === 'true';
    else if (!('options' in field) || [...field.options].some((option) => option.value === value)) field.value = value;
  }
}

/**
 * Sets a field as if the user had.
 * @param {Field} field
 * @param {string} value
 */
export function setField(field, value) {
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true }));
}
