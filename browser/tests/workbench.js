// A server and a browser for one file of tests.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

const FLAGS = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
const PATIENCE_MS = 60_000;

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail('Put Chromium on PATH, or name it in CHROMIUM.');
}

function buildKicker() {
  const options = { cwd: new URL('..', import.meta.url), encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: Infinity };
  const report = execFileSync('cargo', ['build', '--quiet', '--bin', 'kicker', '--message-format=json'], options);
  return report.trim().split('\n').map((line) => JSON.parse(line)).findLast((message) => message.executable).executable;
}

const kicker = process.env.KICKER ?? buildKicker();

export function launchOptions() {
  return { executablePath: findChromium(), args: FLAGS };
}

export async function serve(port = '0') {
  const server = spawn(kicker, ['serve', '--port', port, '--no-open'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  assert.match(String(url), /^http:/, 'kicker serve prints its URL');
  const stop = () => {
    server.kill();
    return exited;
  };
  return { url: new URL(url), stop };
}

/**
 * Returns a `test` whose body gets a fresh page on the given view. The test fails if the page logs
 * an error, breaks its content security policy, or asks for anything from elsewhere.
 */
export function workbench(view) {
  let server, browser;
  before(async () => {
    server = await serve();
    browser = await chromium.launch(launchOptions());
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
  });
  return (name, body) => test(name, async () => {
    const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => (dialog.type() === 'confirm' ? dialog.accept() : faults.push(dialog.message())));
    page.on('request', (request) => request.url().includes(server.url.origin) || faults.push(request.url()));
    // Chromium logs each refused request, but a 400 is the server's right answer to bad input.
    page.on('console', (line) => line.type() === 'error' && !line.text().includes('status of 400') && faults.push(line.text()));
    try {
      await page.goto(`${server.url}#${view}`);
      await page.locator(`#${view}-view`).waitFor();
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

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
