// The words that still fit the selected one. They can give a word away, so the list starts closed.

import { ask } from '../api.js';
import { button, byId, details, fill } from '../dom.js';
import { rove } from '../roving.js';
import { count, sentence } from '../wording.js';
import { selected } from './blanks.js';

/** @import {Fits, Key} from '../types.js' */
/** @import {Puzzle} from './puzzle.js' */

const PAUSE_MS = 120;

/**
 * @param {(guesses: Key) => void} guess
 * @returns {(puzzle: Puzzle) => void} brings the list up to date
 */
export function fittingWords(guess) {
  const title = byId('hand-words-title');
  const list = byId('hand-words');
  const resetTabStop = rove(list);
  let asked = '';
  let timer = 0;

  /** @param {{symbols: string[], guesses: Key, lang: string, homophonic: boolean}} query */
  async function lookUp(query) {
    const question = asked;
    const name = query.symbols.join(query.symbols.some((symbol) => symbol.length > 1) ? ' ' : '');
    const choose = (/** @type {string} */ word) =>
      guess(Object.fromEntries([...word].flatMap((letter, at) => (letter === "'" ? [] : [[query.symbols[at], letter]]))));
    try {
      /** @type {Fits} */
      const { words, total } = await ask('words', query);
      if (question !== asked) return;
      title.textContent = total ? `${name}: ${count(total, 'word')}${total > 1 ? ', likeliest first' : ''}.` : `No known word fits ${name} with your guesses.`;
      fill(list, words.map((word) => button(word, () => choose(word))));
      resetTabStop();
    } catch (error) {
      if (question !== asked) return;
      asked = '';
      title.textContent = sentence(error instanceof Error ? error.message : String(error));
    }
  }

  return (puzzle) => {
    if (!details('hand-fits').open) {
      asked = '';
      return list.replaceChildren();
    }
    const query = { symbols: selected(puzzle).word.pattern, guesses: puzzle.key, lang: puzzle.lang, homophonic: puzzle.isHomophonic };
    if (JSON.stringify(query) === asked) return;
    asked = JSON.stringify(query);
    clearTimeout(timer);
    list.replaceChildren();
    title.textContent = puzzle.hasWordBreaks ? 'Looking…' : 'This puzzle has no word breaks, so there is no word to look up.';
    if (puzzle.hasWordBreaks) timer = setTimeout(lookUp, PAUSE_MS, query);
  };
}
