// A way back to what a form held before an example, a link or a file took its place.

import { button, byId, element, fill, textarea } from './dom.js';
import { fieldsOf, recall, remember, setField, valueOf } from './fields.js';

/** @typedef {Record<string, string>} Snapshot A form's values, by the field's id. */

/** Enough to get back from a run of links, without hoarding texts. */
const MOST_KEPT = 3;
const PREVIEW_LENGTH = 24;

/** Texts that are a click away anyway, such as the examples. @type {Set<string>} */
const expendable = new Set();

/** @param {string} text */
export const neverKeep = (text) => expendable.add(text);

/**
 * @param {string} view
 * @returns {Snapshot[]} the latest first
 */
function kept(view) {
  try {
    return JSON.parse(recall(`${view}-replaced`) ?? '[]').filter((/** @type {Snapshot} */ old) => old[`${view}-text`].trim());
  } catch {
    return [];
  }
}

/**
 * @param {string} view
 * @param {Snapshot[]} snapshots
 */
function keep(view, snapshots) {
  remember(`${view}-replaced`, JSON.stringify(snapshots.slice(0, MOST_KEPT)));
  offerReplaced(view);
}

/**
 * Makes a change to a view's form, and keeps what the form held if its text is gone afterwards.
 * @param {string} view
 * @param {() => void} change
 */
export function replacing(view, change) {
  const id = `${view}-text`;
  const before = Object.fromEntries(fieldsOf(byId(`${view}-form`)).map((field) => [field.id, valueOf(field)]));
  change();
  const others = kept(view).filter((old) => old[id] !== before[id]);
  const worthKeeping = before[id].trim() && !expendable.has(before[id]);
  keep(view, (worthKeeping ? [before, ...others] : others).filter((old) => old[id].trim() !== textarea(id).value.trim()));
}

/**
 * @param {string} view
 * @param {Snapshot} snapshot
 */
function bringBack(view, snapshot) {
  const text = textarea(`${view}-text`);
  replacing(view, () => {
    // The text goes first, because a view may reset its options for a new text.
    for (const field of new Set([text, ...fieldsOf(byId(`${view}-form`))])) {
      if (field.id in snapshot) setField(field, snapshot[field.id]);
    }
  });
  text.focus();
  text.form?.requestSubmit();
}

/** Shows a button for each text that was replaced, under the view's text. @param {string} view */
export function offerReplaced(view) {
  const text = textarea(`${view}-text`);
  const row = document.getElementById(`${view}-replaced`) ?? element('div', { id: `${view}-replaced`, class: 'examples replaced' });
  (document.getElementById(`${view}-examples`) ?? text).after(row);
  const offers = kept(view).map((snapshot) => {
    const characters = [...snapshot[text.id].trim().slice(0, 2 * PREVIEW_LENGTH)];
    const preview = characters.slice(0, PREVIEW_LENGTH).join('') + (characters.length > PREVIEW_LENGTH ? '…' : '');
    return button(`Bring back “${preview}”`, () => bringBack(view, snapshot));
  });
  const forget = button('Forget', () => {
    keep(view, []);
    text.focus();
  }, { 'aria-label': 'Forget the replaced text' });
  fill(row, ['Replaced:', ...offers, forget]);
  row.hidden = !offers.length;
}
