import assert from 'node:assert/strict';
import { CIPHER, LONG_PLAIN, PLAIN, encipher, vigenere } from './texts.js';
import { clipboard, dropFile, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const answer = (page, text) => shows(page, '#solve-reading', new RegExp(text, 'i'));

test('a pasted cryptogram is solved, and its answer and key can be copied', async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), CIPHER);
  await page.locator('#solve-text').press('ControlOrMeta+V');
  await answer(page, PLAIN);
  await shows(page, '#solve-facts', /Confidence.*%.*English/);
  await press(page, 'Copy the answer');
  assert.equal((await clipboard(page)).toLowerCase(), PLAIN);
  await press(page, 'Copy the key');
  assert.match(await clipboard(page), /^A=k C=v D=m /);
});

test('a Vigenère is named with its key, and has no letters to pin', async (page) => {
  await submit(page, 'solve', vigenere(PLAIN, 'LEMON'));
  await answer(page, PLAIN);
  await shows(page, '#solve-facts', /Cipher\s*Vigenère, key LEMON/);
  await press(page, 'Copy the Vigenère key');
  assert.equal(await clipboard(page), 'LEMON');
  assert.equal(await page.locator('#solve-key-card, #solve-legend, #solve-reading button').filter({ visible: true }).count(), 0);
  await submit(page, 'solve', CIPHER);
  await page.getByLabel('Plain letter for W').waitFor();
});

test('layers are named in the order of enciphering, and what they hid stays text', async (page) => {
  const plain = `${PLAIN} <img src=x>`;
  await submit(page, 'solve', btoa(Buffer.from(plain).toString('hex')));
  await answer(page, plain);
  await shows(page, '#solve-facts', /step 1\s*Hex.*step 2\s*Base64/);
  assert.ok(await page.locator('#solve-key-card').isHidden());
});

test('neither a plain text nor a standard code has letters to pin', async (page) => {
  await submit(page, 'solve', PLAIN);
  await shows(page, '#solve-notes', 'already plain English');
  assert.ok(await page.locator('#solve-key-card').isHidden());
  await submit(page, 'solve', '.... . .-.. .-.. --- / .-- --- .-. .-.. -..');
  await answer(page, 'hello world');
  await shows(page, '#solve-facts', 'Morse');
  assert.ok(await page.locator('#solve-key-card').isHidden());
});

test('every example is solved', async (page) => {
  for (const [name, plain, fact] of [
    ['Newspaper', 'a truth universally acknowledged', 'English'],
    ['Groups of five', 'score and seven years ago', 'LIBERTY'],
    ['Capture the flag', 'gold{7H3_G0LD_BUG_1843}', 'English'],
    ['Numbers', 'eliminated the impossible', 'English'],
    ['Spanish', 'en un lugar de la mancha', 'Spanish'],
  ]) {
    await press(page, name);
    await answer(page, plain);
    await shows(page, '#solve-facts', fact);
  }
});

test('a doubtful word offers alternatives, and choosing one pins it', async (page) => {
  await press(page, 'Short and doubtful');
  await page.locator('#solve-reading button:has(mark)').first().press('Enter');
  const second = page.locator('#solve-choices button').nth(1);
  const [word] = (await second.textContent()).split(' ');
  await second.press('Enter');
  await answer(page, `^${word} `);
  await shows(page, '#solve-pins', `G = ${word[2]}`);
});

test('a letter typed in the key is pinned until it is unpinned, even over a reload', async (page) => {
  await submit(page, 'solve', CIPHER);
  await page.getByLabel('Plain letter for W').press('g');
  await answer(page, ' gefore ');
  assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'Plain letter for W, pinned');
  await page.reload();
  await answer(page, ' gefore ');
  await press(page, 'Unpin all');
  await answer(page, PLAIN);
});

test('a number can be pinned', async (page) => {
  await press(page, 'Numbers');
  await page.getByLabel('Plain letter for 12,').press('t');
  await answer(page, '^t');
});

test('a long search shows progress and can be cancelled', async (page) => {
  let state = 1;
  const noise = Array.from({ length: 3000 }, () => String.fromCharCode(65 + ((state = (state * 48271) % 2147483647) % 26)));
  await submit(page, 'solve', noise.join(''));
  await shows(page, '#solve-status', 'Trying');
  const dropped = page.waitForEvent('requestfailed');
  await press(page, 'Cancel');
  await dropped;
  await shows(page, '#solve-status', 'Cancelled.');
  await submit(page, 'solve', CIPHER);
  await answer(page, PLAIN);
});

test('a bad clue is explained', async (page) => {
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('ZIT=to');
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-status [role=alert]', 'ZIT');
});

test('a dropped file is read in the encodings that people save', async (page) => {
  const text = `“${CIPHER}”`;
  const utf16 = Buffer.from(`\ufeff${text}\r\n`, 'utf16le');
  for (const bytes of [Buffer.from(`\ufeff${text}`), utf16, Buffer.from(utf16).swap16(), Buffer.from(`\x93${CIPHER}\x94`, 'latin1')]) {
    await page.locator('#solve-text').fill('');
    await dropFile(page, bytes);
    await answer(page, PLAIN);
    assert.equal((await page.locator('#solve-text').inputValue()).trim(), text);
  }
  await dropFile(page, [137, 80, 78, 71, 0, 0]);
  await shows(page, '#solve-status', 'Cannot read puzzle.txt: line 1: this is binary data');
});

test('a file in an older encoding is read as the command line reads it, and the guess is named', async (page) => {
  const text = 'вчера вечером мы долго гуляли по старому городу';
  const windows1251 = [...text].map((letter) => (letter === ' ' ? 32 : letter.charCodeAt(0) - 0x350));
  await dropFile(page, windows1251);
  await shows(page, '#encoding', 'read as windows-1251');
  assert.equal(await page.locator('#solve-text').inputValue(), text);
});

test('5,000 letters are solved', async (page) => {
  await submit(page, 'solve', encipher(LONG_PLAIN));
  await answer(page, PLAIN);
  assert.equal((await page.locator('#solve-reading').textContent()).toLowerCase(), LONG_PLAIN);
});
