// Shares the requests among the workers. Without shared memory, the only way to stop a search is to end its worker.

import { Runner } from './runner.js';

/** Each holds its own copy of the models. The second keeps lookups from waiting behind a search. */
const MOST_WORKERS = 2;
/** A worker takes about this long to start, so it is better to wait this long for one that may soon be free. */
const PATIENCE_MS = 200;
/** The second worker gives its memory back after this long without work. */
const LONGEST_REST_MS = 20_000;

/** @type {Runner[]} */
const idle = [];
let busy = 0;
/** The requests that wait for a worker, oldest first. @type {{take: (runner: Runner) => void, isPatient: boolean}[]} */
let waiting = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let rest;

/**
 * @param {import('./worker.js').Task} task
 * @param {AbortSignal} signal
 * @param {(line: string) => void} onProgress
 */
export async function run(task, signal, onProgress = () => {}) {
  const runner = await hire(signal);
  let isDone = false;
  const stop = () => runner.hasBegun && setTimeout(() => isDone || runner.end(), PATIENCE_MS);
  signal.addEventListener('abort', stop);
  try {
    return await runner.run(task, signal, onProgress);
  } finally {
    isDone = true;
    signal.removeEventListener('abort', stop);
    release(runner);
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Runner>}
 */
function hire(signal) {
  signal.throwIfAborted();
  return new Promise((take, refuse) => {
    const request = { take, isPatient: true };
    waiting.push(request);
    signal.addEventListener('abort', () => {
      waiting = waiting.filter((other) => other !== request);
      refuse(signal.reason);
    });
    setTimeout(() => {
      request.isPatient = false;
      assign();
    }, PATIENCE_MS);
    assign();
  });
}

/** @param {Runner} runner */
function release(runner) {
  busy -= 1;
  idle.unshift(runner);
  assign();
  clearTimeout(rest);
  rest = setTimeout(() => idle.splice(busy ? 0 : 1).forEach((spare) => spare.end()), LONGEST_REST_MS);
}

function assign() {
  for (const runner of idle.splice(0)) {
    if (runner.isFit) idle.push(runner);
    else runner.end();
  }
  const mayStart = () => busy === 0 || (busy < MOST_WORKERS && !waiting[0].isPatient);
  while (waiting.length > 0 && (idle.length > 0 || mayStart())) {
    const runner = idle.shift() ?? new Runner();
    busy += 1;
    waiting.shift()?.take(runner);
  }
}
