// One worker, with the languages that were stored when it started.

import { engine, languages } from './catalogue.js';
import * as store from './store.js';

/** @import {Outcome, Setup, Task} from './worker.js' */

const TOO_OLD = 'This browser cannot run the solver, which needs WebAssembly with SIMD. Update the browser, or try another.';
const NO_WORKER = 'The solver could not start. Reload the page.';

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const bytes = await store.blobsOf(engine)[0].arrayBuffer().catch(() => unreadable(engine));
  return (async () => WebAssembly.compile(bytes))().catch(() => Promise.reject(new Error(TOO_OLD)));
}

/**
 * @param {import('./catalogue.js').Part} part
 * @returns {Promise<never>}
 */
async function unreadable(part) {
  await store.forget(part);
  throw new Error(`The browser has lost its copy of ${part.name}. Reload the page, and it will be downloaded afresh.`);
}

const fromBase64 = (/** @type {string} */ text) => new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]);

export class Runner {
  #worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  #languages = languages.filter(store.has);
  /** Hears how the message in hand came out. @type {(outcome: Outcome | Error) => void} */
  #settle = () => {};
  /** @type {(line: string) => void} */
  #onProgress = () => {};
  /** @type {Error | undefined} */
  #end;
  /** Whether its start is over. Until then, a request that is cancelled costs nothing. */
  hasBegun = false;
  #ready = this.#setUp();

  constructor() {
    this.#worker.onmessage = ({ data }) => (typeof data === 'string' ? this.#onProgress(data) : this.#settle(data));
    this.#worker.onerror = this.#worker.onmessageerror = () => this.end(new Error(NO_WORKER));
  }

  /** Whether it still runs, and has every language that the page has. */
  get isFit() {
    return !this.#end && languages.filter(store.has).every((language) => this.#languages.includes(language));
  }

  /**
   * @param {Task} task
   * @param {AbortSignal} signal Only spares a task that has not begun. To stop one that has, call `end`.
   * @param {(line: string) => void} onProgress
   */
  async run(task, signal, onProgress) {
    await this.#ready.catch((error) => {
      this.end(error);
      throw error;
    });
    this.hasBegun = true;
    signal.throwIfAborted();
    this.#onProgress = onProgress;
    return (await this.#send(task)).answer ?? '';
  }

  end(cause = new Error('The search was stopped.')) {
    this.#worker.terminate();
    this.#settle((this.#end ??= cause));
  }

  async #setUp() {
    const models = languages.map((it) => (store.has(it) ? store.blobsOf(it) : [fromBase64(it.outline)]));
    const module = await (compiled ??= compile()).catch((error) => {
      compiled = undefined;
      throw error;
    });
    const outcome = await this.#send({ module, models });
    if (outcome.unreadable !== undefined) await unreadable(languages[outcome.unreadable]);
  }

  /** @param {Setup | Task} message */
  async #send(message) {
    /** @type {Outcome | Error} */
    const outcome = this.#end ?? (await new Promise((settle) => {
      this.#settle = settle;
      this.#worker.postMessage(message);
    }));
    if (outcome instanceof Error) throw outcome;
    if (!outcome.fault) return outcome;
    // After a trap, the engine's memory is in no known state.
    this.end(new Error(`The solver stopped (${outcome.fault}). If the text is long, try less of it, or close some tabs.`));
    throw this.#end;
  }
}
