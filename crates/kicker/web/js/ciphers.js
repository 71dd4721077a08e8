// The library's ciphers.

import { ask } from './api.js';
import { element } from './dom.js';
import { capitalised } from './wording.js';

/** @import {Cipher, Step} from './types.js' */

/** @type {Cipher[]} */
let ciphers = [];

/** Also fills each menu that is marked `data-ciphers`. With the value `families`, it offers whole families too. */
export async function loadCiphers() {
  ciphers = await ask('ciphers');
  for (const menu of document.querySelectorAll('[data-ciphers]')) {
    menu.append(...cipherOptions(menu.getAttribute('data-ciphers') === 'families'));
  }
}

/** A menu's contents: the ciphers, by family. @param {boolean} withFamilies */
export function cipherOptions(withFamilies = false) {
  return [...new Set(ciphers.map(({ family }) => family))].map((family) => {
    // Where families can be named, a cipher with its family's name means the family.
    const members = ciphers.filter((cipher) => cipher.family === family && !(withFamilies && cipher.name === family));
    const whole = withFamilies ? [new Option(`${capitalised(family)} (any)`, family)] : [];
    const options = members.map(({ name, title }) => new Option(capitalised(title), name));
    return element('optgroup', { label: capitalised(family) }, ...whole, ...options);
  });
}

/** @param {string} name */
export const cipherNamed = (name) => ciphers.find((known) => known.name === name);

export const firstCipher = () => ciphers[0];

/** A cipher's name in a sentence. @param {string} name */
export const cipherTitle = (name) => cipherNamed(name)?.title ?? name;

/** @param {{name: string}} step */
export const isSubstitution = (step) => cipherNamed(step.name)?.family === 'substitution';

/** @param {string} name A cipher's, or a family's. */
export const isMachine = (name) => (cipherNamed(name)?.family ?? name) === 'machines';

/** A longer key is a table, which a sentence cannot hold. */
const LONGEST_KEY = 24;

/** Some steps in words, in the order of enciphering. @param {Step[]} steps */
export function describe(steps) {
  const words = (/** @type {Step} */ { name, key }) => cipherTitle(name) + (key && key.length <= LONGEST_KEY ? `, key ${key}` : '');
  return steps.map(words).join('; then ') || 'no cipher';
}
