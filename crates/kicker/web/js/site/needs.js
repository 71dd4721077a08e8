// Which languages a request must wait for. One that is not there yet is known only by its alphabet.

import { languages } from './catalogue.js';

/** @typedef {{text?: string, table?: string, lang?: string, time?: number, cipher?: unknown, steps?: unknown, base64?: string, crop?: number[], rivals?: unknown[]}} Body */

const [english] = languages;

/** The routes that read no words. */
const BY_ALPHABET = ['contest', 'decode'];
/** Enciphering reads none either, unless it hides the text in words. */
const HIDES_IN_WORDS = /baconian/i;
/** Deciphering these guesses at the words. */
const GUESSES_WORDS = /t9|key.?phrase|tridigital|interrupted|nomenclator/i;
/** The routes that read words only to tell a title from the cipher, or to choose how numbers are cut. */
const BY_SYMBOLS = ['layout', 'decrypt'];
/** A second line, a label, a bracket, a byline or a number. */
const MAY_HOLD_MORE_THAN_LETTERS = /[\n:[({\d]|\s[-–—~]/;

/** @param {string} name A code or a name. */
const named = (name) => languages.filter((it) => [it.code, it.name.toLowerCase()].includes(name.trim().toLowerCase()));

/**
 * English, which every search consults, and those that the request or a cell of its table names.
 * @param {Body} body
 */
export function languagesOf({ lang = '', table = '' }) {
  return [...new Set([english, ...[lang ?? '', ...table.split(/[,;\t\n"]/)].flatMap(named)])];
}

/**
 * @param {string} route
 * @param {Body} body
 */
export function needsWords(route, { text = '', cipher, steps }) {
  if (route === 'encrypt') return HIDES_IN_WORDS.test(JSON.stringify([cipher, steps]));
  if (route === 'decrypt' && GUESSES_WORDS.test(JSON.stringify([cipher, steps]))) return true;
  if (BY_SYMBOLS.includes(route)) return MAY_HOLD_MORE_THAN_LETTERS.test(text.trim());
  return !BY_ALPHABET.includes(route);
}

/**
 * Whether the request leaves it to the solver to find the language.
 * @param {string} route
 * @param {Body} body
 */
export const seeksLanguage = (route, body) => !body.lang && /^(solve|hint)\b/.test(route);
