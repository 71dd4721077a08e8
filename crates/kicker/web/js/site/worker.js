// Runs the engine, away from the page. The first message sets it up, and each later one is a request.
// It posts lines of progress as strings, and ends each message's work with an `Outcome`.

import start, { Languages, answer, englishFit } from './engine.js';

/** @typedef {{module: WebAssembly.Module, models: Blob[][]}} Setup */
/** @typedef {{route: string, body: string} | {judge: string}} Task A request, or a text whose English is to be judged. */
/** @typedef {{answer?: string, fault?: string, unreadable?: number}} Outcome `unreadable` is a place in `models`. */

/**
 * @param {Setup} setup
 * @returns {Promise<Outcome>}
 */
async function setUp({ module, models }) {
  await start({ module_or_path: module });
  const languages = new Languages();
  for (const [place, files] of models.entries()) {
    try {
      for (const file of files) {
        languages.beginFile(file.size);
        const reader = file.stream().getReader();
        for (let piece; (piece = (await reader.read()).value); ) languages.write(piece);
      }
      languages.endLanguage();
    } catch (error) {
      // A trap means that memory ran out, which is no fault of the file.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return { unreadable: place };
    }
  }
  languages.supply();
  return {};
}

/** @param {Task} task */
const perform = (task) => ('judge' in task ? String(englishFit(task.judge)) : answer(task.route, task.body));

addEventListener('message', async (/** @type {MessageEvent<Setup | Task>} */ { data }) => {
  try {
    postMessage('module' in data ? await setUp(data) : { answer: perform(data) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
});
