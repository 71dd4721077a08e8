// Cuts one picture into glyphs, away from the page.

import start, { rivals } from './cutter.js';

/** @typedef {{module: Blob, base64: string, crop?: number[]}} Task */

addEventListener('message', async (/** @type {MessageEvent<Task>} */ { data }) => {
  try {
    await start({ module_or_path: await data.module.arrayBuffer() });
    const file = Uint8Array.from(atob(data.base64), (byte) => byte.charCodeAt(0));
    postMessage({ rivals: JSON.parse(rivals(file, new Float32Array(data.crop ?? []))) });
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    postMessage({ error: isTrap ? 'The browser has too little memory for this picture. Crop or shrink it.' : error.message });
  }
});
