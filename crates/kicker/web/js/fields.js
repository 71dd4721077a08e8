// Keeps what is typed or chosen in any field, for the next visit.

import { load, save } from './storage.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** A longer text is likely a file, and would crowd out the puzzles in progress. */
const LONGEST_SAVED = 200_000;

/**
 * @param {ParentNode} parent
 * @returns {Field[]}
 */
export const fieldsOf = (parent) => /** @type {Field[]} */ ([...parent.querySelectorAll(':is(input, select, textarea)[id]:not([data-unsaved])')]);

/** @param {Field} field */
export const valueOf = (field) => ('checked' in field && field.type === 'checkbox' ? String(field.checked) : field.value);

/**
 * @param {Field} field
 * @param {string} value
 */
function put(field, value) {
  if ('checked' in field && field.type === 'checkbox') field.checked = value === 'true';
  else if (!('options' in field) || [...field.options].some((option) => option.value === value)) field.value = value;
}

/**
 * @param {string} id
 * @param {string} value
 */
export function remember(id, value) {
  save((work) => (work.fields[id] = value.length > LONGEST_SAVED ? '' : value));
}

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export const recall = (id) => load().fields[id];

export function restoreFields() {
  const saved = load().fields;
  for (const field of fieldsOf(document)) {
    field.addEventListener('input', () => remember(field.id, valueOf(field)));
    if (field.id in saved) put(field, saved[field.id]);
  }
}

/**
 * Sets a field as if the user had. A menu ignores a value that it does not offer.
 * @param {Field} field
 * @param {string} value
 */
export function setField(field, value) {
  put(field, value);
  field.dispatchEvent(new Event('input', { bubbles: true }));
}
