// The engine and the languages: each is downloaded once, and kept unpacked so that a worker starts quickly.

import { Interruption } from '../interruption.js';
import { cutter, engine, languages } from './catalogue.js';
import { download } from './download.js';
import { DATA, ROOT } from './places.js';

/** @import {Packed, Part} from './catalogue.js' */

/** Sends `change` whenever what this module exports would answer differently. */
export const changes = new EventTarget();
/** The parts on their way. @type {Map<Part, Promise<void>>} */
export const downloads = new Map();
/** The parts whose last download failed. @type {Map<Part, Error>} */
export const failures = new Map();

/** @type {Map<Packed, Blob>} */
const blobs = new Map();
/** How much has come of the files on their way, from 0 to 1. @type {Map<Packed, number>} */
const shares = new Map();
/** Files that the browser would not store, and that last only as long as the page. @type {Set<Packed>} */
const unsaved = new Set();

/** There is none on plain HTTP, nor in some private windows. @type {Promise<Cache | undefined>} */
const cache = (async () => caches.open(DATA.href))().catch(() => undefined);

/** Sends `retry` when the requests that a failed download has held up should go on. */
const retries = new EventTarget();
const nextRetry = () => new Promise((retry) => retries.addEventListener('retry', retry, { once: true }));
export const retryRequests = () => void retries.dispatchEvent(new Event('retry'));

const changed = () => changes.dispatchEvent(new Event('change'));
const address = (/** @type {Packed} */ file) => new URL(file.path, ROOT);

/** Settles once `has` knows what earlier visits stored. */
export const opened = Promise.all([engine, cutter, ...languages].flatMap((part) => part.files).map(recall));

export const has = (/** @type {Part} */ part) => part.files.every((file) => blobs.has(file));
export const isSaved = (/** @type {Part} */ part) => has(part) && !part.files.some((file) => unsaved.has(file));
export const blobsOf = (/** @type {Part} */ part) => part.files.flatMap((file) => blobs.get(file) ?? []);

/** The bytes on the wire that some parts have in all, and those that have come. @param {Part[]} parts */
export function bytes(parts) {
  const files = parts.flatMap((part) => part.files);
  const sum = (/** @type {(file: Packed) => number} */ share) => files.reduce((total, file) => total + file.packed * share(file), 0);
  return { all: sum(() => 1), come: sum((file) => (blobs.has(file) ? 1 : (shares.get(file) ?? 0))) };
}

/** Downloads whatever some parts lack. @param {Part[]} parts */
export async function obtain(parts) {
  await opened;
  await Promise.all(parts.filter((part) => !has(part)).map((part) => downloads.get(part) ?? begin(part)));
}

/** Drops what the browser could not read back, so that the next visit downloads it again. @param {Part} part */
export async function forget(part) {
  for (const file of part.files) await (await cache)?.delete(address(file)).catch(() => false);
}

/** @param {Part} part */
function begin(part) {
  const fail = (/** @type {Error} */ cause) => {
    const failure = new Interruption(`Could not download ${part.name}. ${cause.message}`, nextRetry());
    failures.set(part, failure);
    throw failure;
  };
  const done = complete(part).then(retryRequests, fail).finally(() => {
    downloads.delete(part);
    changed();
  });
  downloads.set(part, done);
  failures.delete(part);
  changed();
  return done;
}

/** One file after another, so that a cut loses only one. @param {Part} part */
async function complete(part) {
  for (const file of part.files) {
    // Another tab may have got it meanwhile.
    if (blobs.has(file) || (await recall(file))) continue;
    const note = (/** @type {number} */ share) => {
      shares.set(file, share);
      changed();
    };
    await download(file, note).then((blob) => keep(file, blob)).finally(() => shares.delete(file));
  }
}

/** @param {Packed} file */
async function recall(file) {
  const blob = await cache.then(async (opened) => (await opened?.match(address(file)))?.blob()).catch(() => undefined);
  if (blob?.size === file.size) blobs.set(file, blob);
  return blobs.has(file);
}

/**
 * @param {Packed} file
 * @param {Blob} blob
 */
async function keep(file, blob) {
  await (await cache)?.put(address(file), new Response(blob)).catch(() => {});
  // The stored copy lies on the disk, and this one in memory.
  if (await recall(file)) return;
  blobs.set(file, blob);
  unsaved.add(file);
}
