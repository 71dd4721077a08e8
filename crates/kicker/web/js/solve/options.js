// Solve's options. They belong to one puzzle, and do not pass unseen to the next.

import { button, byId, fill, input, select, textarea } from '../dom.js';
import { enigmaPanel } from '../enigma/panel.js';
import { fieldsOf, setField, valueOf } from '../fields.js';
import { isSamePuzzle } from './sameness.js';

/** @import {Field} from '../fields.js' */

/** The request's fields for the options that are not at their defaults. */
export function options() {
  const listed = (/** @type {string} */ id) => (input(id).value.trim() ? [input(id).value.trim()] : undefined);
  const [cipher, layer, spaces] = ['cipher', 'layer', 'spaces'].map((name) => select(`solve-${name}`).value);
  return {
    cipher: cipher ? [cipher, layer].filter(Boolean) : undefined,
    lang: select('solve-lang').value || undefined,
    spaces: spaces === 'auto' ? undefined : spaces,
    key: input('solve-known').value.trim() || undefined,
    keys: listed('solve-keys')?.[0].split(/[\s,;]+/),
    clue: listed('solve-clue'),
    crib: listed('solve-crib'),
    flag_format: input('solve-flag-format').value.trim() || undefined,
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

/** Clears the options when another puzzle comes. Returns a way to say that they are meant for the text as it stands. */
export function watchOptions() {
  const text = textarea('solve-text');
  /** The text that the options are for. */
  let puzzle = text.value;

  function describe() {
    // Options stay set while they are folded away, so say that they are there.
    const folded = setIn(byId('solve-options').parentElement ?? text).length;
    byId('solve-options').textContent = folded ? `Options (${folded} set)` : 'Options';
    select('solve-layer').parentElement?.toggleAttribute('hidden', !select('solve-cipher').value);
    byId('solve-machine').hidden = select('solve-cipher').value !== 'enigma';
  }

  byId('solve-machine').append(enigmaPanel(input('solve-known'), true));
  byId('solve-form').addEventListener('input', (event) => {
    const isNew = event.target === text && puzzle.trim() !== '' && !isSamePuzzle(puzzle, text.value);
    // A deletion may be making room for the next puzzle, which must then be compared with what was deleted.
    if (isNew || event.target !== text || text.value.length >= puzzle.length) puzzle = text.value;
    if (event.target !== text || isNew) fill(byId('solve-cleared'), []);
    if (isNew) clearOptions();
    describe();
  });
  describe();
  return () => (puzzle = text.value);
}
