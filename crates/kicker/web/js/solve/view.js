// The Solve view: the search, and the letters that the user has pinned.

import { follow } from '../api.js';
import { copyOnClick } from '../clipboard.js';
import { announce, button, byId, fill, input, select, textarea } from '../dom.js';
import { CRYPTOGRAMS, offerExamples } from '../examples.js';
import { setField } from '../fields.js';
import { Status } from '../status.js';
import { load, save } from '../storage.js';
import { percent } from '../wording.js';
import { showFacts } from './facts.js';
import { keyTable } from './key.js';
import { reading } from './reading.js';

/** @import {Answer, Key, Progress} from '../types.js' */

/** Enough readings for each doubtful word to have some of its own. */
const READINGS = 20;

/** A symbol that stands for the space cannot be written as a clue. @param {Key} key */
const asClues = (key) => Object.entries(key).filter(([, letter]) => letter !== ' ').map(([symbol, letter]) => `${symbol}=${letter}`);

/** The options that are not at their defaults. */
function options() {
  const listed = (/** @type {string} */ id) => (input(id).value.trim() ? [input(id).value.trim()] : undefined);
  const spaces = select('solve-spaces').value;
  return {
    lang: select('solve-lang').value || undefined,
    spaces: spaces === 'auto' ? undefined : spaces,
    clue: listed('solve-clue'),
    crib: listed('solve-crib'),
    no_self: input('solve-no-self').checked || undefined,
    homophonic: input('solve-homophonic').checked || undefined,
  };
}

/** Options stay set while they are folded away, so say that they are there. */
function countOptions() {
  const set = Object.values(options()).filter(Boolean).length;
  byId('solve-options').textContent = set ? `Options (${set} set)` : 'Options';
}

/** @returns {import('../main.js').View} */
export function solveView() {
  const status = new Status('solve-status');
  const text = textarea('solve-text');
  const result = byId('solve-answer');
  const best = byId('solve-best');
  const showReading = reading(pin);
  const showKey = keyTable(pin, unpin);
  /** @type {Answer | null} */
  let answer = null;
  let pins = load().pins;

  /** @param {Key} changed */
  function setPins(changed) {
    pins = changed;
    save((work) => (work.pins = pins));
    const chips = Object.entries(pins).map(([symbol, letter]) =>
      button(`${symbol} = ${letter} ×`, () => unpin([symbol]), { 'aria-label': `Unpin ${symbol} = ${letter}` }));
    fill(byId('solve-pins'), chips.length ? ['Pinned:', ...chips, button('Unpin all', () => unpin(Object.keys(pins)))] : []);
  }

  /** A letter belongs to one symbol, so a new pin takes it from an older one. @param {Key} added */
  function pin(added) {
    const taken = answer?.solution.homophonic ? [] : Object.values(added);
    setPins({ ...Object.fromEntries(Object.entries(pins).filter(([, letter]) => !taken.includes(letter))), ...added });
    run();
  }

  /** @param {string[]} symbols */
  function unpin(symbols) {
    if (byId('solve-pins').contains(document.activeElement)) byId('solve-copy').focus();
    setPins(Object.fromEntries(Object.entries(pins).filter(([symbol]) => !symbols.includes(symbol))));
    run();
  }

  /** @param {Progress} progress */
  function showProgress(progress) {
    status.say(`Trying ${progress.trying}…`);
    if (!progress.best || answer) return;
    best.textContent = `Best so far: ${progress.best.slice(0, 400)}`;
    best.hidden = false;
  }

  async function run() {
    const chosen = options();
    const body = { ...chosen, text: text.value, top: READINGS, clue: [...(chosen.clue ?? []), ...asClues(pins)] };
    best.hidden = true;
    result.ariaBusy = 'true';
    const found = await status.run('Solving…', (signal) => follow('solve/stream', body, signal, showProgress));
    result.ariaBusy = String(status.busy);
    if (!found) return;
    answer = found;
    best.hidden = true;
    result.hidden = false;
    showReading(answer, pins);
    showKey(answer, pins);
    showFacts(answer.solution);
    announce(`Confidence ${percent(answer.solution.confidence)}. ${answer.solution.plaintext.slice(0, 200)}`);
  }

  text.addEventListener('input', () => {
    status.clear();
    setPins({});
    answer = null;
    result.hidden = best.hidden = true;
  });
  offerExamples('solve-examples', CRYPTOGRAMS, (example) => {
    /** @type {HTMLFormElement} */ (byId('solve-form')).reset();
    for (const field of byId('solve-form').querySelectorAll('input, select')) field.dispatchEvent(new Event('input'));
    setField(text, example.text);
    run();
  });
  byId('solve-form').addEventListener('input', countOptions);
  copyOnClick(byId('solve-copy'), () => answer?.solution.plaintext ?? '');
  copyOnClick(byId('solve-copy-key'), () => asClues(answer?.solution.key ?? {}).join(' '));
  countOptions();
  setPins(pins);
  return { status, run };
}
