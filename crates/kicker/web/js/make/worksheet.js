// The worksheet on the screen, on paper and in a file.
// Its title and answer key change here, since making it again would check every puzzle again.

import { byId, element, input } from '../dom.js';
import { download } from '../download.js';

const NO_SHEET = 'There is no worksheet to print. Choose Preview first.';

export class Worksheet {
  /** As it was made, with its answers. @type {string | null} */
  #made = null;
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** What the browser prints in place of the view. A frame would not break into pages. */
  #printed = byId('make-printed').attachShadow({ mode: 'open' });

  constructor() {
    byId('make-finish').addEventListener('input', () => this.#redraw());
    byId('make-print').addEventListener('click', () => print());
    byId('make-save').addEventListener('click', () => this.#made && download('worksheet.html', 'text/html', markup(finished(this.#made))));
    addEventListener('beforeprint', () => this.#preparePrint());
  }

  /** @param {string | null} html */
  show(html) {
    this.#made = html;
    // A new frame each time, because loading into the old one would add to the Back button's history.
    this.#frame = this.#made ? element('iframe', { title: 'Worksheet', sandbox: 'allow-same-origin', srcdoc: markup(finished(this.#made)) }) : undefined;
    this.#frame?.addEventListener('load', () => this.#redraw());
    byId('make-preview').replaceChildren(this.#frame ?? '');
    byId('make-print').hidden = byId('make-save').hidden = !this.#made;
  }

  #redraw() {
    if (this.#made) this.#frame?.contentDocument?.body?.replaceWith(finished(this.#made).body);
  }

  #preparePrint() {
    if (byId('make-view').hidden) return;
    const sheet = this.#made ? finished(this.#made) : null;
    const { title } = document;
    // It heads each page, and names a PDF.
    document.title = sheet?.title ?? title;
    this.#printed.replaceChildren(sheet?.documentElement ?? NO_SHEET);
    addEventListener('afterprint', () => {
      document.title = title;
      this.#printed.replaceChildren();
    }, { once: true });
  }
}

/** The sheet with the form's title, and with the answers only if they are wanted. @param {string} html */
function finished(html) {
  const sheet = new DOMParser().parseFromString(html, 'text/html');
  sheet.title = input('make-title').value.trim() || sheet.title;
  sheet.querySelector('header h1')?.replaceChildren(sheet.title);
  if (!input('make-answers').checked) sheet.querySelector('.answers')?.remove();
  return sheet;
}

/** @param {Document} sheet */
// eslint-disable-next-line no-restricted-properties -- Reading markup escapes the text in it.
const markup = (sheet) => `<!doctype html>\n${sheet.documentElement.outerHTML}\n`;
