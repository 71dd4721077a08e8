// What the three boards have in common.

/** @import {History} from '../storage/format.js' */
/** @import {Key, Step} from '../types.js' */

/**
 * A puzzle as it stands on one board. It knows nothing of the solution.
 * @typedef {object} Attempt
 * @property {History<object>} state
 * @property {string} family The kind of cipher that the board is for.
 * @property {string[]} ciphers Those that it can hold.
 * @property {boolean} isFull Whether the reading could be the solution.
 * @property {object} [assumptions] More fields for the `hint` route.
 * @property {string} [howToUseKey] For a question that gives it.
 * @property {() => string} reading
 * @property {() => void} clear
 * @property {(step: Step, size: number, signal: AbortSignal) => Promise<Coach | null>} [coach] Null if the board cannot hold that step.
 */

/**
 * Holds the right key against the user's, as it is now.
 * @typedef {object} Coach
 * @property {() => {text: string, wrong: Key}} check
 * @property {() => string} reveal Puts in one more piece of the key, and says which.
 */

/**
 * Makes a change, then redraws and saves.
 * @typedef {(change: () => void) => void} Act
 */

export {};
