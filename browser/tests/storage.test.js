import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as bareTest } from 'node:test';
import { chromium } from 'playwright-core';
import { CIPHER } from './texts.js';
import { launchOptions, press, serve, shows, submit, workbench } from './workbench.js';

const test = workbench('hand');
const NAME = 'kicker.workbench';
// Users have work in this format. Never edit the sample: add one for each new version.
const VERSION_1 = readFileSync(new URL('samples/version-1.json', import.meta.url), 'utf8');
const VERSION_2 = readFileSync(new URL('samples/version-2.json', import.meta.url), 'utf8');

const reads = (page, text) => shows(page, '#hand-reading', `so far: ${text}`);
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function reopenWith(page, value) {
  await page.evaluate((entry) => localStorage.setItem(...entry), [NAME, value]);
  await page.reload();
}

async function begin(page, text = CIPHER) {
  await submit(page, 'hand', text);
  await page.locator('#hand-cursor:focus').waitFor();
  await page.keyboard.type('the');
  await reads(page, 'the');
}

test('guesses, the cursor and undo survive a reload', async (page) => {
  await begin(page);
  await page.reload();
  await reads(page, 'the _ee_e_');
  await page.keyboard.type('k');
  await reads(page, 'the kee_e_');
  await press(page, 'Undo');
  await press(page, 'Undo');
  await reads(page, 'th_ ______');
});

bareTest('work survives a restart of the browser and the server', async () => {
  const profile = mkdtempSync(join(tmpdir(), 'kicker-profile-'));
  async function visit(port, hash, body) {
    const server = await serve(port);
    const browser = await chromium.launchPersistentContext(profile, launchOptions());
    try {
      const page = await browser.newPage();
      await page.goto(server.url + hash);
      await body(page);
      return server.url.port;
    } finally {
      await browser.close();
      await server.stop();
    }
  }
  try {
    await visit(await visit('0', '#hand', begin), '', (page) => reads(page, 'the _ee_e_'));
  } finally {
    rmSync(profile, { recursive: true });
  }
});

test('starting another puzzle keeps the first', async (page) => {
  await begin(page);
  await page.getByText('Choose a puzzle', { exact: true }).click();
  await begin(page, 'ABC DEF');
  await page.getByText('Choose a puzzle', { exact: true }).click();
  await page.getByRole('button', { name: 'Continue (3 letters): ZIT' }).click();
  await reads(page, 'the _ee_e_');
  await page.getByText('Choose a puzzle', { exact: true }).click();
  await press(page, 'Forget ABC DEF');
  assert.equal(JSON.parse((await stored(page))[NAME]).puzzles.length, 1);
});

test('two tabs on one puzzle keep each other’s guesses', async (page) => {
  await begin(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator('#hand-cursor:focus').press('k');
  await reads(page, 'the kee_e_');
  await page.keyboard.type('p');
  await reads(other, 'the keepe_');
});

test('work saved in version 1 opens', async (page) => {
  await reopenWith(page, VERSION_1);
  await reads(page, 'th_ ___t_ ___t __t');
  await press(page, 'Undo');
  await reads(page, 't__ ___t_');
  assert.equal(await page.locator('#make-text').inputValue(), 'Lost time is never found again.');
  assert.ok(await page.locator('#make-no-spaces').isChecked());
});

test('damaged work is set aside, and the page goes on', async (page) => {
  const damaged = VERSION_1.slice(0, 200);
  await reopenWith(page, damaged);
  await shows(page, '#notice', 'could not be read');
  await begin(page);
  assert.equal(Object.values(await stored(page)).filter((value) => value === damaged).length, 1);
});

test('one damaged puzzle does not cost the others', async (page) => {
  await reopenWith(page, VERSION_1.replace('"puzzles": [', '"puzzles": [null, {"text": 7},'));
  await reads(page, 'th_ ___t_');
});

test('work from a later version is left alone', async (page) => {
  const later = '{"version":3,"boards":["mine"]}';
  await reopenWith(page, later);
  await shows(page, '#notice', 'later version');
  await begin(page);
  assert.deepEqual(await stored(page), { [NAME]: later });
});

const work = async (page) => JSON.parse((await stored(page))[NAME]);
const chooseAnother = (page) => page.getByText('Choose a puzzle', { exact: true }).click();

/** Takes all the room but `spare` characters. */
const fillStore = (page, spare) => page.evaluate((left) => {
  let size = 0;
  for (let step = 1 << 23; step >= 1; step >>= 1) {
    try {
      localStorage.setItem('filler', 'x'.repeat(size + step));
      size += step;
    } catch {
      // Too much, so try less.
    }
  }
  localStorage.setItem('filler', 'x'.repeat(size - left));
}, spare);

/** Playwright's `fill` takes seconds over a megabyte. */
const putText = (page, id, text) => page.locator(id).evaluate((field, value) => {
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true }));
}, text);

async function importFile(page, buffer, says) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Import puzzles')]);
  await chooser.setFiles({ name: 'mine.json', mimeType: 'application/json', buffer });
  await shows(page, '#hand-status', says);
}

async function exportFile(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export my puzzles')]);
  return readFileSync(await download.path(), 'utf8');
}

test('version 1 becomes version 2 with nothing lost, and its pins join their text', async (page) => {
  const old = JSON.parse(VERSION_1);
  Object.assign(old.fields, { 'solve-text': CIPHER, 'contest-text': 'long '.repeat(30_000) });
  await reopenWith(page, JSON.stringify({ ...old, pins: { Z: 't' } }));
  await reads(page, 'th_');
  await page.reload();
  await reads(page, 'th_');
  const { version, pinned, puzzles } = await work(page);
  assert.deepEqual([version, pinned], [2, { text: CIPHER, pins: { Z: 't' } }]);
  assert.deepEqual(puzzles, [{ ...old.puzzles[0], board: 'letters' }]);
  assert.equal(await page.locator('#contest-text').inputValue(), old.fields['contest-text']);
});

test('work saved in version 2 opens on each board', async (page) => {
  await reopenWith(page, VERSION_2);
  await reads(page, 'at___k a_ __wn');
  await press(page, 'Undo');
  await reads(page, 'a____k __ __w_');
  await chooseAnother(page);
  await page.getByRole('button', { name: 'Continue (3 columns)' }).click();
  await reads(page, 'ATTACKATDAWN');
  await page.getByLabel('Letters', { exact: true }).click();
  await reads(page, 'e');
});

test('a text of 1 MB survives a reload, and gives way to puzzles when room runs out', async (page) => {
  const long = 'я123456789'.repeat(100_000);
  await begin(page);
  await putText(page, '#contest-text', long);
  await page.reload();
  await reads(page, 'the');
  assert.ok((await page.locator('#contest-text').inputValue()) === long);
  assert.equal(await page.locator('#notice').textContent(), '');
  await fillStore(page, 0);
  await page.locator('#hand-cursor').press('k');
  await shows(page, '#notice', 'A long text was not saved');
  await page.reload();
  await reads(page, 'the kee_e_');
});

test('a full store gives up steps to undo, then says so and keeps the work for export', async (page) => {
  await begin(page);
  await fillStore(page, 0);
  await page.keyboard.type('k');
  await shows(page, '#notice', 'only their last step to undo');
  assert.equal((await work(page)).puzzles[0].guesses.A, 'k');
  await fillStore(page, 0);
  await page.keyboard.type('p');
  await shows(page, '#notice', 'your latest work is not saved');
  assert.ok(await page.locator('#hand-unsaved').isVisible());
  assert.equal((await work(page)).puzzles[0].guesses.A, 'k');
  await chooseAnother(page);
  assert.equal(JSON.parse(await exportFile(page)).puzzles[0].guesses.H, 'p');
  await page.evaluate(() => localStorage.removeItem('filler'));
  await page.locator('#hand-cursor').press('r');
  assert.equal(await page.locator('#notice').textContent(), '');
  assert.equal((await work(page)).puzzles[0].undo.length, 6);
});

test('an import merges, in any encoding, and a wrong file changes nothing', async (page) => {
  await press(page, 'Export my puzzles');
  await shows(page, '#hand-status', 'nothing to export');
  await begin(page, `${CIPHER} Ñ`);
  await chooseAnother(page);
  const file = await exportFile(page);
  await reopenWith(page, VERSION_2);
  await reads(page, 'at___k');
  await chooseAnother(page);
  await importFile(page, Buffer.from(`\ufeff${file}`, 'utf16le'), 'Added 1 puzzle.');
  await page.getByRole('button', { name: 'Continue (3 letters): ZIT' }).click();
  await reads(page, 'the _ee_e_');
  await page.keyboard.type('x');
  await chooseAnother(page);
  const before = (await work(page)).puzzles;
  assert.equal(before.length, 3);
  for (const [bytes, says] of [
    [Buffer.from(`\ufeff${file}`), 'You had 1 puzzle already'],
    [Buffer.from(CIPHER), 'not one of exported puzzles'],
    [Buffer.from(`\ufeff${file}`, 'utf16le').swap16(), 'You had 1 puzzle already'],
    [Buffer.from(file, 'utf16le'), 'is not in UTF-8'],
    [Buffer.from(file.slice(0, 90)), 'damaged or cut short'],
    [Buffer.from(file.replace('"version":2', '"version":3')), 'later version'],
    [Buffer.from(file.replace('"guesses"', '"gueses"')), 'Left out 1 damaged puzzle'],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47]), 'not one of exported puzzles'],
  ]) await importFile(page, bytes, says);
  assert.deepEqual((await work(page)).puzzles, before);
  await importFile(page, Buffer.from(file.replace('"T":"e"', '"T":"e","A":"k"')), 'Updated 1 puzzle');
  await reads(page, 'the kee_e_');
  await press(page, 'Undo');
  await reads(page, 'the xee_e_');
});

test('imported work shows on the open puzzle, whatever its board, and after Clear', async (page) => {
  const [periodic, columns] = JSON.parse(VERSION_2).puzzles;
  const file = (...puzzles) => Buffer.from(JSON.stringify({ format: 'kicker-puzzles', version: 2, puzzles }));
  for (const [puzzle, typed, work] of [[periodic, '', 'at___k a_ __wn'], [columns, 'q', 'ATTACKATDAWN']]) {
    await submit(page, 'hand', puzzle.text);
    await page.locator('#hand-cursor:focus').waitFor();
    await page.keyboard.type(typed);
    await chooseAnother(page);
    await importFile(page, file(puzzle), 'Updated 1 puzzle');
    await reads(page, work);
    await press(page, 'Clear');
    await importFile(page, file(puzzle), 'Updated 1 puzzle');
    await reads(page, work);
    await importFile(page, file(puzzle), 'You had 1 puzzle already');
  }
});

test('an imported puzzle that differs by a space at its end is the same puzzle', async (page) => {
  await begin(page);
  await chooseAnother(page);
  const file = (await exportFile(page)).replace(CIPHER, `${CIPHER} `).replace('"T":"e"', '"T":"e","A":"k"');
  await importFile(page, Buffer.from(file), 'Updated 1 puzzle');
  await reads(page, 'the kee_e_');
  assert.equal((await work(page)).puzzles.length, 1);
  await press(page, 'Undo');
  await reads(page, 'the _ee_e_');
});

test('a file exported in version 2 opens whole', async (page) => {
  const file = readFileSync(new URL('samples/export-2.json', import.meta.url));
  await importFile(page, file, 'Added 2 puzzles.');
  assert.deepEqual((await work(page)).puzzles, JSON.parse(file).puzzles);
});
