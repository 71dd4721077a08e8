// The Analyse view: likely ciphers and periods, frequency bars beside the language's own, and repeated groups.

import { groups, lettersChart } from './analyse/counts.js';
import { periodsChart } from './analyse/periods.js';
import { headline, suspectsChart } from './analyse/suspects.js';
import { ask } from './api.js';
import { announce, byId, element, fill, select, textarea } from './dom.js';
import { CIPHERTEXTS, offerExamples } from './examples.js';
import { setField } from './fields.js';
import { language } from './languages.js';
import { Status } from './status.js';
import { count, sentence } from './wording.js';

/** @import {Analysis} from './types.js' */

/** @param {Analysis} analysis */
function overview(analysis) {
  const { length, symbols, words, coincidence, notes, language: code } = analysis;
  const size = [count(length, 'letter'), `${symbols.length} different`, ...(words === null ? [] : [count(words, 'word')])];
  const [index, usual, random] = [coincidence.index, coincidence.language, coincidence.random].map((value) => (value ?? 0).toFixed(4));
  return element('div', { class: 'card' },
    element('h3', {}, headline(analysis)),
    element('p', { class: 'aside' }, `${size.join(', ')}. Index of coincidence ${index} (${language(code).name} ${usual}, random letters ${random}).`),
    element('ul', { class: 'notes' }, ...notes.map((note) => element('li', {}, sentence(note)))));
}

/** @returns {import('./main.js').View} */
export function analyseView() {
  const status = new Status('analyse-status');
  const text = textarea('analyse-text');
  const lang = select('analyse-lang');
  const report = byId('analyse-report');

  async function run() {
    report.replaceChildren();
    /** @type {Analysis | null} */
    const analysis = await status.run('Counting…', (signal) => ask('analyze', { text: text.value, lang: lang.value }, signal));
    if (!analysis) return;
    const counts = element('div', { class: 'report' }, lettersChart(analysis), groups(analysis));
    fill(report, [overview(analysis), suspectsChart(analysis), periodsChart(analysis), counts]);
    report.firstElementChild?.scrollIntoView({ block: 'nearest' });
    announce(headline(analysis));
  }

  status.watch(byId('analyse-form'), () => report.replaceChildren());
  offerExamples('analyse-examples', CIPHERTEXTS, (example) => {
    setField(text, example.text);
    setField(lang, example.lang ?? 'en');
    run();
  });
  lang.addEventListener('change', () => text.value.trim() && run());
  return { status, run };
}
