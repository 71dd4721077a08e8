// Make: papers, their warnings, and what reaches the printer.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PLAIN } from './texts.js';
import { clipboard, dropFile, press, shows, submit, workbench } from './workbench.js';

const test = workbench('make');
const PROVERB = 'Lost time is never found again.';
/** Porta's key is always given, so it needs no search. The second row has so many readings that its check is long. */
const QUICK_THEN_SLOW = `text,cipher\n${PROVERB},porta\nJinxed wizards pluck ivy,Patristocrat\n${PLAIN},porta`;

const worksheet = (page) => page.frameLocator('iframe').locator('body');
const outcomes = (page) => page.locator('#make-outcomes > li');
const question = (page, number) => page.getByRole('group', { name: `Question ${number}`, exact: true });

async function saved(page, name) {
  const download = page.waitForEvent('download');
  await press(page, name);
  return readFileSync(await (await download).path(), 'utf8');
}

/** The text that is laid out when the browser prints, whether for Ctrl+P, its menu or the Print button. */
async function printed(page) {
  await page.emulateMedia({ media: 'print' });
  const text = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    const sheet = document.getElementById('make-printed').shadowRoot;
    const all = document.body.innerText + (sheet.querySelector('body')?.innerText ?? sheet.textContent);
    dispatchEvent(new Event('afterprint'));
    return all.trim();
  });
  await page.emulateMedia({ media: 'screen' });
  return text;
}

test('a worksheet is printed and saved alone, with the title and the answer key as they stand', async (page) => {
  await page.locator('#make-scheme').selectOption('K2');
  await page.getByLabel('Keyword', { exact: true }).fill('lantern');
  await submit(page, 'make', `${PLAIN}\n${PROVERB}`);
  await shows(page, '#make-summary', '2 puzzles');
  await worksheet(page).getByText(PROVERB).waitFor();
  assert.ok(await worksheet(page).evaluate(() => document.styleSheets[0].cssRules.length));
  assert.match(await saved(page, 'Save as HTML'), /^<!doctype html>.*Keyword lantern.*Lost time is never found again/is);

  await page.evaluate(() => void (window.print = () => (window.prints = (window.prints ?? 0) + 1)));
  await page.getByLabel('Title').pressSequentially('Friday');
  await press(page, 'Print');
  assert.equal(await page.evaluate(() => window.prints), 1, 'the first click counts');
  assert.match(await printed(page), /^Friday\s.*Answers.*Lost time/s);

  await page.getByLabel('Answer key').uncheck();
  for (const copy of [await printed(page), await saved(page, 'Save as HTML'), await worksheet(page).innerText()]) {
    assert.match(copy, /Friday.*Puzzle 2/s);
    assert.doesNotMatch(copy, /lost time|keeper|lantern|Paste quotations/i);
  }
});

test('an edit of the text or an option drops the sheet, and a bad number is named', async (page) => {
  await page.locator('#make-cipher').selectOption('porta');
  await page.locator('#make-text').focus();
  await page.locator('#make-cipher [value=base64]').waitFor({ state: 'detached' });
  await page.locator('#make-key').fill('STORM');
  for (const edit of [
    () => page.locator('#make-text').press('x'),
    () => page.getByLabel('Seed').fill('4'),
    () => page.getByLabel('Groups of five').check(),
  ]) {
    await submit(page, 'make', PROVERB);
    await shows(page, '#make-outcomes', 'Key: STORM');
    await edit();
    assert.ok(await page.locator('#make-result').isHidden());
    assert.equal(await printed(page), 'There is no worksheet to print. Choose Preview first.');
  }
  for (const [field, typed, message] of [
    ['Seconds allowed', '-5', 'Seconds allowed cannot be -5. Give a number from 0.001 to 600.'],
    ['Seed', '-1', 'Seed cannot be -1. Give a whole number from 0 to 999,999,999.'],
    ['Seed', '1.5', 'Seed cannot be 1.5.'],
    ['Seed', '1e', 'Seed is not a number.'],
  ]) {
    await page.getByLabel(field).clear();
    await page.keyboard.type(typed);
    await press(page, 'Preview');
    await shows(page, '#make-status .error', message);
  }
  await page.reload();
  await page.locator('#make-view').waitFor();
  assert.equal(await page.locator('#make-cipher').inputValue(), 'porta');
});

test('a spreadsheet opens as a paper, whose bad rows are shown and mended on the page', async (page) => {
  await dropFile(page, Buffer.from(`Quote;Author;Cipher;Points;Notes\r\n${PROVERB};Franklin;Porta;150;easy\r\nWell begun, half done.;;lorenz;;\r\n`));
  await shows(page, '#make-trouble', 'The sheet lacks number 2.');
  await shows(page, '#make-notes', 'The column "Notes" is passed over');
  assert.match(await outcomes(page).nth(0).innerText(), /^1\. Porta.*150 points/s);
  assert.match(await outcomes(page).nth(1).innerText(), /^2\. Not made \(row 3\).*Well begun.*no cipher called "lorenz"/s);

  await press(page, 'Edit');
  await question(page, 2).getByText('no cipher called').waitFor();
  await question(page, 2).getByLabel('Cipher').selectOption('hill');
  assert.ok(await page.locator('#make-result').isHidden());
  for (const [field, value] of Object.entries({ Key: 'HILL', Author: 'A. "Nonny" Mouse', Points: '50' })) {
    await question(page, 2).getByRole('textbox', { name: field }).fill(value);
  }
  await press(page, 'Add a question');
  await question(page, 3).getByLabel('Quotation').fill('Brevity.');
  await question(page, 3).getByRole('button', { name: 'Move up' }).click();
  assert.equal(await question(page, 2).getByLabel('Quotation').inputValue(), 'Brevity.');
  await question(page, 2).getByRole('button', { name: 'Remove' }).click();
  await press(page, 'Preview');
  await shows(page, '#make-summary', '2 questions, worth 200 points');
  await worksheet(page).getByText('from A. "Nonny" Mouse, which is in English and uses the Hill cipher').waitFor();
  assert.equal(await saved(page, 'Save as CSV'),
    `\ufefftext,author,cipher,key,lang,points\n${PROVERB},Franklin,porta,,,150\n"Well begun, half done.","A. ""Nonny"" Mouse",hill,HILL,,50\n`);
});

test('new quotations get a new seed, which makes their sheet again', async (page) => {
  const seed = page.getByLabel('Seed');
  const made = async (text) => {
    await submit(page, 'make', text);
    await worksheet(page).getByText(`The seed ${await seed.inputValue()} makes`).waitFor();
    return { seed: await seed.inputValue(), sheet: await worksheet(page).innerText() };
  };
  const first = await made(PLAIN);
  await page.reload();
  await page.locator('#make-view').waitFor();
  assert.equal(await seed.inputValue(), first.seed);
  const next = await made(`${PLAIN} ${PROVERB}`);
  assert.notEqual(next.seed, first.seed);
  await seed.fill(first.seed);
  assert.deepEqual(await made(PLAIN), first);
  await press(page, 'New keys');
  assert.notEqual(await seed.inputValue(), first.seed);
});

test('a double click moves or removes one question', async (page) => {
  await page.locator('#make-text').fill('One.\nTwo.\nThree.\nFour.');
  await page.getByText('Set each question').click();
  const texts = async () => (await page.locator('#make-text').inputValue()).match(/\w+\./g).join(' ');
  await question(page, 3).getByRole('button', { name: 'Move up' }).dblclick();
  assert.equal(await texts(), 'One. Three. Two. Four.');
  await question(page, 2).getByRole('button', { name: 'Remove' }).dblclick();
  assert.equal(await texts(), 'One. Two. Four.');
});

test('a pasted table is a paper whatever its header’s language, or else its text column is asked for', async (page) => {
  await submit(page, 'make', 'Texto;Autor;Cifrado\nQuien mucho abarca poco aprieta, y el año es largo.;Anónimo;porta');
  await shows(page, '#make-summary', '1 question');
  await shows(page, '#make-outcomes', 'does not read as English');
  assert.doesNotMatch(await worksheet(page).innerText(), /English/);
  await submit(page, 'make', `Saying\tWho\n${PROVERB}\tFranklin`);
  await shows(page, '#make-status .error', 'hich column is the text?');
});

test('a question has a language of its own, and its link opens it by hand without the answer', async (page) => {
  await page.locator('#make-text').fill('Quien mucho abarca poco aprieta, y el año es largo.');
  await page.getByText('Set each question').click();
  await question(page, 1).getByLabel('Language').selectOption('es');
  await question(page, 1).getByLabel('Cipher').selectOption('caesar');
  await question(page, 1).getByRole('textbox', { name: 'Key' }).fill('1');
  await press(page, 'Preview');
  await press(page, 'Copy the link');
  const link = await clipboard(page);
  const { text, lang } = Object.fromEntries(new URLSearchParams(link.split('#hand?')[1]));
  assert.deepEqual({ text, lang }, { text: 'RVJFÑ NVDIP BCBSDB QPDP BQSJFUB, Z FM BOP FT MBSHP.', lang: 'es' });
  await press(page, 'Copy with the question');
  assert.equal((await clipboard(page)).replace(link, 'LINK').replace(/Caesar.*/, 'Caesar'), 'Decipher this text, which is in Spanish and uses the Caesar\nLINK');
  await page.goto(link);
  await shows(page, '#hand-cells', 'Ñ');
  assert.equal(await page.locator('#hand-lang').inputValue(), 'es');
});

test('clues that give everything away get a warning, and a bad line does not stop the others', async (page) => {
  await submit(page, 'make', '\n1066\nVeni, vidi, vici.');
  await shows(page, '#make-trouble', 'The sheet lacks number 1. See the warnings on number 2.');
  assert.match(await outcomes(page).nth(0).innerText(), /line 2.*no letters to encipher/s);
  assert.match(await outcomes(page).nth(1).innerText(), /The clues give every letter away/);
});

test('a long paper shows its count within reach, and keeps what is finished at Cancel or when time runs out', async (page) => {
  await page.setViewportSize({ width: 375, height: 600 });
  await submit(page, 'make', QUICK_THEN_SLOW);
  await shows(page, '#make-status', 'puzzle 2 of 3');
  const { y, height } = await page.getByRole('button', { name: 'Cancel' }).boundingBox();
  assert.ok(y >= 0 && y + height <= 600, `Cancel is at ${y}`);
  await press(page, 'Cancel');
  await shows(page, '#make-trouble', 'Stopped after 1 of 3.');
  assert.ok((await page.locator('#make-trouble').boundingBox()).y < 600, 'the outcome comes into view');
  await worksheet(page).getByText(PROVERB).waitFor();

  await page.getByLabel('Seconds allowed').fill('1');
  await press(page, 'Preview');
  await shows(page, '#make-trouble', 'The sheet lacks number 3. See the warnings on number 2.');
  assert.match(await outcomes(page).nth(1).innerText(), /Time ran out during the check, so the puzzle may have a second reading/);
  await worksheet(page).getByText(PROVERB).waitFor();
});
