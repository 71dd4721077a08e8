// Both forms of the page, and a browser, for one file of tests.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { FORMS, serve } from './hosts.js';
import { launchOptions, quickLaunchOptions } from './programs.js';

export { launchOptions, serve };

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Sets what the browser says of its connection. */
export const connect = (context, connection) => context.addInitScript((value) => Object.defineProperty(navigator, 'connection', { value }), connection);

/** As on a metered connection, the site downloads nothing until a request needs it. */
export const saveData = (context) => connect(context, { saveData: true });

/** A list that grows when the page logs an error, breaks its content security policy, or asks for anything from elsewhere. */
export function faultsOf(page, url) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => (dialog.type() === 'confirm' ? dialog.accept() : faults.push(dialog.message())));
  page.on('request', (request) => request.url().includes(url.origin) || faults.push(request.url()));
  // Chromium logs each refused request, but a 400 is the server's right answer to bad input.
  page.on('console', (line) => line.type() === 'error' && !line.text().includes('status of 400') && faults.push(line.text()));
  return faults;
}

async function newProfile(browser) {
  const profile = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], serviceWorkers: 'block' });
  profile.setDefaultTimeout(PATIENCE_MS);
  await saveData(profile);
  return profile;
}

/**
 * Returns a `test` that runs once for each form of the page, and fails on any fault. Its body gets a fresh
 * page on the given view, with no stored work, and the form: `served` or `static`.
 */
export function workbench(view) {
  const servers = new Map();
  // A form's tests share a profile, and so its models. First visits are left to site.test.js.
  const profiles = new Map();
  let browser;
  before(async () => {
    browser = await chromium.launch(quickLaunchOptions());
    for (const [form, start] of FORMS) {
      servers.set(form, await start());
      profiles.set(form, await newProfile(browser));
    }
  });
  after(async () => {
    await browser?.close();
    for (const server of servers.values()) await server.stop();
  });

  async function visit(form, body) {
    const { url } = servers.get(form);
    const profile = profiles.get(form);
    const page = await profile.newPage();
    const tools = await profile.newCDPSession(page);
    await tools.send('Storage.clearDataForOrigin', { origin: url.origin, storageTypes: 'local_storage' });
    const faults = faultsOf(page, url);
    try {
      await page.goto(`${url}#${view}`);
      await page.locator(`#${view}-view`).waitFor();
      await body(page, form);
      assert.deepEqual(faults, []);
    } finally {
      for (const tab of profile.pages()) await tab.close();
    }
  }
  return (name, body) => FORMS.forEach(([form]) => test(`${name} (${form})`, () => visit(form, body)));
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Follows a link and waits for its view, since the one before may have a button of the same name. */
export async function go(page, name) {
  const link = page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name });
  await link.press('Enter');
  await link.and(page.locator('[aria-current]')).waitFor();
}

/** Waits until the element has the text, and says what it has if that never happens. */
export async function shows(page, selector, hasText) {
  await page.locator(selector).filter({ hasText }).first().waitFor().catch(async () => {
    assert.fail(`${selector} lacks ${hasText} in: ${await page.locator('section:visible').innerText()}`);
  });
}

export async function submit(page, view, text) {
  await page.locator(`#${view}-text`).fill(text);
  await page.keyboard.press('Control+Enter');
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function dropFile(page, bytes) {
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(content)], 'puzzle.txt'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [...bytes]);
}
