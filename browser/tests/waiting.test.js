// What the page does while a script or an answer has not come.

import assert from 'node:assert/strict';
import { CIPHER, PLAIN } from './texts.js';
import { go, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');

/** From the next load, requests wait for ever while `window.isStalled`, so that no answer can come before Cancel. */
const allowStalling = (page) => page.route('**/js/api.js', (route) => route.fulfill({ contentType: 'text/javascript', body: `
  import * as real from './api.js?real';
  const stall = (signal) => new Promise((_, stop) => signal?.addEventListener('abort', stop));
  export const ask = (...request) => (window.isStalled ? stall(request[2]) : real.ask(...request));
  export const follow = (...request) => (window.isStalled ? stall(request[2]) : real.follow(...request));` }));

async function cancel(page) {
  await page.getByRole('button', { name: 'Cancel' }).press('Enter');
  await shows(page, 'section:visible .status', 'Cancelled.');
  return page.evaluate(() => document.activeElement.id);
}

test('after Cancel the focus is back where it was, in every view', async (page) => {
  await allowStalling(page);
  await page.reload();
  await page.locator('#solve-view').waitFor();
  await page.evaluate(() => (window.isStalled = true));
  for (const [name, view] of [['Solve', 'solve'], ['Analyse', 'analyse'], ['Use a key', 'convert'], ['Make', 'make'], ['Contest', 'contest'], ['By hand', 'hand']]) {
    await go(page, name);
    await submit(page, view, PLAIN);
    assert.equal(await cancel(page), `${view}-text`);
  }

  await page.evaluate(() => (window.isStalled = false));
  await submit(page, 'hand', CIPHER);
  await page.locator('#hand-cursor:focus').waitFor();
  await page.evaluate(() => (window.isStalled = true));
  await page.keyboard.press('?');
  assert.equal(await cancel(page), 'hand-cursor');

  await go(page, 'Solve');
  await page.evaluate(() => {
    document.activeElement.blur();
    document.getElementById('solve-form').requestSubmit();
  });
  assert.equal(await cancel(page), 'solve-status');
});

test('a script that is lost or cut short is reported, and a reload mends it', async (page) => {
  assert.ok(await page.locator('#loading').isHidden());
  const tab = await page.context().newPage();
  for (const [script, spoil, message] of [
    ['solve/key.js', (route) => route.abort(), 'A part of the page did not load'],
    ['solve/key.js', (route) => route.fulfill({ contentType: 'text/javascript', body: 'export function keyTable(' }), 'A part of the page did not load'],
    ['main.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '// Starts the' }), 'If this stays'],
  ]) {
    await tab.route(`**/js/${script}`, spoil, { times: 1 });
    await tab.goto(page.url().replace(/#.*/, ''));
    await tab.getByText(message).waitFor();
  }
  await tab.reload();
  await tab.locator('#solve-view').waitFor();
  assert.equal(await tab.locator('#notice').textContent(), '');
});
