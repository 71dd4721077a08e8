// Requests to the engine in a worker. On the site this takes the place of ../api.js, and exports the same.

import { engine, languages, lists } from './catalogue.js';
import { languagesOf, needsWords, reads, seeksLanguage } from './needs.js';
import * as pool from './pool.js';
import { startSite } from './start.js';
import * as store from './store.js';

/** @import {Body} from './needs.js' */

/** The server's limit, which here bounds the memory. A file in Base64 is a third larger. */
const LARGEST_BODY = 1 << 20;
/** How long English is tried alone. Most puzzles read much sooner, and a foreign one would take all the time there is. */
const ENGLISH_SECONDS = 3;

startSite();

/** @type {typeof import('../api.js').ask} */
export async function ask(route, body, signal = new AbortController().signal) {
  if (!body && route in lists) return /** @type {any} */ (structuredClone(lists[route]));
  return follow(route, body ?? {}, signal, () => {});
}

/** @type {typeof import('../api.js').follow} */
export function follow(route, body, signal, onProgress) {
  /** @param {Body} fields */
  const run = async (fields) => {
    const json = JSON.stringify(fields);
    if (route !== 'decode' && new Blob([json]).size > LARGEST_BODY) {
      throw new Error('The request is over 1 MB. Send less text, or use the command line.');
    }
    const report = (/** @type {string} */ line) => signal.aborted || onProgress(JSON.parse(line).progress);
    const answer = JSON.parse(await pool.run({ route, body: json }, signal, report));
    if (answer.error) throw new Error(answer.error);
    return answer;
  };
  return new Promise((resolve, reject) => {
    // A download goes on for the next request, and a worker takes a moment to end.
    signal.addEventListener('abort', () => reject(signal.reason));
    answer(route, body, signal, run).then(resolve, reject);
  });
}

/**
 * @param {string} route
 * @param {Body} body
 * @param {AbortSignal} signal
 * @param {(body: Body) => Promise<any>} run
 * @returns {Promise<any>}
 */
async function answer(route, body, signal, run) {
  await store.obtain([engine]);
  if (needsWords(route, body)) await store.obtain(languagesOf(body));
  return seeksLanguage(route, body) && !languages.every(store.has) ? englishFirst(route, body, signal, run) : run(body);
}

/** @type {typeof answer} */
async function englishFirst(route, body, signal, run) {
  const inEnglish = { ...body, lang: languages[0].code };
  const isHurried = route !== 'hint' && !(body.time && body.time <= ENGLISH_SECONDS);
  // A clue may be refused only because its letter is not English.
  const first = await run(isHurried ? { ...inEnglish, time: ENGLISH_SECONDS } : inEnglish).catch(() => null);
  signal.throwIfAborted();
  const finish = () => (first && (!isHurried || (first.solution ?? first).complete) ? first : run(inEnglish));
  if (first && reads(first)) return finish();
  // Where the others cannot be had, the page says so, and English still gets its answer.
  return store.obtain(languages).then(() => run(body), finish);
}
