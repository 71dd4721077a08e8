// The line under the page's header that says what is downloading, what has failed, and what works offline.

import { button, element } from '../dom.js';
import { cutter, engine, languages } from './catalogue.js';
import * as store from './store.js';

/** @import {Part} from './catalogue.js' */

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(bytes < 1e6 ? 1 : 0);

/** The engine goes without saying when a language comes with it. @param {Part[]} parts */
function names(parts) {
  const named = parts.length > 1 ? parts.filter((part) => part !== engine) : parts;
  return named.length > 2 ? `${named.filter((part) => part !== cutter).length} languages` : named.map((part) => part.name).join(' and ');
}

export class Strip {
  #message = element('span', { role: 'status', tabindex: '-1' });
  #bar = element('progress', { 'aria-label': 'Download', hidden: '' });
  // Kept out of the message, which a screen reader would repeat at each step.
  #amount = element('span');
  #button = button('', () => this.#fetch(this.#offered), { hidden: '' });
  #root = element('div', { id: 'downloads' }, this.#message, this.#bar, this.#amount, this.#button);
  #fetch;
  /** What the button would download. @type {Part[]} */
  #offered = [];
  /** The parts that the bar covers: all since it was last hidden, so that it never runs back. @type {Set<Part>} */
  #batch = new Set();
  #isPageSaved = false;

  /** @param {(parts: Part[]) => void} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
    document.querySelector('main')?.prepend(this.#root);
    store.changes.addEventListener('change', () => this.#draw());
    store.opened.then(() => this.#draw());
  }

  /** The page's own files are stored too. */
  notePageSaved() {
    this.#isPageSaved = true;
    store.opened.then(() => this.#draw());
  }

  #draw() {
    const isBusy = store.downloads.size > 0;
    if (!isBusy) this.#batch.clear();
    for (const part of store.downloads.keys()) this.#batch.add(part);
    this.#root.dataset.state = isBusy ? 'busy' : store.failures.size > 0 ? 'failed' : 'idle';
    this.#bar.hidden = this.#amount.hidden = !isBusy;
    if (isBusy) this.#drawProgress();
    else if (store.failures.size > 0) this.#drawFailure();
    else this.#drawRest();
  }

  #drawProgress() {
    const { all, come } = store.bytes([...this.#batch]);
    this.#bar.value = come / all;
    this.#amount.textContent = `${megabytes(come)} of ${megabytes(all)} MB`;
    this.#say(`Downloading ${names([...this.#batch])}…`);
  }

  #drawFailure() {
    const failed = [...store.failures.keys()];
    const [first] = store.failures.values();
    const isPartial = store.has(languages[0]) && failed.length > 1;
    const message = isPartial ? `Could not download ${names(failed)}, so a puzzle in one of them will not be read.` : first.message;
    this.#say(message, 'Try again', failed);
  }

  #drawRest() {
    const here = languages.filter(store.has);
    const lacking = store.has(languages[0]) ? languages.filter((it) => !store.has(it)) : [engine, languages[0]];
    const { all, come } = store.bytes(lacking);
    const offer = `Get ${store.has(languages[0]) ? 'all languages' : languages[0].name} (${megabytes(all - come)} MB)`;
    const state = this.#isPageSaved && [engine, ...here].every(store.isSaved) ? 'Works offline' : 'Ready';
    const message = store.has(languages[0]) ? `${state} in ${names(here)}.` : 'Solving needs a download.';
    this.#say(message, offer, lacking);
  }

  /**
   * @param {string} message
   * @param {Part[]} offered
   */
  #say(message, offer = '', offered = []) {
    if (this.#message.textContent !== message) this.#message.textContent = message;
    this.#offered = offered;
    this.#button.textContent = offer;
    if (offered.length === 0 && document.activeElement === this.#button) this.#message.focus({ preventScroll: true });
    this.#button.hidden = offered.length === 0;
  }
}
