// The next best readings, each from where it first differs from the answer.

import { describe } from '../ciphers.js';
import { copier } from '../clipboard.js';
import { button, byId, details, element, fill } from '../dom.js';
import { capitalised, percent } from '../wording.js';
import { hasKeyTable } from './key.js';

/** @import {Key, Solution} from '../types.js' */

const MOST_SHOWN = 4;
const EXCERPT = 90;
/** A rival that is at least this likely is shown unasked. */
const WORTH_SEEING = 0.1;

/**
 * Two readings may be split into words differently, so spaces are not compared.
 * @param {string} reading
 * @param {string} best
 */
function excerpt(reading, best) {
  const characters = [...reading.trim().replace(/\s+/g, ' ')];
  const others = [...best.replace(/\s/g, '').toLowerCase()];
  let at = 0;
  const differs = characters.map((character) => character !== ' ' && character.toLowerCase() !== others[at++]);
  const start = Math.max(0, Math.min(differs.indexOf(true) - EXCERPT / 2, characters.length - EXCERPT));
  const shown = characters.slice(start, start + EXCERPT).map((character, offset) => (differs[start + offset] ? element('mark', {}, character) : character));
  return [start ? '…' : '', ...shown, start + EXCERPT < characters.length ? '…' : ''];
}

/**
 * @param {Solution} solution
 * @param {(pins: Key) => void} pin
 */
export function showAlternatives(solution, pin) {
  const others = solution.alternatives.slice(0, MOST_SHOWN);
  fill(byId('solve-alternatives'), others.map(({ plaintext, confidence, key, steps }, at) => {
    const changes = Object.entries(key).filter(([symbol, letter]) => letter !== solution.key[symbol]);
    const canPin = hasKeyTable(solution) && hasKeyTable({ steps, key }) && changes.length &&
      changes.every(([symbol, letter]) => symbol in solution.key && letter !== ' ');
    const choose = () => {
      byId('solve-copy').focus();
      pin(Object.fromEntries(changes));
    };
    const cipher = describe(steps) === describe(solution.steps) ? '' : ` · ${capitalised(describe(steps))}`;
    return element('li', {},
      element('p', { lang: solution.language }, ...excerpt(plaintext, solution.plaintext)),
      element('span', { class: 'aside' }, percent(confidence) + cipher),
      canPin ? button('Pin', choose, { class: 'small', 'aria-label': `Pin reading ${at + 2}` }) : '',
      copier(`Copy reading ${at + 2}`, plaintext));
  }));
  details('solve-others').hidden = !others.length;
  details('solve-others').open = others[0]?.confidence >= WORTH_SEEING;
}
