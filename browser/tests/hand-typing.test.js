// What a typist expects of the Letters board.

import assert from 'node:assert/strict';
import { CIPHER, PLAIN } from './texts.js';
import { press, shows, submit, workbench } from './workbench.js';

const test = workbench('hand');
const reading = async (page) => (await page.locator('#hand-reading').textContent()).replace('Your reading so far: ', '');

async function start(page) {
  await submit(page, 'hand', CIPHER);
  await page.locator('#hand-cursor:focus').waitFor();
}

async function afresh(page, typed) {
  await press(page, 'Clear');
  await page.keyboard.press('Home');
  await page.keyboard.insertText(typed);
  return reading(page);
}

test('Enter after a finished word goes to the next word and no further', async (page) => {
  await start(page);
  await page.keyboard.type('the\n');
  await shows(page, '#hand-place', 'A, blank. Letter 1 of 6');
  await page.keyboard.type('k\n');
  await shows(page, '#hand-place', 'G, blank. Letter 1 of 2');
  await page.keyboard.type('of\n\n');
  await shows(page, '#hand-place', 'V, blank. Letter 1 of 5');
  await afresh(page, '');
  await page.keyboard.type(PLAIN.replaceAll(' ', '\n'));
  assert.equal(await reading(page), PLAIN);
});

test('Undo after Backspace brings back the letter', async (page) => {
  await start(page);
  await page.keyboard.type('the');
  for (const [key, start] of [['Backspace', 'th_'], ['Backspace', 't__'], ['Control+Z', 'th_'], ['Control+Z', 'the'], ['Control+Z', 'th_']]) {
    await page.keyboard.press(key);
    assert.equal((await reading(page)).slice(0, 3), start, key);
  }
});

test('one slip in the whole text costs at most the letter that it fell on', async (page) => {
  await start(page);
  const slips = {
    wrong: (at) => PLAIN.slice(0, at) + 'xseq'.replace(PLAIN[at], '')[at % 3] + PLAIN.slice(at + 1),
    extra: (at) => `${PLAIN.slice(0, at)}r${PLAIN.slice(at)}`,
    missed: (at) => PLAIN.slice(0, at) + PLAIN.slice(at + 1),
  };
  const spoiled = [];
  for (const [name, slip] of Object.entries(slips)) {
    for (let at = 0; at < PLAIN.length - 1; at += 15) {
      const found = await afresh(page, slip(at));
      const lost = new Set([...PLAIN].filter((letter, place) => found[place] !== letter));
      // A letter that is typed three times has two witnesses against the slip.
      if (PLAIN.split(PLAIN[at]).length <= 3) lost.delete(PLAIN[at]);
      if (lost.size) spoiled.push(`${name}: ${slip(at)} gave ${found}`);
    }
  }
  assert.deepEqual(spoiled, []);
});

test('a slip is named, and typing only the missing letters still works', async (page) => {
  await start(page);
  assert.match(await afresh(page, 'the keew'), /^the keewe_/);
  assert.match(await afresh(page, 'the keeper of tj'), /^the keeper of the __/);
  await shows(page, '#hand-refusal', 'I is h already, so “j” was taken for a slip');
  const missing = [...PLAIN].filter((letter, at) => letter === ' ' || PLAIN.indexOf(letter) === at).join('');
  for (const typed of [missing, missing.replaceAll(' ', ''), PLAIN.replaceAll(' ', '')]) assert.equal(await afresh(page, typed), PLAIN, typed);
});
