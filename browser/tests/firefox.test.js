// The main jobs in Firefox, in both forms of the page. Playwright drives only its own build of it.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { FORMS } from './hosts.js';
import { firefox } from './programs.js';
import { CIPHER, PLAIN, vigenere } from './texts.js';
import { PATIENCE_MS } from './workbench.js';

let browser;
before(async () => (browser = await puppeteer.launch({ browser: 'firefox', executablePath: firefox(), timeout: PATIENCE_MS })));
after(() => browser?.close());

async function shows(page, selector, text) {
  const has = (selector, text) => document.querySelector(selector)?.textContent.toLowerCase().includes(text.toLowerCase());
  await page.waitForFunction(has, { polling: 50 }, selector, text).catch(async () => {
    assert.fail(`${selector} lacks ${text} in: ${await page.evaluate(() => document.body.innerText)}`);
  });
}

async function submit(page, view, text) {
  await page.locator(`nav a[href="#${view}"]`).click();
  const box = await page.waitForSelector(`#${view}-text`, { visible: true });
  await box.evaluate((field, value) => {
    field.value = value;
    field.dispatchEvent(new Event('input', { bubbles: true }));
    field.focus();
  }, text);
  await page.keyboard.down('Control');
  await page.keyboard.press('Enter');
  await page.keyboard.up('Control');
}

async function mainJobs(page) {
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-reading', PLAIN);
  await submit(page, 'solve', vigenere(PLAIN, 'LEMON'));
  await shows(page, '#solve-view', 'LEMON');

  await submit(page, 'hand', CIPHER);
  await page.waitForSelector('#hand-cursor:focus');
  await page.keyboard.type('the');
  await shows(page, '#hand-reading', 'the _ee_e_');

  await submit(page, 'analyse', CIPHER);
  await shows(page, '#analyse-report', 'substitution');

  await submit(page, 'make', PLAIN);
  await shows(page, '#make-summary', '1 puzzle');

  await submit(page, 'contest', '2\nand\ndick\nxsb bjvg\n');
  await shows(page, '#contest-result', 'and dick');
}

for (const [form, start] of FORMS) {
  test(`the main jobs work in Firefox (${form})`, async () => {
    const [server, page] = await Promise.all([start(), browser.newPage()]);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.setDefaultTimeout(PATIENCE_MS);
    try {
      await page.goto(`${server.url}#solve`);
      await page.waitForSelector('#solve-view', { visible: true });
      await mainJobs(page);
      if (form === 'static') {
        await shows(page, '#downloads', 'Works offline in English');
        await server.stop();
        await page.reload();
        await page.waitForSelector('#contest-view', { visible: true });
        await submit(page, 'solve', CIPHER);
        await shows(page, '#solve-reading', PLAIN);
      }
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
      await server.stop();
    }
  });
}
