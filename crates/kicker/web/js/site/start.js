// What the site does unasked: it stores itself for use offline, and fetches what will soon be needed.

import { engine, languages } from './catalogue.js';
import { languagesOf } from './needs.js';
import { ROOT, VERSION } from './places.js';
import * as store from './store.js';
import { Strip } from './strip.js';

/** Lets the page's own files come first. */
const HEAD_START_MS = 1000;

/** A failure is shown in the strip. @param {import('./catalogue.js').Part[]} parts */
function fetchParts(parts) {
  store.retryRequests();
  store.obtain([engine]).then(() => store.obtain(parts)).catch(() => {});
}

export function startSite() {
  const strip = new Strip(fetchParts);
  // Tells the service worker of a later version that this one's files are still in use.
  navigator.locks?.request(VERSION.href, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
  addEventListener('online', () => store.failures.size > 0 && fetchParts([...store.failures.keys()]));
  addEventListener('load', () => setTimeout(() => {
    savePage().then((isSaved) => isSaved && strip.notePageSaved(), () => {});
    fetchUnasked([languages[0]]);
  }, HEAD_START_MS));
  addEventListener('change', ({ target }) => {
    const isMenu = target instanceof HTMLSelectElement && target.matches('[data-languages]');
    if (isMenu) fetchUnasked(languagesOf({ lang: target.value }));
  });
}

/**
 * A browser that says nothing of its connection may well be on a metered one.
 * @param {import('./catalogue.js').Part[]} parts
 */
function fetchUnasked(parts) {
  const { connection } = /** @type {{connection?: {saveData?: boolean, type?: string}}} */ (navigator);
  if (connection && !connection.saveData && connection.type !== 'cellular') fetchParts(parts);
}

/** A page on plain HTTP has no service worker. */
async function savePage() {
  const registration = await navigator.serviceWorker?.register(new URL('service-worker.js', ROOT), { updateViaCache: 'none' });
  return Boolean(registration && (await navigator.serviceWorker.ready));
}
