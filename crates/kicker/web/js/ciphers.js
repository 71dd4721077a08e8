// The server's ciphers.

import { ask } from './api.js';

/** @type {import('./types.js').Cipher[]} */
let ciphers = [];

export async function loadCiphers() {
  ciphers = await ask('ciphers');
}

/** A cipher's name in a sentence. @param {string} name */
export const cipherTitle = (name) => ciphers.find((known) => known.name === name)?.title ?? name;
