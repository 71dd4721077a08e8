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
  await page.getByText('Choose a puzzle').click();
  await begin(page, 'ABC DEF');
  await page.getByText('Choose a puzzle').click();
  await page.getByRole('button', { name: 'Continue (3 letters): ZIT' }).click();
  await reads(page, 'the _ee_e_');
  await page.getByText('Choose a puzzle').click();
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
  const later = '{"version":2,"boards":["mine"]}';
  await reopenWith(page, later);
  await shows(page, '#notice', 'later version');
  await begin(page);
  assert.deepEqual(await stored(page), { [NAME]: later });
});
