// The fields of one question.

import { button, element, select } from '../dom.js';
import { choicesOf, keyForm } from './menus.js';

/** @import {Column, Row} from './types.js' */

/** @type {Column[]} */
export const COLUMNS = ['text', 'author', 'cipher', 'key', 'lang', 'points'];
const AS_ABOVE = 'As above';
const RUN_TOGETHER = 'A stray comma or quotation mark ran this row’s cells together. They are all in the quotation, so move each to its field.';

/** What contests call the simple substitutions, which a spreadsheet's cipher cell may name. */
function contestChoices() {
  const keyed = [...select('make-scheme').options].map(({ value }) => value).filter((scheme) => scheme.startsWith('K'));
  const names = ['Aristocrat', 'Patristocrat'].flatMap((kind) => [kind, ...keyed.map((scheme) => `${scheme} ${kind}`)]);
  return element('optgroup', { label: 'Contest substitutions' }, ...names.map((name) => new Option(name)));
}

/**
 * A cell that is none of the choices becomes one, so that it is kept as it was written.
 * @param {Node[]} choices
 * @param {string} cell
 */
function menu(choices, cell) {
  const made = element('select', {}, new Option(AS_ABOVE, ''), ...choices);
  const meant = [...made.options].find(({ value, text }) => [value, text].some((name) => name.toLowerCase() === cell.toLowerCase()));
  (meant ?? made.appendChild(new Option(cell))).selected = true;
  return made;
}

export class Card {
  static #made = 0;
  #legend = element('legend');
  #message = element('p', { id: `make-card-${++Card.#made}`, class: 'problem' });
  #fields;
  /** What stays wrong until the question is edited, whatever is made of it. */
  #fault;
  root;

  /**
   * @param {Partial<Row>} cells
   * @param {{raise: (card: Card) => void, remove: (card: Card) => void}} actions
   */
  constructor(cells, { raise, remove }) {
    const fields = (this.#fields = {
      text: element('textarea', { rows: '2', class: 'prose', 'aria-label': 'Quotation', 'aria-describedby': this.#message.id }, cells.text ?? ''),
      author: element('input', { value: cells.author ?? '' }),
      cipher: menu([contestChoices(), ...choicesOf('make-cipher')], cells.cipher ?? ''),
      key: element('input', { value: cells.key ?? '', spellcheck: 'false', autocapitalize: 'none', 'aria-describedby': `${this.#message.id}-key` }),
      lang: menu(choicesOf('make-lang'), cells.lang ?? ''),
      points: element('input', { value: cells.points ?? '', inputmode: 'numeric' }),
    });
    const help = element('p', { id: `${this.#message.id}-key`, class: 'aside key-form' }, keyForm(fields.cipher.value));
    fields.cipher.addEventListener('input', () => {
      fields.key.value = '';
      help.textContent = keyForm(fields.cipher.value);
    });
    const labelled = { Cipher: fields.cipher, Key: fields.key, Author: fields.author, Language: fields.lang, Points: fields.points };
    this.root = element('fieldset', { class: 'question' }, this.#legend, this.#message, fields.text,
      element('div', { class: 'fields' }, ...Object.entries(labelled).map(([name, field]) => element('label', {}, `${name} `, field))),
      element('div', { class: 'row' }, help, button('Move up', () => raise(this), { class: 'raise' }), button('Remove', () => remove(this))));
    this.#fault = cells.fault ? RUN_TOGETHER : '';
    this.mark('');
    this.root.addEventListener('input', () => this.mark((this.#fault = '')));
  }

  /** In the order of `COLUMNS`. */
  get cells() {
    return COLUMNS.map((column) => this.#fields[column].value.trim());
  }

  /** @param {number} number */
  set number(number) {
    this.#legend.textContent = `Question ${number}`;
  }

  /** Shows what is wrong, until the question is edited. @param {string} problem */
  mark(problem) {
    this.#message.textContent = this.#fault || problem;
  }

  focus() {
    this.#fields.text.focus();
  }
}
