// The Analyse view: likely ciphers, frequency bars beside the language's own, and repeated groups.

import { ask } from './api.js';
import { cipherTitle } from './ciphers.js';
import { announce, byId, element, fill, select, textarea } from './dom.js';
import { CRYPTOGRAMS, offerExamples } from './examples.js';
import { setField } from './fields.js';
import { language } from './languages.js';
import { Status } from './status.js';
import { capitalised, count, percent, sentence } from './wording.js';

/** @import {Analysis, Group, Suspect} from './types.js' */

/** @type {Record<string, string>} */
const VERDICTS = {
  plain: 'This reads as plain text already.',
  transposition: 'This has the language’s own letters in another order, as a transposition does.',
  substitution: 'This looks like a simple substitution.',
  flatter: 'This is too even for a simple substitution. It may be Vigenère, homophonic or random.',
  steeper: 'This is too uneven for a simple substitution. Several symbols may spell each letter.',
  too_short: 'This is too short to tell what kind of cipher it is. Solve needs far less text.',
};

/** The suspects that are not ciphers. @type {Record<string, string>} */
const OTHER_SUSPECTS = { plain: 'plain text', unknown: 'no known cipher' };

/** @param {Suspect} suspect */
const title = ({ cipher, inside }) => [OTHER_SUSPECTS[cipher] ?? cipherTitle(cipher), ...inside.map(cipherTitle).reverse()].join(' inside ');

/** The verdict is on the symbols as they stand, which say nothing of what a code hides. @param {Analysis} analysis */
function headline({ verdict, ciphers: [likeliest] }) {
  return likeliest?.inside.length ? `This looks like ${title(likeliest)}.` : VERDICTS[verdict] ?? verdict;
}

/**
 * @param {string} caption
 * @param {string} style
 * @param {HTMLElement} heading
 * @param {(Node | string)[][]} rows
 */
function table(caption, style, heading, rows) {
  const body = rows.map(([name, ...cells]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...cells.map((cell) => element('td', {}, cell))));
  return element('table', { class: style }, element('caption', {}, caption), heading, element('tbody', {}, ...body));
}

/**
 * @param {string[]} names
 * @param {string} style
 */
function heading(names, style = '') {
  return element('thead', { class: style }, element('tr', {}, ...names.map((name) => element('th', { scope: 'col' }, name))));
}

/** @param {Analysis} analysis */
function chart({ symbols, expected, language: code }) {
  const largest = Math.max(symbols[0]?.share ?? 0, expected[0].share);
  const measure = (/** @type {number} */ share) => {
    const bar = element('span', { class: 'bar' });
    bar.style.width = `${(100 * share) / largest}%`;
    return [`${(100 * share).toFixed(1)}%`, bar];
  };
  const found = symbols.map(({ symbol, count: times, share }) => [symbol, String(times), ...measure(share)]);
  const usual = expected.map(({ letter, share }) => [letter, ...measure(share)]);
  return element('div', { class: 'card chart' },
    table('This text', '', heading(['Symbol', 'Count', 'Share', 'Bar'], 'unseen'), found),
    table(language(code).name, 'expected', heading(['Letter', 'Share', 'Bar'], 'unseen'), usual));
}

/** @param {Analysis} analysis */
function groups(analysis) {
  /** @type {[string, Group[]][]} */
  const kinds = [
    ['Pairs', analysis.pairs],
    ['Repeated words', analysis.repeated_words],
    ['Short words', analysis.short_words],
    ['Triples', analysis.triples],
    ['Doubles', analysis.doubles],
  ];
  const row = (/** @type {Group} */ group) => [group.text, String(group.count), group.probably.join(', ')];
  const tables = kinds.filter(([, found]) => found.length)
    .map(([name, found]) => table(name, 'groups', heading(['Cipher', 'Count', 'Perhaps']), found.map(row)));
  return element('div', { class: 'card' }, ...(tables.length ? tables : ['No pair or word repeats.']));
}

/** @param {Analysis} analysis */
function suspects({ ciphers, periods }) {
  const row = (/** @type {Suspect} */ suspect) => [capitalised(title(suspect)), percent(suspect.probability), sentence(suspect.evidence)];
  // A period of 1 is no repeating key at all.
  const likely = periods.filter(({ period, likely }) => likely && period > 1).map(({ period }) => period);
  return element('div', { class: 'card' },
    table('Likely ciphers', 'suspects', heading(['Cipher', 'Chance', 'Evidence']), ciphers.map(row)),
    ...(likely.length ? [element('p', { class: 'aside' }, `Likely length of a repeating key: ${likely.join(' or ')}.`)] : []));
}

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
    fill(report, [overview(analysis), suspects(analysis), element('div', { class: 'report' }, chart(analysis), groups(analysis))]);
    announce(headline(analysis));
  }

  offerExamples('analyse-examples', CRYPTOGRAMS, (example) => {
    setField(text, example.text);
    setField(lang, example.lang ?? 'en');
    run();
  });
  lang.addEventListener('change', () => text.value.trim() && run());
  return { status, run };
}
