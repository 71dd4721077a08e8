// Reads a text file as people save it.

import { ask } from './api.js';

const LARGEST = 1_000_000;

/**
 * The server reads it, just as the command line would.
 * @param {File} file
 * @param {string} [lang] The language that was chosen, in whose code page a file that is not UTF-8 is read.
 * @param {'hex'} [binary] How to give a file that is no text, which is otherwise refused.
 * @returns {Promise<{text: string, guess: string | null}>}
 */
export async function readText(file, lang, binary) {
  if (file.size > LARGEST) throw new Error(`The file ${file.name} is over 1 MB. Give it to kicker on the command line.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return ask('decode', { base64, lang, binary }).catch((error) => {
    throw new Error(`Cannot read ${file.name}: ${error.message}`);
  });
}

/** @param {(file: File) => void} take */
export function chooseFile(take) {
  const picker = document.createElement('input');
  picker.type = 'file';
  picker.addEventListener('change', () => picker.files?.[0] && take(picker.files[0]));
  picker.click();
}

/** @param {(file: File) => void} take */
export function onFileDropped(take) {
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    document.body.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
