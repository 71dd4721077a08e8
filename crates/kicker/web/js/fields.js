// Keeps what is typed or chosen in any field, for the next visit.

import { load, save } from './storage.js';

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const KEPT = ':is(input, select, textarea)[id]:not([data-unsaved])';

/** @param {ParentNode} parent */
export const fieldsOf = (parent) => /** @type {Field[]} */ ([...parent.querySelectorAll(KEPT)]);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: 'checkbox' | 'radio'}}
 */
const isTicked = (field) => field.type === 'checkbox' || field.type === 'radio';

/** @param {Field} field */
export const valueOf = (field) => (isTicked(field) ? String(field.checked) : field.value);

/**
 * @param {Field} field
 * @param {string} value
 */
function put(field, value) {
  if (isTicked(field)) field.checked = value === 'true';
  else if (!('options' in field) || [...field.options].some((option) => option.value === value)) field.value = value;
}

/**
 * @param {string} id
 * @param {string} value
 */
export function remember(id, value) {
  save((work) => (work.fields[id] = value));
}

/**
 * @param {string} id
 * @returns {string | undefined}
 */
export const recall = (id) => load().fields[id];

/** Saves a field with the rest of its form, so that one tab's options never meet another tab's text. @param {Field} field */
export function rememberForm(field) {
  const fields = field.form ? fieldsOf(field.form) : [field];
  save((work) => fields.forEach((each) => (work.fields[each.id] = valueOf(each))));
}

export function restoreFields() {
  const saved = load().fields;
  for (const field of fieldsOf(document)) {
    field.addEventListener('input', () => rememberForm(field));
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
