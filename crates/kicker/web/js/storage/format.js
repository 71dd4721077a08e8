// The shape of saved work, and how earlier versions become it. docs/workbench.md describes the format.

/** @import {Key} from '../types.js' */

/**
 * @template Step
 * @typedef {Step & {undo: Step[], redo: Step[]}} History
 */

/**
 * @typedef {{guesses: Key, at: number}} LettersStep The guesses, and the place of the cursor.
 * @typedef {{cipher: string, options: string[]}} Form A cipher, with the variants that follow its key.
 * @typedef {Form & {alphabet: string, key: string[], at: number}} PeriodicStep A key letter is '' until it is guessed.
 * @typedef {Form & {order: number[]}} ColumnsStep The ciphertext's columns, counted from 0, as they stand.
 * @typedef {object} Boards
 * @property {string} [board] The one last shown.
 * @property {boolean} [homophonic] Whether symbols may share a letter, if the user has said.
 * @property {boolean} [digits] Whether every digit is a symbol.
 * @property {import('../links.js').Question} [question] What the link that brought it told.
 * @property {History<PeriodicStep> & {aside?: string[]}} [periodic] `aside` is the key as it was before its period shrank.
 * @property {History<ColumnsStep>} [columns]
 * @typedef {{text: string, lang: string} & History<LettersStep> & Boards} SavedPuzzle
 */

/**
 * @typedef {object} Work
 * @property {number} version
 * @property {string} view
 * @property {Record<string, string>} fields Of any length: long texts are stored apart.
 * @property {{text: string, pins: Key}} pinned Solve's pins, with the text that they belong to.
 * @property {SavedPuzzle[]} puzzles The latest first.
 */

export const VERSION = 2;

/** @returns {Work} */
export const blank = () => ({ version: VERSION, view: 'solve', fields: {}, pinned: { text: '', pins: {} }, puzzles: [] });

/** @typedef {(value: any) => boolean} Check */
/** @type {Check} */
const isText = (value) => typeof value === 'string';
/** @type {Check} */
const isTextMap = (value) => !Array.isArray(value) && value instanceof Object && Object.values(value).every(isText);
/** @type {(value: any, isItem: Check) => boolean} */
const isList = (value, isItem) => Array.isArray(value) && value.every(isItem);
/** @type {(value: any, isStep: Check) => boolean} */
const isHistory = (value, isStep) => isStep(value) && isList(value.undo, isStep) && isList(value.redo, isStep);
/** @type {Check} */
const isLettersStep = (step) => isTextMap(step?.guesses) && Number.isInteger(step.at);
/** @type {Check} */
const isForm = (step) => isText(step?.cipher) && isList(step.options, isText);
/** @type {Check} */
const isPeriodicStep = (step) => isForm(step) && isText(step.alphabet) && isList(step.key, isText) && step.key.length > 0 && Number.isInteger(step.at);
/** @type {Check} */
const isOrder = (order) => Array.isArray(order) && order.length > 1 && order.every((_, column) => order.includes(column));
/** @type {Check} */
const isColumnsStep = (step) => isForm(step) && isOrder(step.order);

/** @type {Check} */
export const isPuzzle = (value) =>
  isHistory(value, isLettersStep) && isText(value.text) && isText(value.lang) &&
  (value.periodic === undefined || (isHistory(value.periodic, isPeriodicStep) && isList(value.periodic.aside ?? [], isText))) &&
  (value.question === undefined || isTextMap(value.question)) &&
  (value.columns === undefined || isHistory(value.columns, isColumnsStep));

/** Version 1 kept Solve's pins alone. They were meant for the text in its box. @param {any} old */
const fromVersion1 = (old) => ({ ...old, pinned: { text: old.fields?.['solve-text'] ?? '', pins: old.pins } });

/**
 * Takes whatever is sound from work of this version or an earlier one.
 * @param {any} stored
 * @returns {{work: Work, whole: boolean}}
 */
export function salvage(stored) {
  const found = stored.version === VERSION ? stored : fromVersion1(stored);
  const work = blank();
  if (isText(found.view)) work.view = found.view;
  if (isTextMap(found.fields)) work.fields = found.fields;
  if (isText(found.pinned?.text) && isTextMap(found.pinned.pins)) work.pinned = found.pinned;
  if (Array.isArray(found.puzzles)) work.puzzles = found.puzzles.filter(isPuzzle);
  return { work, whole: work.fields === found.fields && work.pinned === found.pinned && work.puzzles.length === found.puzzles?.length };
}
