// The index of coincidence at each period, between that of random letters and the language's.

import { element } from '../dom.js';
import { language } from '../languages.js';
import { heading, measured, table } from './tables.js';

/** @import {Analysis, Period} from '../types.js' */

/** Room above the tallest column, for its mark. */
const HEADROOM = 1.15;

/** @param {Period[]} periods */
function finding(periods) {
  const likely = periods.filter(({ likely }) => likely).map(({ period }) => period);
  // A period of 1 is no repeating key at all.
  const lengths = likely.filter((period) => period > 1);
  if (lengths.length) return `Likely length of a repeating key: ${lengths.join(' or ')}.`;
  return likely.length ? 'One alphabet explains the letters, with no repeating key.' : 'No length of a repeating key stands out.';
}

/** @param {Analysis} analysis */
export function periodsChart({ periods, coincidence, language: code }) {
  const card = element('div', { class: 'card' }, element('h3', {}, 'Periods'));
  if (periods.length < 2) {
    card.append(element('p', { class: 'aside' }, 'There are too few letters to look for a repeating key.'));
    return card;
  }
  const top = HEADROOM * Math.max(coincidence.language, ...periods.map((period) => period.coincidence));
  const column = (/** @type {Period} */ { period, coincidence: index, likely }) =>
    element('span', { class: likely ? 'period likely' : 'period', title: `${period}: ${index.toFixed(4)}` },
      measured('column', index / top), element('span', { class: 'tick' }, String(period)));
  const levels = /** @type {const} */ ([['language', language(code).name], ['random', 'Random letters']]);
  const rows = periods.map(({ period, coincidence: index, likely }) => [String(period), index.toFixed(4), likely ? 'Yes' : 'No']);
  card.append(
    element('p', {}, finding(periods)),
    element('div', { class: 'periods', role: 'img', 'aria-label': `The index of coincidence at periods 1 to ${periods.length}. ${finding(periods)}` },
      ...periods.map(column), ...levels.map(([level]) => measured(`level ${level}`, coincidence[level] / top))),
    element('p', { class: 'aside legend' },
      ...levels.map(([level, name]) => element('span', { class: level }, `${name} ${coincidence[level].toFixed(4)}`)), element('span', { class: 'likely' }, 'Likely')),
    element('p', { class: 'aside' }, 'Written in rows as long as its key, a text has one alphabet in each column, so the index rises to the language’s there and at each multiple.'),
    element('details', {}, element('summary', {}, 'The periods as a table'), table('Index by period', 'figures', heading(['Period', 'Index', 'Likely']), rows)),
  );
  return card;
}
