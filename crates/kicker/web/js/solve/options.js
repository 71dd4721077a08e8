// Solve's options. They belong to one puzzle, and do not pass unseen to the next.

import { button, byId, fill, input, select, textarea } from '../dom.js';
import { fieldsOf, setField, valueOf } from '../fields.js';

/** @import {Field} from '../fields.js' */

/** The request's fields for the options that are not at their defaults. */
export function options() {
  const listed = (/** @type {string} */ id) => (input(id).value.trim() ? [input(id).value.trim()] : undefined);
  const [cipher, layer, spaces] = ['cipher', 'layer', 'spaces'].map((name) => select(`solve-${name}`).value);
  return {
    cipher: cipher ? [cipher, layer].filter(Boolean) : undefined,
    lang: select('solve-lang').value || undefined,
    spaces: spaces === 'auto' ? undefined : spaces,
    clue: listed('solve-clue'),
    crib: listed('solve-crib'),
    no_self: input('solve-no-self').checked || undefined,
    homophonic: input('solve-homophonic').checked || undefined,
  };
}

/** @param {Field} field */
function defaultOf(field) {
  if ('options' in field) return field.options[0].value;
  return field.type === 'checkbox' ? 'false' : '';
}

/** The words beside a field, in its label. @param {Field} field */
const nameOf = (field) => (field.previousSibling ?? field.nextSibling)?.textContent?.trim();

/** @param {HTMLElement} parent */
const setIn = (parent) => fieldsOf(parent).filter((field) => field.id !== 'solve-text' && valueOf(field) !== defaultOf(field));

/**
 * Whether at least half of a text is still at its two ends.
 * @param {string} before
 * @param {string} after
 */
function isEdit(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return 2 * (start + end) >= before.length;
}

/** Puts every option back to its default, and offers to undo that. */
export function clearOptions() {
  const cleared = setIn(byId('solve-form')).map((field) => ({ field, value: valueOf(field) }));
  if (!cleared.length) return;
  for (const { field } of cleared) setField(field, defaultOf(field));
  const names = cleared.map(({ field }) => nameOf(field));
  fill(byId('solve-cleared'), [`Cleared for the new text: ${names.join(', ')}.`, button('Set them again', () => {
    for (const { field, value } of cleared) setField(field, value);
    textarea('solve-text').focus();
    if (textarea('solve-text').value.trim()) textarea('solve-text').form?.requestSubmit();
  }, { class: 'small' })]);
}

export function watchOptions() {
  const text = textarea('solve-text');
  let previous = text.value;

  function describe() {
    // Options stay set while they are folded away, so say that they are there.
    const folded = setIn(byId('solve-options').parentElement ?? text).length;
    byId('solve-options').textContent = folded ? `Options (${folded} set)` : 'Options';
    select('solve-layer').parentElement?.toggleAttribute('hidden', !select('solve-cipher').value);
  }

  byId('solve-form').addEventListener('input', (event) => {
    const isNew = !isEdit(previous.trim(), text.value.trim());
    previous = text.value;
    if (event.target !== text || isNew) fill(byId('solve-cleared'), []);
    if (isNew) clearOptions();
    describe();
  });
  describe();
}
