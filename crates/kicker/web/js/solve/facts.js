// What is known about an answer: confidence, language and keyword.

import { copyOnClick } from '../clipboard.js';
import { byId, element, fill, fillList } from '../dom.js';
import { language } from '../languages.js';
import { percent, sentence } from '../wording.js';

/**
 * @param {string} name
 * @param {(Node | string)[]} value
 */
const fact = (name, ...value) => element('div', {}, element('dt', {}, name), element('dd', {}, ...value));

/** @param {import('../types.js').Keyword} keyword */
function keywordFacts(keyword) {
  const words = [keyword.word, keyword.second_word].filter(Boolean).join(', ');
  const copy = element('button', { type: 'button', 'aria-label': 'Copy the keyword' }, 'Copy');
  copyOnClick(copy, () => words);
  const facts = [fact(`Keyword (${keyword.scheme})`, words, copy)];
  if (keyword.other_words?.length) facts.push(fact('Same alphabet', keyword.other_words.join(', ')));
  if (keyword.continues) {
    facts.push(fact('Continues from', keyword.from_highest ? 'Its highest letter' : 'Its last new letter'));
  }
  return facts;
}

/** @param {import('../types.js').Solution} solution */
export function showFacts(solution) {
  const facts = [fact('Confidence', percent(solution.confidence)), fact('Language', language(solution.language).name)];
  if (solution.keyword) facts.push(...keywordFacts(solution.keyword));
  if (solution.shift !== null) facts.push(fact('Caesar shift', String(solution.shift)));
  if (solution.atbash) facts.push(fact('Cipher', 'Atbash'));
  if (solution.homophonic) facts.push(fact('Cipher', 'Homophonic'));
  fill(byId('solve-facts'), facts);

  const notes = solution.notes.map(sentence);
  if (!solution.complete) notes.unshift('Time ran out, so this is the best reading so far.');
  if (!solution.convincing) notes.unshift('No reading is convincing. Pin a letter, give a clue, or analyse the text.');
  fillList(byId('solve-notes'), notes);
}
