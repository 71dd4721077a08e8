// Holds the user's order of columns against the right one.

import { ask } from '../../api.js';
import { record } from '../../storage/history.js';
import { MOVED, WIDEST, shifted } from './puzzle.js';

/** A run of letters that are all different, with no case, starts here. */
const FIRST_IDEOGRAPH = 0x4e00;

/**
 * @param {import('./puzzle.js').ColumnsPuzzle} puzzle
 * @param {import('../../types.js').Step} step
 * @param {number} width
 * @param {AbortSignal} signal
 * @returns {Promise<import('../types.js').Coach | null>}
 */
export async function columnsCoach(puzzle, step, width, signal) {
  if (!puzzle.ciphers.includes(step.name) || step.key.includes('rows=') || width < 2 || width > WIDEST) return null;
  // A key may be a word, ranks or a width. Deciphering one row gives the order from any of them.
  const inOrder = [...Array(width).keys()];
  const text = String.fromCharCode(...inOrder.map((column) => FIRST_IDEOGRAPH + column));
  /** @type {{text: string}} */
  const row = await ask('decrypt', { text, lang: puzzle.lang, steps: [step] }, signal);
  const right = [...row.text].map((character) => character.charCodeAt(0) - FIRST_IDEOGRAPH);
  const form = { cipher: step.name, options: step.key.toLowerCase().split(/\s*,\s*/).slice(1).filter((part) => part && part in MOVED) };

  const isSetRightly = () => puzzle.state.order.length === width && puzzle.reading({ ...puzzle.state, order: right }) === puzzle.reading({ ...form, order: right });

  function check() {
    const { order, undo } = puzzle.state;
    if (!undo.length) return { text: '', wrong: {} };
    if (!isSetRightly()) return { text: 'No order can read it as the board is set, so look at the cipher and the width first.', wrong: {} };
    const joined = order.filter((column, at) => at > 0 && right[right.indexOf(column) - 1] === order[at - 1]).length;
    return { text: `Neighbours that belong together: ${joined} of ${width - 1}.`, wrong: {} };
  }

  function reveal() {
    if (!isSetRightly()) {
      record(puzzle.state, { ...form, order: shifted(inOrder, right[0], 0) });
      return `The board is now set for it, with width ${width}. Column ${right[0] + 1} goes first.`;
    }
    const place = right.findIndex((column, at) => column !== puzzle.state.order[at]);
    if (place < 0) return 'Every column is in its place.';
    puzzle.move(puzzle.state.order.indexOf(right[place]), place);
    return `Column ${right[place] + 1} goes ${place ? `in place ${place + 1}, and those before it are right` : 'first'}.`;
  }

  return { check, reveal };
}
