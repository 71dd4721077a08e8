// What is known about an answer: confidence, language, ciphers and keyword.

import { cipherTitle } from '../ciphers.js';
import { copyOnClick } from '../clipboard.js';
import { byId, element, fill, fillList } from '../dom.js';
import { language } from '../languages.js';
import { capitalised, percent, sentence } from '../wording.js';
import { hasKeyTable } from './key.js';

/** @import {Solution} from '../types.js' */

/** A longer key is a list of pairs, which the key's own table shows better. */
const LONGEST_KEY = 40;

/**
 * @param {string} name
 * @param {(Node | string)[]} value
 */
const fact = (name, ...value) => element('div', {}, element('dt', {}, name), element('dd', {}, ...value));

/**
 * @param {string} label
 * @param {string} text
 */
function copier(label, text) {
  const copy = element('button', { type: 'button', 'aria-label': label }, 'Copy');
  copyOnClick(copy, () => text);
  return copy;
}

/** @param {Solution} solution */
function stepFacts(solution) {
  return solution.steps.map(({ name, key }, at, steps) => {
    const title = cipherTitle(name);
    const showsKey = key && (key.length <= LONGEST_KEY || !hasKeyTable(solution));
    const keyed = showsKey ? [', key ', element('code', {}, key), copier(`Copy the ${title} key`, key)] : [];
    return fact(steps.length > 1 ? `Enciphering step ${at + 1}` : 'Cipher', capitalised(title), ...keyed);
  });
}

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

/** @param {Solution} solution */
export function showFacts(solution) {
  const facts = [fact('Confidence', percent(solution.confidence)), fact('Language', language(solution.language).name)];
  facts.push(...stepFacts(solution));
  if (solution.keyword) facts.push(...keywordFacts(solution.keyword));
  fill(byId('solve-facts'), facts);

  const notes = solution.notes.map(sentence);
  if (!solution.complete) notes.unshift('Time ran out, so this is the best reading so far.');
  const remedy = hasKeyTable(solution) ? 'Pin a letter, give a clue,' : 'Give words that it contains,';
  if (!solution.convincing) notes.unshift(`No reading is convincing. ${remedy} or analyse the text.`);
  fillList(byId('solve-notes'), notes);
}
