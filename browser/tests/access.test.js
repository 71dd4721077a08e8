import assert from 'node:assert/strict';
import axe from 'axe-core';
import { PHONE, assertNoSideScroll } from './screen.js';
import { go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');

/** The page's policy forbids inline scripts, but not what the browser's driver evaluates. */
async function assertAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    // The worksheet's frame runs no scripts, so axe cannot enter it.
    const violations = await page.evaluate(async () => (await window.axe.run({ iframes: false, preload: false })).violations);
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id}: ${node.target}: ${node.failureSummary}`));
    assert.deepEqual(faults, []);
  }
  const desktop = page.viewportSize();
  await page.setViewportSize(PHONE);
  await assertNoSideScroll(page);
  await page.setViewportSize(desktop);
}

const unfold = (page) => page.locator('section:visible details').evaluateAll((all) => all.forEach((details) => (details.open = true)));

test('Solve passes axe with a doubtful answer, an open word, and an error', async (page) => {
  await page.locator('#solve-text').fill('to be replaced');
  await press(page, 'Short and doubtful');
  await page.locator('#solve-answer').waitFor();
  await unfold(page);
  await assertAccessible(page);
  await page.locator('#solve-reading [role=button]:has(mark)').first().click();
  await assertAccessible(page);
  await submit(page, 'solve', '');
  await shows(page, '#solve-status', 'no text');
  await assertAccessible(page);
});

test('By hand passes axe on each of its boards', async (page) => {
  await go(page, 'By hand');
  await press(page, 'Newspaper');
  for (const board of ['letters', 'periodic', 'columns']) {
    await page.locator(`label:has(#hand-on-${board})`).click();
    await page.locator(`[data-boards="${board}"]:visible`).first().waitFor();
    await unfold(page);
    await assertAccessible(page);
  }
});

for (const [view, example, result] of [
  ['Analyse', 'Newspaper', '#analyse-report table'],
  ['Use a key', 'Two steps', '#convert-chain table'],
  ['Make', 'Three quotations', '#make-result'],
  ['Contest', 'Crypt Kicker', '#contest-result'],
]) {
  test(`the ${view} view passes axe with its result on show`, async (page) => {
    await go(page, view);
    await press(page, example);
    await page.locator(result).first().waitFor();
    await unfold(page);
    await assertAccessible(page);
  });
}
