// The Make view: quotations or a spreadsheet in, a worksheet out.

import { ask, follow } from './api.js';
import { announce, byId, fill, fillList, select, textarea } from './dom.js';
import { QUOTATIONS, offerExamples } from './examples.js';
import { setField } from './fields.js';
import { Editor } from './make/editor.js';
import { dropUnfitCiphers } from './make/menus.js';
import { readOptions, startOptions } from './make/options.js';
import { outcomeItems, summary, trouble } from './make/outcomes.js';
import { Seed } from './make/seed.js';
import { Worksheet } from './make/worksheet.js';
import { Status } from './status.js';
import { sentence } from './wording.js';

/** @import {Count, Questions, Sheet} from './make/types.js' */

const MIXED_PAPER = {
  name: 'A mixed paper',
  text: [
    'text,author,cipher,key,lang,points',
    '"I am not afraid of storms, for I am learning how to sail my ship.",Louisa May Alcott,K2 Aristocrat,,,250',
    'Lost time is never found again.,Benjamin Franklin,caesar,,,100',
    'Hope is the thing with feathers that perches in the soul.,Emily Dickinson,porta,STORM,,200',
    'Brevity is the soul of wit.,William Shakespeare,baconian,,,150',
  ].join('\n'),
};

/** @returns {import('./main.js').View} */
export function makeView() {
  const status = new Status('make-status');
  const text = textarea('make-text');
  const result = byId('make-result');
  const editor = new Editor();
  const seed = new Seed();
  const worksheet = new Worksheet();
  /** What is known so far of the paper that the form describes. @type {{questions?: Questions, sheet?: Sheet}} */
  let paper = {};

  function drop() {
    paper = {};
    result.hidden = true;
    worksheet.show(null);
  }

  /**
   * @param {Sheet} sheet
   * @param {Questions} questions
   */
  function show(sheet, questions) {
    worksheet.show(sheet.puzzles.length ? sheet.html : null);
    editor.mark(sheet.rows);
    byId('make-summary').textContent = summary(sheet);
    byId('make-trouble').textContent = trouble(sheet, questions);
    fillList(byId('make-notes'), questions.warnings.map(sentence));
    fill(byId('make-outcomes'), outcomeItems(sheet, questions, (number) => editor.open(number)));
    result.hidden = false;
    announce(`${summary(sheet)} ${trouble(sheet, questions)}`);
  }

  async function run() {
    seed.drawIfEmpty();
    drop();
    const mine = paper;
    await status.run('Reading the quotations…', async (signal) => {
      const options = readOptions();
      mine.questions = await ask('make/questions', { text: text.value }, signal);
      const source = { [mine.questions?.is_table ? 'table' : 'text']: text.value };
      mine.sheet = await follow('make/stream', { ...source, ...options }, signal, (/** @type {Count} */ { done, total, sheet }) => {
        status.say(`Making and checking puzzle ${done + 1} of ${total}…`);
        mine.sheet = sheet ?? mine.sheet;
      });
    });
    if (paper !== mine) return;
    // After Cancel or a failure, the puzzles that were finished are still good.
    if (mine.sheet && mine.questions) show(mine.sheet, mine.questions);
    byId(result.hidden ? 'make-status' : 'make-top').scrollIntoView({ block: 'nearest' });
  }

  startOptions();
  byId('make-form').addEventListener('focusin', dropUnfitCiphers, { once: true });
  status.watch(byId('make-source'), drop);
  offerExamples('make-examples', [...QUOTATIONS, MIXED_PAPER], (example) => {
    setField(text, example.text);
    setField(select('make-lang'), 'en');
    run();
  });
  byId('make-shuffle').addEventListener('click', () => {
    seed.clear();
    text.form?.requestSubmit();
  });
  return { status, run };
}
