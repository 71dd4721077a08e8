// Tells a puzzle's ciphertext from what is printed with it, such as a title or a clue.

import { ask } from '../api.js';
import { language } from '../languages.js';

/** @typedef {{text: string, isCipher: boolean}} Character */

/**
 * `decrypt` leaves alone whatever it sets aside, so what it changes is the ciphertext.
 * @param {{text: string, lang: string}} puzzle
 * @param {AbortSignal} signal
 * @returns {Promise<Character[]>}
 */
export async function readBody({ text, lang }, signal) {
  const letters = [...language(lang).alphabet];
  /** @type {(cipher: string, key: string) => Promise<string[]>} */
  const under = async (cipher, key) => [...(await ask('decrypt', { text, lang, cipher, key }, signal)).text];
  const [same, ...changed] = await Promise.all([under('vigenere', letters[0]), under('vigenere', letters[1]), under('ascii-shift', '1,space')]);
  let isCipher = true;
  return same.map((character, at) => {
    // A character that neither cipher has belongs with the one before it.
    if (/[ -~]/.test(character) || letters.includes(character.toLowerCase())) isCipher = changed.some((other) => other[at] !== character);
    return { text: character, isCipher };
  });
}
