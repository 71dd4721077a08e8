// Fetches one packed file, and checks that it is whole.

import { ROOT } from './places.js';

/** @import {Packed} from './catalogue.js' */

/** A connection that is silent for this long has been cut, though the browser may not say so for minutes. */
const LONGEST_SILENCE_MS = 30_000;
const GZIP_FIRST_BYTE = 0x1f;

const CUT = 'Check the connection, and try again.';
const DAMAGED = 'A file came damaged. Try again; if it happens again, tell whoever hosts this page.';
const TOO_OLD = 'This browser is too old to unpack it. Update the browser, or try another.';
const GONE = 'The host no longer has it. Reload the page to get the latest version.';

/**
 * Fails with the remedy.
 * @param {Packed} file
 * @param {(share: number) => void} onProgress
 */
export async function download(file, onProgress) {
  const { pieces, isPacked } = await receive(file, onProgress);
  const received = new Blob(pieces);
  if (received.size < (isPacked ? file.packed : file.size)) throw new Error(CUT);
  const blob = isPacked ? await unpack(received) : received;
  if (!blob || !(await matches(blob, file))) throw new Error(DAMAGED);
  return blob;
}

/**
 * @param {Packed} file
 * @param {(share: number) => void} onProgress
 */
async function receive(file, onProgress) {
  const connection = new AbortController();
  const wait = () => setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
  const cut = () => Promise.reject(new Error(CUT));
  let silence = wait();
  try {
    // The browser's own cache would hold a second copy, and hand a damaged one back.
    const response = await fetch(new URL(file.path, ROOT), { cache: 'no-store', signal: connection.signal }).catch(cut);
    if (response.status === 404) throw new Error(GONE);
    if (!response.ok || !response.body) throw new Error(`The host answered with status ${response.status}. Try again later.`);
    const reader = response.body.getReader();
    const pieces = [];
    let [bytes, isPacked] = [0, true];
    for (let piece; (piece = (await reader.read().catch(cut)).value); ) {
      // Some hosts send a .gz file with Content-Encoding, and then the browser has unpacked it.
      if (bytes === 0) isPacked = piece[0] === GZIP_FIRST_BYTE;
      pieces.push(piece);
      bytes += piece.length;
      onProgress(Math.min(1, bytes / (isPacked ? file.packed : file.size)));
      clearTimeout(silence);
      silence = wait();
    }
    return { pieces, isPacked };
  } finally {
    clearTimeout(silence);
  }
}

/** @param {Blob} packed */
function unpack(packed) {
  if (!globalThis.DecompressionStream) throw new Error(TOO_OLD);
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).blob().catch(() => null);
}

/**
 * A page on plain HTTP has no digests, and relies on the length and on gzip's checksum.
 * @param {Blob} blob
 * @param {Packed} file
 */
async function matches(blob, file) {
  if (blob.size !== file.size) return false;
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === file.digest;
}
