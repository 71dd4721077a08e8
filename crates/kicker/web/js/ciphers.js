// The server's ciphers.

import { ask } from './api.js';

/** @type {import('./types.js').Cipher[]} */
let ciphers = [];

export async function loadCiphers() {
  ciphers = await ask('ciphers');
}

const named = (/** @type {string} */ name) => ciphers.find((known) => known.name === name);

/** A cipher's name in a sentence. @param {string} name */
export const cipherTitle = (name) => named(name)?.title ?? name;

/** @param {import('./types.js').Step} step */
export const isSubstitution = (step) => named(step.name)?.family === 'substitution';
