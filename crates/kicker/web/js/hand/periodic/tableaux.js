// The ciphers of the periodic board, each with its table, as the library has them.

import { ask } from '../../api.js';
import { language } from '../../languages.js';
import { capitalised } from '../../wording.js';

/** @import {Cipher} from '../../types.js' */

/**
 * @typedef {object} Tableau
 * @property {string} cipher
 * @property {string[]} options
 * @property {string} alphabet
 * @property {string} title
 * @property {Record<string, Record<string, string>>} plain By key letter, then by cipher letter.
 */

export const VARIANT = 'variant';

/** @type {Map<string, Tableau[]>} */
const known = new Map();

/** The language's own, then each without one of its accented letters, as people often encipher. @param {string} lang */
function alphabetsOf(lang) {
  const { alphabet } = language(lang);
  return [alphabet, ...[...alphabet].filter((letter) => letter.normalize('NFD') !== letter).map((letter) => alphabet.replace(letter, ''))];
}

/**
 * Deciphers every letter under every key letter at once.
 * @param {Omit<Tableau, 'plain'>} form
 * @param {string} lang
 * @param {AbortSignal} signal
 * @returns {Promise<Tableau>}
 */
async function withTable(form, lang, signal) {
  const letters = [...form.alphabet];
  const step = { name: form.cipher, key: [form.alphabet.toUpperCase(), ...form.options].join(), alphabet: form.alphabet };
  const text = letters.map((letter) => letter.repeat(letters.length)).join('');
  const found = [...(await ask('decrypt', { text, lang, steps: [step] }, signal)).text];
  const row = (/** @type {number} */ shift) => Object.fromEntries(letters.map((letter, at) => [letter, found[at * letters.length + shift]]));
  return { ...form, plain: Object.fromEntries(letters.map((letter, shift) => [letter, row(shift)])) };
}

/**
 * @param {string} lang
 * @param {AbortSignal} signal
 */
export async function loadTableaux(lang, signal) {
  const loaded = known.get(lang);
  if (loaded) return loaded;
  /** @type {Cipher[]} */
  const ciphers = await ask('ciphers', undefined, signal);
  // Only where a key letter alone picks the alphabet can the key also move on at spaces.
  const tabled = ciphers.filter(({ family, key_form }) => family === 'periodic' && key_form.includes('spaces'));
  const forms = tabled.flatMap(({ name, title, key_form }) => [
    { cipher: name, options: [], title: capitalised(title) },
    ...(key_form.includes(VARIANT) ? [{ cipher: name, options: [VARIANT], title: `${capitalised(title)}, ${VARIANT}` }] : []),
  ]);
  const tableaux = await Promise.all(alphabetsOf(lang).flatMap((alphabet) => forms.map((form) => withTable({ ...form, alphabet }, lang, signal))));
  known.set(lang, tableaux);
  return tableaux;
}
