// What is known about an answer: whether it reads, and its confidence, kind, language, ciphers and keyword.

import { describe } from '../ciphers.js';
import { copier } from '../clipboard.js';
import { button, byId, element, fill, fillList } from '../dom.js';
import { download } from '../download.js';
import { language } from '../languages.js';
import { capitalised, percent, sentence } from '../wording.js';
import { hasKeyTable } from './key.js';
import { options } from './options.js';

/** @import {Solution} from '../types.js' */

/** Characters of an answer that a screen reader is told unasked. */
const ANNOUNCED = 200;

/**
 * @param {string} name
 * @param {(Node | string)[]} value
 */
const fact = (name, ...value) => element('div', {}, element('dt', {}, name), element('dd', {}, ...value));

/** @param {import('../types.js').Keyword} keyword */
function keywordFacts(keyword) {
  const words = [keyword.word, keyword.second_word].filter(Boolean).join(', ');
  const facts = [fact(`Keyword (${keyword.scheme})`, words, copier('Copy the keyword', words))];
  if (keyword.other_words?.length) facts.push(fact('Same alphabet', keyword.other_words.join(', ')));
  if (keyword.continues) {
    facts.push(fact('Continues from', keyword.from_highest ? 'Its highest letter' : 'Its last new letter'));
  }
  return facts;
}

/** What kind of answer it is, with a way to keep one that is bytes. @param {Solution} solution */
function kindOf({ kind, file }) {
  if (!file) return [capitalised(kind)];
  const bytes = () => Uint8Array.from(atob(file.base64), (byte) => byte.charCodeAt(0));
  const save = () => download(`answer.${file.extension}`, 'application/octet-stream', bytes());
  return [capitalised(file.format ?? 'bytes'), button('Save the file', save, { class: 'small' })];
}

/** @param {Solution} solution */
function verdict({ convincing, steps }) {
  if (!convincing) return 'No reading is convincing';
  return steps.length ? 'Answer' : 'This is not enciphered';
}

/** What to try next, if the answer is not one to trust. @param {Solution} solution */
function advice(solution) {
  const cut = solution.complete ? '' : 'The search was cut short, so this is the best reading so far.';
  if (solution.convincing) return cut;
  const isNarrowed = Object.values(options()).some(Boolean);
  const remedy = isNarrowed ? 'Check the cipher, the language and the options that you set' : 'Choose the cipher or the language if you know it';
  const help = hasKeyTable(solution) ? 'correct a word' : 'give words that it contains under Options';
  return `${cut || 'This is only the best guess.'} ${remedy}, ${help}, or analyse it.`;
}

/** @param {Solution} solution */
export const summary = (solution) => `${verdict(solution)}. Confidence ${percent(solution.confidence)}. ${solution.plaintext.slice(0, ANNOUNCED)}`;

/** @param {Solution} solution */
export function showFacts(solution) {
  const { steps, convincing, confidence, keyword } = solution;
  byId('solve-verdict').textContent = verdict(solution);
  byId('solve-advice').textContent = advice(solution);
  byId('solve-readable').textContent = solution.readable ? 'It reads: ' + solution.readable : '';
  byId('solve-card').classList.toggle('unread', !convincing);
  fill(byId('solve-facts'), [
    fact('Confidence', percent(confidence)),
    fact('Kind', ...kindOf(solution)),
    ...(!['number', 'text'].includes(solution.kind) ? [fact(convincing ? 'Language' : 'Language of this guess', language(solution.language).name)] : []),
    fact(convincing ? 'Cipher' : 'Cipher of this guess', steps.length ? capitalised(describe(steps)) : 'None'),
    ...(keyword ? keywordFacts(keyword) : []),
  ]);
  fillList(byId('solve-notes'), solution.notes.map(sentence));
}
