// One request at a time, with its progress, its Cancel button and its error.

import { button, byId, element } from './dom.js';
import { Interruption } from './interruption.js';
import { sentence } from './wording.js';

export class Status {
  /** @type {AbortController | null} */
  #running = null;
  /** What had the focus when the request began. @type {Element | null} */
  #starter = null;
  #root;
  #bar = element('progress', { 'aria-label': 'Working', hidden: '' });
  #message = element('p', { role: 'status' });
  #error = element('p', { role: 'alert', class: 'error' });
  #cancel = button('Cancel', () => this.cancel(), { hidden: '', 'aria-keyshortcuts': 'Escape' });

  /** @param {string} id */
  constructor(id) {
    const root = (this.#root = byId(id));
    root.tabIndex = -1;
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
   * After an interruption it shows the cause, waits until that is over, and does the work again.
   * @template T
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @returns {Promise<T | null>} null if it failed, was cancelled or was replaced
   */
  async run(doing, work) {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    this.#starter = document.activeElement;
    try {
      const result = await this.#persist(doing, work, signal);
      if (signal.aborted) return null;
      this.#running = null;
      this.clear();
      return result;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return null;
    }
  }

  /**
   * @template T
   * @param {string} doing
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @param {AbortSignal} signal
   */
  async #persist(doing, work, signal) {
    for (;;) {
      this.#draw({ isWorking: true, message: doing });
      try {
        return await work(signal);
      } catch (error) {
        if (signal.aborted || !(error instanceof Interruption)) throw error;
        this.#draw({ error: error.message });
        await Promise.race([error.over, new Promise((stop) => signal.addEventListener('abort', stop))]);
        signal.throwIfAborted();
      }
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
    this.#draw({ error: error instanceof Error ? error.message : String(error) });
  }

  cancel() {
    if (!this.busy) return;
    this.clear();
    this.say('Cancelled.');
  }

  clear() {
    this.#running?.abort();
    this.#running = null;
    this.#draw({});
  }

  #draw({ isWorking = false, message = '', error = '' }) {
    if (!isWorking && document.activeElement === this.#cancel) this.#returnFocus();
    this.#bar.hidden = this.#cancel.hidden = !isWorking;
    this.say(message);
    this.#error.textContent = error && sentence(error);
  }

  /** A button that is hidden drops the focus. It goes back to where it was, or stays in this place if that is gone. */
  #returnFocus() {
    for (const heir of [this.#starter, this.#root]) {
      if (heir instanceof HTMLElement && heir !== document.body && document.activeElement === this.#cancel) heir.focus({ preventScroll: true });
    }
  }
}
