// The ciphers that a paper may use.

import { ask } from '../api.js';
import { cipherNamed } from '../ciphers.js';
import { byId, select } from '../dom.js';
import { sentence } from '../wording.js';

/** Copies of the choices in a menu for the whole paper. @param {string} id */
export const choicesOf = (id) => [...select(id).children].map((choice) => choice.cloneNode(true));

/** Takes the mere encodings out of the menus. Until then, or if this fails, making a puzzle with one is refused. */
export async function dropUnfitCiphers() {
  /** @type {string[] | null} */
  const fit = await ask('make/ciphers', {}).catch(() => null);
  if (!fit) return;
  const form = byId('make-form');
  for (const option of form.querySelectorAll('option')) {
    if (cipherNamed(option.value) && !fit.includes(option.value) && !option.selected) option.remove();
  }
  for (const group of form.querySelectorAll('optgroup:empty')) group.remove();
}

/** How the cipher's key is written, or '' if it has none. @param {string} name */
export function keyForm(name) {
  const cipher = cipherNamed(name);
  return cipher?.example ? sentence(`Key: ${cipher.key_form}. For example, ${cipher.example}`) : '';
}
