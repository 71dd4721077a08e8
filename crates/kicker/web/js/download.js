// Hands the user a file.

import { element } from './dom.js';

/** A browser may ask where to save before it reads the file. */
const PATIENCE_MS = 60_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}
