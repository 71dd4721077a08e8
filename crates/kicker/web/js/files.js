// Reads a file as people save it.

import { ask } from './api.js';

const LARGEST_TEXT_MEGABYTES = 1;

/** A drawing in SVG is text. @param {File} file */
export const isPicture = (file) => /^image\/(?!svg)/.test(file.type) || /\.hei[cf]$/i.test(file.name);

/**
 * @param {File} file
 * @param {number} megabytes The most that it may have.
 * @returns {Promise<string>}
 */
export async function base64Of(file, megabytes) {
  if (file.size > megabytes * 1e6) throw new Error(`The file ${file.name} is over ${megabytes} MB. Give it to kicker on the command line.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(';base64,')[1] ?? '');
    reader.onerror = () => reject(new Error(`Cannot read ${file.name}. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/**
 * The server reads it, just as the command line would.
 * @param {File} file
 * @param {string} [lang] The language that was chosen, in whose code page a file that is not UTF-8 is read.
 * @param {'hex'} [binary] How to give a file that is no text, which is otherwise refused.
 * @returns {Promise<{text: string, guess: string | null}>}
 */
export async function readText(file, lang, binary) {
  const base64 = await base64Of(file, LARGEST_TEXT_MEGABYTES);
  return ask('decode', { base64, lang, binary }).catch((error) => {
    throw new Error(`Cannot read ${file.name}: ${error.message}`);
  });
}

/**
 * @param {(file: File) => void} take
 * @param {string} [accept] The types that are offered. For pictures, a phone offers its camera too.
 */
export function chooseFile(take, accept = '') {
  const picker = document.createElement('input');
  Object.assign(picker, { type: 'file', accept });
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
