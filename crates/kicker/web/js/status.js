// One request at a time, with its progress, its Cancel button and its error.

import { button, byId, element } from './dom.js';
import { sentence } from './wording.js';

export class Status {
  /** @type {AbortController | null} */
  #running = null;
  #bar = element('progress', { 'aria-label': 'Working', hidden: '' });
  #message = element('p', { role: 'status' });
  #error = element('p', { role: 'alert', class: 'error' });
  #cancel = button('Cancel', () => this.cancel(), { hidden: '', 'aria-keyshortcuts': 'Escape' });

  /** @param {string} id */
  constructor(id) {
    const root = byId(id);
    root.append(this.#bar, this.#cancel, this.#message, this.#error);
    addEventListener('keydown', (event) => {
      // An Esc that closed something has done its job.
      if (event.key === 'Escape' && !event.defaultPrevented && !root.closest('#views > [hidden]')) this.cancel();
    });
  }

  /**
   * Stops the request and clears its message as soon as a field is edited, by the user or by `setField`.
   * @param {HTMLElement} form Or any one field.
   * @param {(event: Event) => void} onChange Drops the result, which no longer matches the input.
   */
  watch(form, onChange) {
    form.addEventListener('input', (event) => {
      this.clear();
      onChange(event);
    });
  }

  /**
   * Replaces any request that is running, so that a late answer never hides a newer one.
   * @template T
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T | null>} null if it failed, was cancelled or was replaced
   */
  async run(doing, work) {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    this.#bar.hidden = this.#cancel.hidden = false;
    this.say(doing);
    try {
      const result = await work(signal);
      if (signal.aborted) return null;
      this.#running = null;
      this.clear();
      return result;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return null;
    }
  }

  get busy() {
    return this.#running !== null;
  }

  /** @param {string} text */
  say(text) {
    if (this.#message.textContent !== text) this.#message.textContent = text;
  }

  /** @param {unknown} error */
  fail(error) {
    this.clear();
    this.#error.textContent = sentence(error instanceof Error ? error.message : String(error));
  }

  cancel() {
    if (!this.busy) return;
    this.clear();
    this.say('Cancelled.');
  }

  clear() {
    this.#running?.abort();
    this.#running = null;
    this.#bar.hidden = this.#cancel.hidden = true;
    this.#message.textContent = this.#error.textContent = '';
  }
}
