// The shapes of the answers of the routes under `make`.

/**
 * @typedef {'text' | 'author' | 'cipher' | 'key' | 'lang' | 'points'} Column
 * @typedef {Record<Column, string | null> & {row: number, number: number, fault: string | null}} Row
 * @typedef {{is_table: boolean, rows: Row[], warnings: string[]}} Questions
 * @typedef {{row: number, number: number, error: string | null, warnings: string[], link: Link | null}} Outcome What became of a row.
 * @typedef {{board: string, text: string, size: number | null}} Link How a puzzle opens by hand, if a board can hold it.
 * @typedef {{puzzles: Puzzle[], html: string, rows: Outcome[]}} Sheet
 * @typedef {{done: number, total: number, sheet: Sheet | null}} Count
 */

/**
 * @typedef {object} Puzzle
 * @property {number} number
 * @property {string} cipher The ciphertext.
 * @property {string} plain
 * @property {import('../types.js').Step[]} steps
 * @property {string} language
 * @property {string} question
 * @property {string} clues
 * @property {{key?: string, crib?: string} | null} given
 * @property {number} difficulty
 * @property {number | null} points
 */

export {};
