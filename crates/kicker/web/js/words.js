// How a ciphertext's pieces group into words.

/** @import {Piece} from './types.js' */

/**
 * @typedef {{symbol: string, before: string, word: Word}} Letter `before` is what parts it from the last.
 * @typedef {{start: number, end: number, pattern: string[]}} Word `pattern` has symbols and apostrophes.
 */

/** @param {string} text */
export const isApostrophe = (text) => /^['’‘`´]$/.test(text);

/** @param {Piece[]} pieces */
export function splitWords(pieces) {
  const found = [];
  let after = '';
  for (const { text, symbol } of pieces) {
    if (symbol !== null) found.push({ symbol, before: after });
    after = symbol === null ? after + text : '';
  }
  /** @type {Letter[]} */
  const letters = [];
  for (const { symbol, before } of found) {
    const joined = before === '' || /^-\n\s*$/.test(before);
    let word = letters.at(-1)?.word;
    if (word && isApostrophe(before)) word.pattern.push("'");
    else if (!word || !joined) word = { start: letters.length, end: 0, pattern: [] };
    word.pattern.push(symbol);
    word.end = letters.push({ symbol, before: joined ? '' : before, word });
  }
  return { letters, after };
}
