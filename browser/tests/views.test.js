// Analyse, Make and Contest, and what holds for every view.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { CIPHER, MARKUP, PLAIN, vigenere } from './texts.js';
import { clipboard, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const worksheet = (page) => page.frameLocator('iframe').locator('body');

/** Waits for the view, since the one before may have a button of the same name. */
async function go(page, name) {
  const link = page.getByRole('link', { name });
  await link.press('Enter');
  await link.and(page.locator('[aria-current]')).waitFor();
}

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
});

test('Analyse ranks the likely ciphers, under any codes', async (page) => {
  await go(page, 'Analyse');
  await submit(page, 'analyse', btoa(vigenere(`${PLAIN} `.repeat(5), 'HARBOUR')));
  const first = await page.getByRole('table', { name: 'Likely ciphers' }).locator('tbody tr').first().innerText();
  assert.match(first, /^Vigenère inside Base64\s.*%\s+\S/);
  await shows(page, '#analyse-report', 'Likely length of a repeating key: 7.');
  await shows(page, '#analyse-report h3', 'This looks like Vigenère inside Base64.');
});

test('Make previews a styled worksheet, which can be printed and saved', async (page) => {
  await go(page, 'Make');
  await page.locator('#make-scheme').selectOption('K2');
  await page.getByLabel('Keyword', { exact: true }).fill('lantern');
  await submit(page, 'make', `${PLAIN}\nLost time is never found again.`);
  await shows(page, '#make-summary', '2 puzzles');
  await worksheet(page).getByText('Lost time is never found again.').waitFor();
  assert.ok(await worksheet(page).evaluate(() => document.styleSheets[0].cssRules.length));

  await worksheet(page).evaluate(() => void (window.print = () => (document.title = 'printed')));
  await press(page, 'Print');
  assert.equal(await worksheet(page).evaluate(() => document.title), 'printed');
  const download = page.waitForEvent('download');
  await press(page, 'Save as HTML');
  assert.match(readFileSync(await (await download).path(), 'utf8'), /lost time is never found again/i);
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

test('markup stays text in every view', async (page) => {
  await submit(page, 'solve', `${CIPHER} ${MARKUP}`);
  await shows(page, '#solve-reading', /<\w{6}>.*"><\w{3} /);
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
    ['Make', 'Three quotations', 'iframe'],
    ['Contest', 'Crypt Kicker II', '#contest-result'],
  ]) {
    await go(page, view);
    await press(page, example);
    await page.locator(result).waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|textbox|combobox|checkbox|spinbutton)(:|$)/m);
  }
});
