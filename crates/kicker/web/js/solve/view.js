// The Solve view: the search, and what it is run again with.

import { follow } from '../api.js';
import { showChain } from '../chain.js';
import { isMachine, isSubstitution } from '../ciphers.js';
import { copyOnClick } from '../clipboard.js';
import { announce, byId, textarea } from '../dom.js';
import { CIPHERTEXTS, offerExamples } from '../examples.js';
import { setField } from '../fields.js';
import { linkTo } from '../links.js';
import { pictureCard } from '../picture/card.js';
import { replacing } from '../replaced.js';
import { Status } from '../status.js';
import { showAlternatives } from './alternatives.js';
import { bestSoFar } from './best.js';
import { howFar } from './extent.js';
import { showFacts, summary } from './facts.js';
import { keyTable, writtenKey } from './key.js';
import { clearOptions, options, watchOptions } from './options.js';
import { asClues, joined, savePins, savedPins, showPins, without } from './pins.js';
import { reading } from './reading.js';
import { isSamePuzzle } from './sameness.js';

/** @import {Answer, Key, Progress, Step} from '../types.js' */

/** Enough readings for each doubtful word to have some of its own. */
const READINGS = 20;
/** Each reading is as long as the text, and a long text leaves little in doubt. */
const READINGS_OF_LONG_TEXT = 3;
const LONG_TEXT = 30_000;

/** Pins are letters of a substitution, so they rest while another cipher is fixed. */
const takesPins = () => options().cipher?.some((name) => isSubstitution({ name })) ?? true;

/** Only a machine's search keeps its place. Any other would start afresh. */
const seeksMachine = () => options().cipher?.some(isMachine) ?? false;

/** The keyword's two alphabets are a figure of the step that they key. @param {Answer} answer */
function chainOf({ chain, rows, solution }) {
  const keyed = solution.steps.findIndex(isSubstitution);
  if (!rows || keyed < 0) return chain;
  const figure = { title: 'Plain above, cipher below', head: [...rows.plain], rows: [[...rows.cipher]], shortened: false };
  return chain.with(keyed, { ...chain[keyed], figures: [...chain[keyed].figures, figure] });
}

/**
 * @param {(use: import('../convert/view.js').Use) => void} useKey
 * @returns {import('../main.js').View}
 */
export function solveView(useKey) {
  const status = new Status('solve-status');
  const form = byId('solve-form');
  const text = textarea('solve-text');
  const best = bestSoFar();
  const keepOptions = watchOptions();
  const showReading = reading(pin);
  const showKey = keyTable(pin, unpin);
  const picture = pictureCard(status, () => options().lang, solvePicture);
  /** @type {Answer | null} */
  let answer = null;
  /** The pins that the answer obeys, and those that the search under way was given. */
  let { pins } = savedPins();
  let wanted = pins;
  /** The last text that was solved, and the steps around its substitution. */
  let solved = { text: '', inside: /** @type {Step[]} */ ([]) };

  const stepsAround = () => (isSamePuzzle(solved.text, text.value) ? solved : savedPins()).inside;

  /** @param {Key} added */
  function pin(added) {
    search({ pinning: joined(wanted, added, answer?.solution.homophonic ?? false) });
  }

  /** @param {string[]} symbols */
  function unpin(symbols) {
    // With no answer to keep in step with, a pin that is in the way must be able to go at once.
    if (!answer) savePins({ ...savedPins(), pins: (pins = without(pins, symbols)) });
    search({ pinning: without(wanted, symbols) });
  }

  /**
   * @param {string} transcription
   * @param {string[]} symbols Those whose pins still hold.
   */
  function solvePicture(transcription, symbols) {
    const kept = without(pins, Object.keys(pins).filter((symbol) => !symbols.includes(symbol)));
    if (symbols.length) setField(text, transcription);
    else replacing('solve', () => setField(text, transcription));
    savePins({ pins: (pins = kept), inside: [] });
    search({});
  }

  /** @param {Answer | null} shown */
  function show(shown) {
    answer = shown;
    byId('solve-answer').hidden = byId('solve-more').hidden = !shown;
    showPins(takesPins() ? pins : {}, unpin);
    picture.show(shown?.solution ?? null);
    if (!shown) return;
    const { solution } = shown;
    showReading(shown, pins);
    showKey(shown, pins);
    showFacts(solution);
    showAlternatives(solution, pin);
    byId('solve-on').hidden = !solution.resume || solution.convincing || !seeksMachine();
    byId('solve-deep').hidden = !shown.offers_deep;
    // A short garbled message may not convince, though its key is right.
    byId('solve-steps').hidden = !solution.steps.length || !(solution.convincing || seeksMachine());
    byId('solve-steps-title').textContent = solution.convincing ? 'How it was enciphered' : 'The key of this guess';
    showChain(byId('solve-chain'), solution.plaintext, solution.steps, chainOf(shown));
  }

  /** @param {Progress} progress */
  function showProgress(progress) {
    status.say(`Trying ${progress.trying}…${howFar(progress.extent)}`);
    if (progress.whole && !answer) best.show(progress.whole);
  }

  /** @param {{pinning?: Key, extra?: {deep?: boolean, thorough?: boolean, resume?: object}, reveal?: boolean}} how */
  async function search({ pinning = pins, extra = {}, reveal = false }) {
    wanted = pinning;
    keepOptions();
    const chosen = options();
    const clue = [...(chosen.clue ?? []), ...(takesPins() ? asClues(pinning) : [])];
    // What is said of symbols rules out every cipher but a substitution, so the steps around that must be given.
    const speaksOfSymbols = takesPins() && (clue.length > 0 || chosen.no_self || chosen.homophonic);
    const inside = speaksOfSymbols ? stepsAround() : [];
    const top = text.value.length > LONG_TEXT ? READINGS_OF_LONG_TEXT : READINGS;
    const body = { ...chosen, ...extra, text: text.value, clue, inside, top, sureness: picture.sureness() };
    best.clear();
    if (!answer) show(null);
    byId('solve-answer').ariaBusy = 'true';
    /** @type {Answer | null} */
    const found = await status.run(extra.deep ? 'Reading deeply…' : 'Solving…', (signal) => follow('solve/stream', body, signal, showProgress));
    if (status.busy) return;
    byId('solve-answer').ariaBusy = 'false';
    if (found && takesPins()) {
      solved = { text: text.value, inside: found.inside };
      savePins({ pins: (pins = pinning), inside });
    }
    wanted = pins;
    if (!found) {
      if (answer) showKey(answer, pins);
      return;
    }
    best.clear();
    show(found);
    // A named cipher has had all the time already.
    byId('solve-harder').hidden = found.solution.convincing || Boolean(extra.thorough ?? chosen.cipher);
    // Each stretch is shown as it ends, so that Cancel loses only the last.
    if (extra.resume && !byId('solve-on').hidden) return searchOn();
    announce(summary(found.solution));
    if (reveal) byId('solve-top').scrollIntoView({ block: 'nearest' });
  }

  function searchOn() {
    search({ extra: { resume: answer?.solution.resume } });
  }

  const run = () => search({ reveal: true });
  const language = () => (answer?.solution.convincing ? answer.solution.language : options().lang);

  status.watch(form, (event) => {
    if (event.target === text) pins = savedPins().pins;
    wanted = pins;
    best.clear();
    show(null);
  });
  form.addEventListener('change', ({ target }) => {
    const isChoice = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === 'checkbox');
    if (isChoice && text.value.trim()) search({});
  });
  offerExamples('solve-examples', CIPHERTEXTS, (example) => {
    setField(text, example.text);
    clearOptions();
    run();
  });
  byId('solve-deep').querySelector('button')?.addEventListener('click', () => {
    byId('solve-copy').focus();
    search({ extra: { deep: true } });
  });
  byId('solve-harder').querySelector('button')?.addEventListener('click', () => {
    byId('solve-copy').focus();
    search({ extra: { thorough: true } });
  });
  byId('solve-on').querySelector('button')?.addEventListener('click', () => {
    byId('solve-copy').focus();
    searchOn();
  });
  byId('solve-reuse').addEventListener('click', () => answer && useKey({ steps: answer.solution.steps, lang: answer.solution.language }));
  copyOnClick(byId('solve-copy'), () => answer?.solution.plaintext ?? null);
  copyOnClick(byId('solve-copy-key'), () => answer && writtenKey(answer.solution.key));
  copyOnClick(byId('solve-link'), () => {
    if (text.value.trim()) return linkTo('hand', { text: text.value, lang: language() });
    text.form?.requestSubmit();
    return null;
  });
  show(null);
  return { status, run, language, openPicture: picture.open };
}
