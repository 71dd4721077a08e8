// Keeps the page for use offline. `cargo xtask site` puts this at the site's root, with `SITE` filled in.
//
// Only index.html keeps its name from one version to the next. It names a folder that holds one version's
// files, so versions cannot mix. Each folder has a cache, named by its address. The page stores data/ itself.

/**
 * `files` has the integrity of each file in the folder `version`, and `data` lists the engine and the models.
 * @type {{version: string, files: Record<string, string>, data: string[]}}
 */
const SITE = { version: '', files: {}, data: [] };

/** On a slower connection than this, the stored page is shown. */
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const address = (/** @type {string} */ path) => new URL(path, worker.location.href).href;
const [ROOT, INDEX, VERSION, DATA] = ['./', 'index.html', `${SITE.version}/`, 'data/'].map(address);

const isVersion = (/** @type {string} */ url) => url.startsWith(ROOT) && /^app-[0-9a-f]+\//.test(url.slice(ROOT.length));

/** Fails, to be tried again at the next visit, unless every file is this version's. */
async function install() {
  const index = await (await fetch(INDEX, { cache: 'reload' })).text();
  if (!index.includes(SITE.version)) throw new Error('index.html is of another version.');
  const cache = await caches.open(VERSION);
  const files = Object.entries(SITE.files);
  await cache.addAll(files.map(([path, integrity]) => new Request(VERSION + path, { integrity, cache: 'no-cache' })));
  // A copy, because a host may have redirected, and a page cannot be opened from a response that was.
  await cache.put(INDEX, new Response(index, { headers: { 'Content-Type': 'text/html; charset=utf-8' } }));
  await worker.skipWaiting();
}

/** Drops what no open page uses. Each holds a lock that is named after its version. */
async function tidy() {
  const { held = [] } = await navigator.locks.query();
  const inUse = new Set([VERSION, ...held.map(({ name = '' }) => name).filter(isVersion)]);
  // A later version may be filling its cache.
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (isVersion(name) && !inUse.has(name)) await caches.delete(name);
  }
  if (inUse.size > 1) return;
  const [cache, wanted] = [await caches.open(DATA), SITE.data.map(address)];
  for (const request of await cache.keys()) {
    if (!wanted.includes(request.url)) await cache.delete(request);
  }
}

/** The host's latest page, or its word that the site has moved, or else the stored one. @param {Request} request */
async function page(request) {
  const latest = fetch(request.url, { cache: 'no-cache', redirect: 'manual' });
  const stored = await caches.match(INDEX, { cacheName: VERSION });
  if (!stored) return latest;
  /** @type {Response | undefined} */
  const response = await Promise.race([latest.catch(() => undefined), new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  return response?.ok || response?.type === 'opaqueredirect' ? response : stored;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim().then(tidy)));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.mode === 'navigate' && [ROOT, INDEX].includes(request.url.replace(/[?#].*/s, ''))) {
    event.respondWith(page(request));
  } else if (isVersion(request.url)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});
