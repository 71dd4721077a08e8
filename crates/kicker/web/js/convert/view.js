// The Use a key view: enciphers and deciphers with known keys, as the user types.

import { ask } from '../api.js';
import { showChain } from '../chain.js';
import { copyOnClick } from '../clipboard.js';
import { announce, byId, fillList, input, select, textarea } from '../dom.js';
import { MESSAGES, offerExamples } from '../examples.js';
import { setField } from '../fields.js';
import { linkTo } from '../links.js';
import { replacing } from '../replaced.js';
import { Status } from '../status.js';
import { sentence } from '../wording.js';
import { blame, clearBlame, editSteps, setSteps, steps } from './steps.js';

/** @import {Converted, Step} from '../types.js' */
/** @typedef {{steps: Step[], lang: string}} Use A key to decipher with. */

/** Long enough to type the next letter of a key, before its first is complained of. */
const PAUSE_MS = 250;
/** Characters on show. A browser takes seconds to lay out megabytes. */
const LONGEST_SHOWN = 100_000;

/**
 * @param {(text: string) => void} solve
 * @returns {import('../main.js').View & {prepare: (use: Use) => void}}
 */
export function convertView(solve) {
  const status = new Status('convert-status');
  const text = textarea('convert-text');
  const lang = select('convert-lang');
  const result = byId('convert-result');
  const deciphering = () => input('convert-decipher').checked;
  const setWay = (/** @type {boolean} */ decipher) => setField(input(decipher ? 'convert-decipher' : 'convert-encipher'), 'true');
  let output = '';
  let pause = 0;

  function showWay() {
    byId('convert-lead').textContent = deciphering() ? 'Paste the ciphertext.' : 'Type or paste the plaintext.';
    byId('convert-run').textContent = deciphering() ? 'Decipher' : 'Encipher';
    byId('convert-heading').textContent = deciphering() ? 'Plaintext' : 'Ciphertext';
    byId('convert-link').hidden = byId('convert-solve').hidden = deciphering();
  }

  /** @param {Converted} converted */
  function show({ text: made, steps: taken, chain, missing, notes }) {
    output = made;
    byId('convert-output').textContent = made.slice(0, LONGEST_SHOWN);
    const lacking = `The key has no ${deciphering() ? 'letter' : 'symbol'} for ${missing.join(' ')}, so the result is incomplete.`;
    byId('convert-missing').textContent = missing.length ? lacking : '';
    const cut = made.length > LONGEST_SHOWN ? ['Only the start is shown. Copy the result to get all of it.'] : [];
    fillList(byId('convert-notes'), [...cut, ...notes.map(sentence)]);
    showChain(byId('convert-chain'), deciphering() ? made : text.value, taken, chain);
  }

  /** @param {boolean} asked Whether the user asked for it, and so is not in the middle of typing. */
  async function convert(asked) {
    clearTimeout(pause);
    clearBlame();
    const body = { text: text.value, lang: lang.value, steps: steps(), chain: true };
    /** @type {Converted | null} */
    const converted = await status.run('Working…', (signal) => ask(deciphering() ? 'decrypt' : 'encrypt', body, signal).catch((error) => {
      if (signal.aborted) return null;
      const field = blame(error.message);
      if (!field) throw new Error(error.message.replace(/^text: /, ''));
      if (asked) field.focus();
      return null;
    }));
    if (status.busy) return;
    result.hidden = !converted;
    result.classList.remove('stale');
    if (!converted) return;
    show(converted);
    if (!asked) return;
    announce(`${byId('convert-heading').textContent} below.`);
    byId('convert-card').scrollIntoView({ block: 'nearest' });
  }

  editSteps();
  status.watch(byId('convert-form'), () => {
    clearTimeout(pause);
    clearBlame();
    showWay();
    result.classList.add('stale');
    if (text.value.trim()) pause = setTimeout(convert, PAUSE_MS, false);
    else result.hidden = true;
  });
  offerExamples('convert-examples', MESSAGES, (example) => {
    setField(text, example.text);
    setField(lang, 'en');
    setWay(example.isEnciphered ?? false);
    setSteps(example.steps ?? []);
    convert(true);
  });
  byId('convert-back').addEventListener('click', () => {
    replacing('convert', () => {
      setField(text, output);
      setWay(!deciphering());
    });
    text.focus();
    convert(true);
  });
  byId('convert-solve').addEventListener('click', () => solve(output));
  copyOnClick(byId('convert-copy'), () => output);
  copyOnClick(byId('convert-link'), () => linkTo('hand', { text: output, lang: lang.value }));
  showWay();

  /** @param {Use} use */
  function prepare(use) {
    setField(text, '');
    setField(lang, use.lang);
    setWay(true);
    setSteps(use.steps);
  }

  return { status, run: () => convert(true), prepare };
}
