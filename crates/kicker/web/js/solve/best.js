// The best reading of a search that has not ended, which outlasts Cancel.

import { copyOnClick } from '../clipboard.js';
import { byId } from '../dom.js';

/** A second search may run more slowly than the first did. */
const TIME_MARGIN = 1.5;
const LEAST_SECONDS = 1;

/**
 * Progress holds only a reading's start. A search is repeatable, so one that is stopped just after
 * the moment when that reading appeared gives all of it.
 * @param {(seconds: number) => void} searchFor
 */
export function bestSoFar(searchFor) {
  const [card, text, all] = [byId('solve-best'), byId('solve-best-text'), byId('solve-best-all')];
  let [began, found] = [0, 0];
  copyOnClick(byId('solve-best-copy'), () => text.textContent);
  all.addEventListener('click', () => searchFor(LEAST_SECONDS + (TIME_MARGIN * (found - began)) / 1000));

  return {
    clear() {
      card.hidden = all.hidden = true;
      text.textContent = '';
      began = performance.now();
    },
    /** @param {string} reading */
    show(reading) {
      if (reading === text.textContent) return;
      text.textContent = reading;
      card.hidden = false;
      found = performance.now();
    },
    stopped() {
      all.hidden = false;
    },
  };
}
