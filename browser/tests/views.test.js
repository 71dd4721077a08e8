// Analyse and Contest, and what holds for every view.

import assert from 'node:assert/strict';
import { CIPHER, MARKUP, PLAIN, vigenere } from './texts.js';
import { clipboard, go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const worksheet = (page) => page.frameLocator('iframe').locator('body');

test('Analyse sets the frequencies beside the language’s, with pairs and repeated words', async (page) => {
  await page.locator('#solve-text').fill(`${CIPHER} ATTHTK`);
  await press(page, 'Analyse it');
  const firstRow = (name) => page.getByRole('table', { name }).locator('tbody tr').first().innerText();
  assert.match(await firstRow('This text'), new RegExp(`^T\\s+${PLAIN.match(/e/g).length + 3}\\s`));
  assert.match(await firstRow('English'), /^e\s+12\.\d%/);
  assert.match(await firstRow('Pairs'), /^[A-Z]{2}\s+\d/);
  assert.match(await firstRow('Repeated words'), /^ATTHTK\s+2/);
  assert.ok((await page.locator('.bar').first().boundingBox()).width > 50);
  await page.getByLabel('Compare with').selectOption('es');
  await shows(page, 'caption', 'Spanish');
  await page.locator('#analyse-text').press('x');
  assert.equal(await page.locator('#analyse-report').innerText(), '', 'an edit drops the old counts');
});

test('Analyse draws the likely ciphers and the periods, under any codes, and gives no plaintext', async (page) => {
  await go(page, 'Analyse');
  await submit(page, 'analyse', btoa(vigenere(`${PLAIN} `.repeat(5), 'HARBOUR')));
  const first = await page.getByRole('table', { name: 'Likely ciphers' }).locator('tbody tr').first().innerText();
  assert.match(first, /^Vigenère inside Base64\s.*%\s+\S/s);
  await shows(page, '#analyse-report', 'Likely length of a repeating key: 7.');
  await shows(page, '#analyse-report h3', 'This looks like Vigenère inside Base64.');

  const [track, bar] = await Promise.all(['.track', '.track .bar'].map((part) => page.locator(`.suspects ${part}`).first().boundingBox()));
  assert.ok(Math.abs((100 * bar.width) / track.width - Number(first.match(/(\d+)%/)[1])) < 2, 'a bar is as long as its chance');
  const chart = page.getByRole('img', { name: /periods 1 to 30.*key: 7/ });
  const heights = await chart.locator('.column').evaluateAll((columns) => columns.map((column) => column.offsetHeight));
  assert.ok(heights[6] > 1.3 * Math.max(...heights.slice(0, 6)), String(heights));
  assert.deepEqual(await chart.locator('.likely').allInnerTexts(), ['7']);
  await page.getByText('The periods as a table').click();
  await page.getByRole('row', { name: /^7 0\.\d{4} Yes$/ }).waitFor();
  assert.doesNotMatch(await page.locator('#analyse-report').textContent(), /keeper|lighthouse|harbour/i);
});

test('Contest answers and explains all three problems', async (page) => {
  await go(page, 'Contest');
  for (const [name, output] of [
    ['Crypt Kicker', 'the ferry leaves at six\n*** ****\n'],
    ['Crypt Kicker II', 'the ferry leaves at six\nthe quick brown fox jumps over the lazy dog\nbring the blue lantern\n'],
    ['Jolly Jumpers', 'Jolly\nNot jolly\n'],
  ]) {
    await press(page, name);
    await page.locator('#contest-rows .why').first().waitFor();
    assert.equal(await page.locator('#contest-output').textContent(), output);
  }
  await press(page, 'Copy the output');
  assert.equal(await clipboard(page), 'Jolly\nNot jolly\n');
});

test('Contest shows the key of a decoded line, and drops its output at an edit', async (page) => {
  await go(page, 'Contest');
  await submit(page, 'contest', '1\ngood\nxqqf\nabc\n');
  await shows(page, '#contest-rows', '***');
  assert.deepEqual(await page.locator('#contest-rows .pairs').allInnerTexts(), ['Key, cipher to plain: F=d Q=o X=g']);
  await page.locator('#contest-text').press('x');
  assert.ok(await page.getByRole('button', { name: 'Copy the output' }).isHidden());
  await press(page, 'Crypt Kicker II');
  await shows(page, '#contest-rows .pairs', 'A=i B=u C=g');
  await page.locator('#contest-problem').selectOption('jolly');
  assert.ok(await page.locator('#contest-result').isHidden());
});

test('Contest says which problem an input looks like', async (page) => {
  await go(page, 'Contest');
  await submit(page, 'contest', '4 1 4 2 3\n5 1 4 2 -1 6\n');
  await shows(page, '#contest-status .error', 'looks like an input of Jolly Jumpers');
});

test('markup stays text in every view', async (page) => {
  await submit(page, 'solve', `${CIPHER} ${MARKUP}`);
  await shows(page, '#solve-reading', /<\w{6}>/);
  await press(page, 'Try it by hand');
  await shows(page, '#hand-cells', '<SCRIPT>');
  await go(page, 'Analyse');
  await submit(page, 'analyse', MARKUP);
  await shows(page, '#analyse-report', 'SCRIPT');
  await go(page, 'Contest');
  await page.locator('#contest-problem').selectOption('pangram');
  await submit(page, 'contest', `1\n\nthe quick brown fox jumps over the lazy dog\n${MARKUP}\n`);
  await shows(page, '#contest-output', MARKUP);
  await shows(page, '#contest-rows', MARKUP);
  await go(page, 'Make');
  await page.getByLabel('Title').fill(MARKUP);
  await submit(page, 'make', `${PLAIN} ${MARKUP}`);
  await worksheet(page).getByRole('heading', { name: MARKUP }).first().waitFor();
  assert.equal(await worksheet(page).locator('script, img').count(), 0);
  assert.equal(await page.locator('main script, main img').count(), 0);
});

test('every view fits a phone, and every control has a name', async (page) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const [view, example, result] of [
    ['Solve', 'Groups of five', '#solve-answer'],
    ['By hand', 'Capture the flag', '#hand-work'],
    ['Analyse', 'Newspaper', '.chart'],
    ['Make', 'A mixed paper', 'iframe'],
    ['Contest', 'Crypt Kicker II', '#contest-result'],
  ]) {
    await go(page, view);
    await press(page, example);
    await page.locator(result).waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|textbox|combobox|checkbox|spinbutton)(:|$)/m);
  }
});
