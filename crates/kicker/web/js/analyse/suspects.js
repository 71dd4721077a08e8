// The likely ciphers, ranked, and what they add up to.

import { cipherTitle } from '../ciphers.js';
import { element } from '../dom.js';
import { capitalised, percent, sentence } from '../wording.js';
import { heading, measured, table } from './tables.js';

/** @import {Analysis, Suspect} from '../types.js' */

/** The suspects that are not ciphers. @type {Record<string, string>} */
const OTHER_SUSPECTS = { plain: 'plain text', unknown: 'no known cipher' };
/** A cipher is named in the headline only if it is likelier than all others together. */
const LIKELY = 0.5;
/** What it needs where the text is too short for its frequencies to say much. */
const SURE = 0.9;

/** @param {Suspect} suspect */
const title = ({ cipher, inside }) => [OTHER_SUSPECTS[cipher] ?? cipherTitle(cipher), ...inside.map(cipherTitle).reverse()].join(' inside ');

/** It goes by the ranking, so that it never disagrees with the chart under it. @param {Analysis} analysis */
export function headline({ verdict, ciphers: [first] }) {
  // The verdict is on the symbols as they stand, which say nothing of what a code hides.
  const isShort = verdict === 'too_short' && !first?.inside.length;
  if (first && first.probability >= (isShort ? SURE : LIKELY)) return `This looks like ${title(first)}.`;
  return isShort ? 'This is too short to tell what kind of cipher it is. Solve needs far less text.' : 'No one cipher stands out. Solve finds out by breaking it.';
}

/** @param {Analysis} analysis */
export function suspectsChart({ ciphers }) {
  const row = (/** @type {Suspect} */ suspect) => [
    capitalised(title(suspect)),
    element('span', { class: 'chance' }, element('span', { class: 'track' }, measured('bar', suspect.probability)), percent(suspect.probability)),
    sentence(suspect.evidence),
  ];
  return element('div', { class: 'card' }, table('Likely ciphers', 'suspects', heading(['Cipher', 'Chance', 'Evidence']), ciphers.map(row)));
}
