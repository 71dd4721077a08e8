// Ciphers as a chain in the order of enciphering, each with its key, its figures and the text after it.

import { cipherNamed, cipherTitle } from './ciphers.js';
import { copier } from './clipboard.js';
import { element, fill } from './dom.js';
import { drawMachine } from './enigma/drawing.js';
import { ofFigures } from './enigma/key.js';
import { capitalised } from './wording.js';

/** @import {Figure, Link, Step} from './types.js' */

/** Characters of each text on show. Enough to check a step by eye. */
const EXCERPT = 240;

/** A summary's later sentences are about variants, which matter only when writing a key. @param {string} name */
const gist = (name) => cipherNamed(name)?.summary.replace(/(\w\.) .*/s, '$1') ?? '';

/** @param {Figure} figure */
function drawn({ title, head, rows, shortened }) {
  const caption = title + (shortened ? ' (the start)' : '');
  const labels = element('thead', {}, element('tr', {}, ...head.map((label) => element('th', { scope: 'col' }, label))));
  const body = element('tbody', {}, ...rows.map((row) => element('tr', {}, ...row.map((cell) => element('td', {}, cell)))));
  // A wide table scrolls, which takes the keyboard's focus.
  const table = element('div', { tabindex: '0', role: 'group', 'aria-label': caption }, element('table', {}, head.length ? labels : '', body));
  return element('figure', {}, element('figcaption', {}, caption), table);
}

/**
 * @param {string} label
 * @param {string} text
 * @param {HTMLElement | string} copy
 */
function passage(label, text, copy = '') {
  const start = [...text.slice(0, 2 * EXCERPT)].slice(0, EXCERPT).join('');
  return element('div', { class: 'excerpt' },
    element('span', {}, label), copy, element('samp', {}, start.trimEnd() + (start.length < text.length ? '…' : '')));
}

/**
 * @param {Step} step
 * @param {Link} link
 * @param {number} number
 * @param {boolean} isLast
 */
function stage({ name, key, alphabet }, { figures, text, shortened }, number, isLast) {
  const title = cipherTitle(name);
  const copy = text === null || shortened || isLast ? '' : copier(`Copy the text after step ${number}`, text);
  return element('li', {},
    element('h4', {}, element('span', { class: 'unseen' }, `Step ${number}: `), capitalised(title)),
    element('p', { class: 'aside' }, gist(name)),
    key ? element('p', {}, 'Key ', element('code', {}, key), copier(`Copy the ${title} key`, key)) : '',
    alphabet ? element('p', {}, 'On the alphabet ', element('code', {}, alphabet)) : '',
    figures.length ? element('div', { class: 'figures' }, ...(name === 'enigma' ? [drawMachine(ofFigures(figures))] : figures.map(drawn))) : '',
    text === null ? '' : passage(isLast ? 'Gives the ciphertext' : 'Gives', text, copy));
}

/**
 * @param {HTMLElement} parent
 * @param {string} plaintext
 * @param {Step[]} steps
 * @param {Link[]} chain
 */
export function showChain(parent, plaintext, steps, chain) {
  const stages = chain.map((link, at) => stage(steps[at], link, at + 1, at === steps.length - 1));
  fill(parent, [passage('From the plaintext', plaintext), element('ol', {}, ...stages)]);
}
