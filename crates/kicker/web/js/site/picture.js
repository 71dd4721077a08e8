// The ways to read a picture. Its worker is ended after each, since a photograph takes much memory.

import { cutter } from './catalogue.js';
import * as store from './store.js';

/**
 * @param {{base64: string, crop?: number[]}} picture
 * @param {AbortSignal} signal
 * @returns {Promise<unknown[]>}
 */
export async function rivalsOf({ base64, crop }, signal) {
  await store.obtain([cutter]);
  signal.throwIfAborted();
  const worker = new Worker(new URL('picture-worker.js', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.rivals));
    worker.onerror = () => reject(new Error('The reader of pictures could not start. Reload the page.'));
    worker.postMessage({ module: store.blobsOf(cutter)[0], base64, crop });
  }).finally(() => worker.terminate());
}
