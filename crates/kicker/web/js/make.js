// The Make view: quotations in, a worksheet out.

import { ask } from './api.js';
import { announce, byId, element, input, select, textarea } from './dom.js';
import { QUOTATIONS, offerExamples } from './examples.js';
import { setField } from './fields.js';
import { Status } from './status.js';
import { count } from './wording.js';

/** @import {Worksheet} from './types.js' */

/** The keyword fields that the chosen kind of key uses. */
function keywordFields() {
  const needed = { K1: 1, K2: 1, K3: 1, K4: 2 }[select('make-scheme').value] ?? 0;
  return [input('make-keyword'), input('make-second-keyword')].slice(0, needed);
}

function showKeywordFields() {
  for (const field of [input('make-keyword'), input('make-second-keyword')]) {
    field.parentElement?.toggleAttribute('hidden', !keywordFields().includes(field));
  }
}

function request() {
  return {
    text: textarea('make-text').value,
    title: input('make-title').value.trim() || undefined,
    lang: select('make-lang').value,
    scheme: select('make-scheme').value,
    keyword: keywordFields().map((field) => field.value.trim()).filter(Boolean),
    no_spaces: input('make-no-spaces').checked,
    seed: Number(input('make-seed').value),
  };
}

/** @param {string} html */
function download(html) {
  const href = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
  element('a', { href, download: 'worksheet.html' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {import('./main.js').View} */
export function makeView() {
  const status = new Status('make-status');
  const text = textarea('make-text');
  const result = byId('make-result');
  /** @type {HTMLIFrameElement | undefined} */
  let preview;

  async function run() {
    result.hidden = true;
    /** @type {Worksheet | null} */
    const sheet = await status.run('Making the puzzles and checking each with the solver…', (signal) => ask('make', request(), signal));
    if (!sheet) return;
    // A new frame each time, because loading into the old one would add to the Back button's history.
    preview = element('iframe', { title: 'Worksheet', sandbox: 'allow-same-origin allow-modals', srcdoc: sheet.html });
    byId('make-preview').replaceChildren(preview);
    const ratings = sheet.puzzles.map(({ difficulty }) => difficulty).join(', ');
    const summary = `${count(sheet.puzzles.length, 'puzzle')}. Difficulty from 1 to 5: ${ratings}. The answers print on their own page.`;
    byId('make-summary').textContent = summary;
    result.hidden = false;
    announce(summary);
  }

  offerExamples('make-examples', QUOTATIONS, (example) => {
    setField(text, example.text);
    setField(select('make-lang'), 'en');
    run();
  });
  byId('make-shuffle').addEventListener('click', () => {
    setField(input('make-seed'), String(Math.floor(Math.random() * 1e6)));
    text.form?.requestSubmit();
  });
  byId('make-form').addEventListener('change', (event) => {
    showKeywordFields();
    // What is printed must match the options on the screen.
    if (event.target !== text && preview && text.value.trim()) run();
  });
  byId('make-print').addEventListener('click', () => preview?.contentWindow?.print());
  byId('make-save').addEventListener('click', () => preview && download(preview.srcdoc));
  showKeywordFields();
  return { status, run };
}
