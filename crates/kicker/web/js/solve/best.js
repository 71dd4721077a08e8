// The best reading of a search that has not ended, which outlasts Cancel.

import { copyOnClick } from '../clipboard.js';
import { byId } from '../dom.js';

/** As much as shows at a glance whether it reads. */
const START = /^.{0,160}/su;

export function bestSoFar() {
  const [card, text, all] = [byId('solve-best'), byId('solve-best-text'), byId('solve-best-all')];
  let [reading, showsAll] = ['', false];

  function draw() {
    const shown = showsAll ? reading : reading.match(START)?.[0];
    card.hidden = !reading;
    all.hidden = shown === reading;
    text.textContent = shown === reading ? reading : `${shown}…`;
  }

  copyOnClick(byId('solve-best-copy'), () => reading);
  all.addEventListener('click', () => {
    showsAll = true;
    text.focus({ preventScroll: true });
    draw();
  });

  return {
    clear() {
      [reading, showsAll] = ['', false];
      draw();
    },
    /** @param {string} better */
    show(better) {
      reading = better;
      draw();
    },
  };
}
