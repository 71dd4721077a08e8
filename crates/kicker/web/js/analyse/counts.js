// The text's letters beside the language's, and its repeated groups.

import { element } from '../dom.js';
import { language } from '../languages.js';
import { heading, measured, table } from './tables.js';

/** @import {Analysis, Group} from '../types.js' */

/** @param {Analysis} analysis */
export function lettersChart({ symbols, expected, language: code }) {
  const largest = Math.max(symbols[0]?.share ?? 0, expected[0].share);
  const measure = (/** @type {number} */ share) => [`${(100 * share).toFixed(1)}%`, measured('bar', share / largest)];
  const found = symbols.map(({ symbol, count: times, share }) => [symbol, String(times), ...measure(share)]);
  const usual = expected.map(({ letter, share }) => [letter, ...measure(share)]);
  return element('div', { class: 'card chart' },
    table('This text', '', heading(['Symbol', 'Count', 'Share', 'Bar'], 'unseen'), found),
    table(language(code).name, 'expected', heading(['Letter', 'Share', 'Bar'], 'unseen'), usual));
}

/** @param {Analysis} analysis */
export function groups(analysis) {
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
