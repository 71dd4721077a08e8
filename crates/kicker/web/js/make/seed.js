// The seed of a paper's keys. It stays in its field so that the sheet can be made again, and goes with its quotations.

import { input, textarea } from '../dom.js';
import { setField } from '../fields.js';

export class Seed {
  #field = input('make-seed');
  /** A seed that was typed on this visit holds for any quotations. */
  #isTyped = false;

  constructor() {
    this.#field.addEventListener('input', () => (this.#isTyped = true));
    textarea('make-text').addEventListener('input', () => this.#isTyped || this.clear());
  }

  clear() {
    this.#set('');
  }

  drawIfEmpty() {
    const { value, validity, max } = this.#field;
    if (!value && validity.valid) this.#set(String(Math.floor(Math.random() * Number(max))));
  }

  /** @param {string} value */
  #set(value) {
    if (value !== this.#field.value || !this.#field.validity.valid) setField(this.#field, value);
    this.#isTyped = false;
  }
}
