// The Contest view: the judge's output for three problems, with the reasons.

import { ask } from './api.js';
import { copyOnClick } from './clipboard.js';
import { announce, byId, element, fillList, select, textarea } from './dom.js';
import { CONTEST_INPUTS, offerExamples } from './examples.js';
import { setField } from './fields.js';
import { Status } from './status.js';
import { count, sentence } from './wording.js';

/** @import {ContestAnswer, ContestRow, Key} from './types.js' */

const ROWS_AT_ONCE = 200;
/** @type {Record<string, string>} */
const FORMATS = {
  exact: 'Paste the input: a count, that many dictionary words, then the enciphered lines.',
  pangram: 'Paste the input: a count, then the cases, each after a blank line.',
  jolly: 'Paste the input: on each line a count, then that many integers.',
};

/** @param {Key} key */
function keyPairs(key) {
  const pairs = Object.entries(key).map(([symbol, letter]) => `${symbol}=${letter}`);
  return pairs.length ? element('p', { class: 'pairs' }, element('span', {}, 'Key, cipher to plain: '), pairs.join(' ')) : '';
}

/** @param {ContestRow} row */
function explained({ input, answer, explanation, key }) {
  const line = (/** @type {string} */ style, /** @type {string} */ text) => element('p', { class: style }, text);
  return element('li', {}, line('input', input), line('answer', answer), explanation ? line('why', sentence(explanation)) : '', keyPairs(key));
}

/** @returns {import('./main.js').View} */
export function contestView() {
  const status = new Status('contest-status');
  const text = textarea('contest-text');
  const problem = select('contest-problem');
  const result = byId('contest-result');
  const output = byId('contest-output');
  /** @type {ContestRow[]} */
  let unshown = [];

  function showMore() {
    byId('contest-rows').append(...unshown.splice(0, ROWS_AT_ONCE).map(explained));
    byId('contest-more').hidden = !unshown.length;
  }

  function showFormat() {
    byId('contest-format').textContent = FORMATS[problem.value];
  }

  async function run() {
    result.hidden = true;
    /** @type {ContestAnswer | null} */
    const answer = await status.run('Working…', (signal) => ask('contest', { problem: problem.value, text: text.value }, signal));
    if (!answer) return;
    announce(`${count(answer.rows.length, 'answer')} below.`);
    output.textContent = answer.output;
    fillList(byId('contest-warnings'), answer.warnings.map(sentence));
    unshown = answer.rows;
    byId('contest-rows').replaceChildren();
    showMore();
    result.hidden = false;
    output.scrollIntoView({ block: 'nearest' });
  }

  status.watch(byId('contest-form'), () => (result.hidden = true));
  offerExamples('contest-examples', CONTEST_INPUTS, (example) => {
    setField(problem, example.problem ?? 'exact');
    setField(text, example.text);
    run();
  });
  problem.addEventListener('input', showFormat);
  byId('contest-more').addEventListener('click', showMore);
  copyOnClick(byId('contest-copy'), () => output.textContent ?? '');
  showFormat();
  return { status, run };
}
