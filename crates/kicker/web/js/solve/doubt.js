// Which letters of an answer are doubtful, and what else they could be.

/** @import {Key, Solution} from '../types.js' */

const SURE = 0.9;

/**
 * @param {Solution} solution
 * @param {string} symbol
 */
export const isDoubtful = (solution, symbol) => solution.letters[symbol] < SURE;

/**
 * The ways in which the readings spell some symbols, the answer's own first.
 * @param {Solution} solution
 * @param {string[]} symbols
 */
export function spellings(solution, symbols) {
  /** @type {Map<string, {key: Key, confidence: number}>} */
  const found = new Map();
  for (const { key, confidence } of [solution, ...solution.alternatives]) {
    if (!symbols.every((symbol) => key[symbol])) continue;
    const spelling = symbols.map((symbol) => key[symbol]).join('');
    found.set(spelling, { key, confidence: confidence + (found.get(spelling)?.confidence ?? 0) });
  }
  return [...found.values()];
}
