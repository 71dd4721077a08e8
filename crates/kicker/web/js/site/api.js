// Requests to the engine in a worker. On the site this takes the place of ../api.js, and exports the same.

import { engine, languages, lists } from './catalogue.js';
import { languagesOf, needsWords, seeksLanguage } from './needs.js';
import { rivalsOf } from './picture.js';
import * as pool from './pool.js';
import { startSite } from './start.js';
import * as store from './store.js';

/** @import {Body} from './needs.js' */

/** The server's limit, which here bounds the memory. A file's size is checked before it is read. */
const LARGEST_BODY = 1 << 20;
/** How long English is tried alone. Most puzzles read much sooner, and a foreign one would take all the time there is. */
const ENGLISH_SECONDS = 3;
/** In nats a letter. A solver that knows only English may be convinced by French, but it fits worse than this. */
const LEAST_ENGLISH_FIT = 1;

startSite();

/** @type {typeof import('../api.js').ask} */
export async function ask(route, body, signal = new AbortController().signal) {
  if (!body && route in lists) return /** @type {any} */ (structuredClone(lists[route]));
  return follow(route, body ?? {}, signal, () => {});
}

/** @type {typeof import('../api.js').follow} */
export function follow(route, body, signal, onProgress) {
  return new Promise((resolve, reject) => {
    // A download goes on for the next request, and a worker takes a moment to end.
    signal.addEventListener('abort', () => reject(signal.reason));
    answer(route, body, signal, onProgress).then(resolve, reject);
  });
}

/**
 * Downloads what a request needs, and runs it.
 * @param {string} route
 * @param {Body} body
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} onProgress
 */
async function answer(route, body, signal, onProgress) {
  if (route === 'transcribe' && body.base64 !== undefined) {
    const rivals = await rivalsOf({ base64: body.base64, crop: body.crop }, signal);
    return answer(route, { rivals, lang: body.lang ?? languages[0].code }, signal, onProgress);
  }
  await store.obtain([engine]);
  if (needsWords(route, body)) await store.obtain(languagesOf(body));
  if (!seeksLanguage(route, body) || languages.every(store.has)) return run(route, body, signal, onProgress);

  const inEnglish = { ...body, lang: languages[0].code };
  const isSolving = route !== 'hint';
  const trial = { ...(isSolving ? inEnglish : { text: body.text, lang: inEnglish.lang }), time: Math.min(body.time || Infinity, ENGLISH_SECONDS) };
  // A clue may be refused only because its letter is not English.
  const first = await run(isSolving ? route : 'solve', trial, signal, onProgress).catch(() => null);
  signal.throwIfAborted();
  const solution = first?.solution ?? first;
  const settleForEnglish = () => (isSolving && solution?.complete ? first : run(route, inEnglish, signal, onProgress));
  const isEnglish = solution?.convincing && Number(await pool.run({ judge: solution.plaintext }, signal)) >= LEAST_ENGLISH_FIT;
  if (isEnglish || (!first && !hasForeignLetters(body))) return settleForEnglish();
  // Where the others cannot be had, the page says so, and English still gets its answer.
  return store.obtain(languages).then(() => run(route, body, signal, onProgress), settleForEnglish);
}

/** @param {Body} body */
const hasForeignLetters = (body) => /(?![a-z])\p{L}/iu.test(JSON.stringify(body));

/**
 * @param {string} route
 * @param {Body} body
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} onProgress
 */
async function run(route, body, signal, onProgress) {
  const json = JSON.stringify(body);
  if (!['decode', 'transcribe'].includes(route) && new Blob([json]).size > LARGEST_BODY) {
    throw new Error('The request is over 1 MB. Send less text, or use the command line.');
  }
  const report = (/** @type {string} */ line) => signal.aborted || onProgress(JSON.parse(line).progress);
  const answer = JSON.parse(await pool.run({ route, body: json }, signal, report));
  if (answer.error) throw new Error(answer.error);
  return answer;
}
