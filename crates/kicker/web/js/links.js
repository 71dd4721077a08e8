// Links that open a view with a text, as in #hand?text=…&lang=…
// The text is in the fragment, which a browser never sends to a server.

import { element } from './dom.js';

/**
 * What a setter tells a pupil besides the ciphertext.
 * @typedef {object} Question
 * @property {string} [wording]
 * @property {string} [cipher]
 * @property {string} [key]
 * @property {string} [size] The key's period or width.
 * @property {string} [crib]
 * @property {string} [check] By this a board knows the answer when it sees it.
 */

/** @typedef {{text: string, lang?: string, board?: string, question?: Question}} Linked */
/** @typedef {Partial<Linked> & {view: string, damaged: boolean}} Link */

const QUESTION_FIELDS = /** @type {const} */ (['cipher', 'key', 'size', 'crib', 'wording', 'check']);

/**
 * @param {string} view
 * @param {Linked} puzzle
 */
export function linkTo(view, { text, lang, board, question = {} }) {
  // The check comes last, so that a link which is cut short does not hold its text to an answer that it has lost.
  const fields = [['text', text], ['lang', lang], ['board', board], ...QUESTION_FIELDS.map((name) => [name, question[name]])];
  const given = new URLSearchParams(fields.flatMap(([name, value]) => (name && value ? [[name, value]] : [])));
  // Chat programs take a closing full stop or bracket for the end of the sentence, and leave it out of the link.
  const escaped = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const query = String(given).replace(/[.*_]/g, escaped).replaceAll('+', '%20');
  return new URL(`#${view}?${query}`, location.href).href;
}

/**
 * Reads what it can of a link that was cut short or badly encoded.
 * @param {string} hash
 * @returns {Link}
 */
export function readLink(hash) {
  const [view, ...rest] = hash.replace(/^#/, '').split('?');
  const query = rest.join('?');
  const fields = Object.fromEntries(new URLSearchParams(query));
  const told = QUESTION_FIELDS.filter((name) => fields[name]).map((name) => [name, fields[name]]);
  const { text, lang, board } = fields;
  return { view, text, lang, board, question: told.length ? Object.fromEntries(told) : undefined, damaged: !isWellEncoded(query) };
}

/** What must be said of links to a page at this host, if anything. @param {string} host */
export function linkWarning(host = location.hostname) {
  const isThisComputer = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(host);
  return isThisComputer ? `A link to ${host} works only on this computer. To share puzzles, put the static site on a host, and copy links there.` : '';
}

/** Gives any warning under the row of a button that copies a link, once it is pressed. @param {Element} button */
export function warnOnCopy(button) {
  const note = element('p', { class: 'aside link-warning', role: 'status', hidden: '' });
  button.parentElement?.after(note);
  button.addEventListener('click', () => {
    note.hidden = !linkWarning();
    note.textContent = linkWarning();
  });
}

/** @param {string} query */
function isWellEncoded(query) {
  try {
    decodeURIComponent(query);
    return true;
  } catch {
    return false;
  }
}
