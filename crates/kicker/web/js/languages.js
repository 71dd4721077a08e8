// The server's languages and their alphabets.

import { ask } from './api.js';

/** @import {Language} from './types.js' */

/** @type {Language[]} */
let languages = [];

export async function loadLanguages() {
  languages = await ask('languages');
  for (const menu of document.querySelectorAll('[data-languages]')) {
    menu.append(...languages.map(({ code, name }) => new Option(name, code)));
  }
}

/** @param {string} code */
export function language(code) {
  return languages.find((known) => known.code === code) ?? languages[0];
}

/**
 * The letter that a typed character means: é is e, but ñ stays where the alphabet has it.
 * @param {string} character
 * @param {string} code
 */
export function plainLetter(character, code) {
  const lower = character.toLowerCase();
  const alphabet = [...language(code).alphabet];
  return [lower, lower.normalize('NFD')[0]].find((letter) => alphabet.includes(letter));
}
