// When Solve takes a text for another puzzle. This needs no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isSamePuzzle } from '../../crates/kicker/web/js/solve/sameness.js';
import { CIPHER, HEADER, LONG_PLAIN, OTHER_PLAIN, PLAIN, encipher, vigenere } from './texts.js';

const binary = (text) => [...text].map((letter) => letter.charCodeAt(0).toString(2).padStart(8, '0')).join('');
const slipped = (text, ...places) => [...text].map((letter, at) => (places.includes(at) ? '#' : letter)).join('');

test('a text that is added to, cut down, laid out anew or corrected is the same puzzle', () => {
  const long = encipher(LONG_PLAIN);
  for (const [before, after] of [
    [CIPHER, `${CIPHER}\n`],
    [CIPHER, CIPHER.toLowerCase().replaceAll(' ', '\n')],
    [CIPHER, `${HEADER}${CIPHER} ${encipher(OTHER_PLAIN)}`],
    [HEADER + CIPHER, CIPHER],
    [CIPHER, slipped(CIPHER, 1, 40, 85)],
    [long, slipped(long, 10, 500, 900, 1500, 2000, 3000, 4000)],
    ['W', 'Wk'],
    ['Wkh', 'Wk'],
  ]) assert.ok(isSamePuzzle(before, after), after);
});

test('another ciphertext is another puzzle, whatever is printed with it', () => {
  for (const [first, second] of [
    [CIPHER, encipher(OTHER_PLAIN)],
    [CIPHER, vigenere(PLAIN, 'D')],
    [CIPHER, 'Wkh nhb lv xqghu wkh pdw.'],
    [binary(PLAIN), binary(OTHER_PLAIN)],
  ]) {
    for (const print of [(text) => text, (text) => HEADER + text, (text, day) => `May ${day}\n${HEADER}${text}\n${HEADER}${day}`]) {
      assert.ok(!isSamePuzzle(print(first, 1), print(second, 2)), print(second, 2));
      assert.ok(!isSamePuzzle(print(second, 1), print(first, 2)), print(first, 2));
    }
  }
  assert.ok(!isSamePuzzle(CIPHER, ' ') && !isSamePuzzle('', CIPHER));
});
