// Holds a page to axe's rules, light and dark, and to a phone's width.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { PHONE, assertNoSideScroll } from './screen.js';

/** The page's policy forbids inline scripts, but not what the browser's driver evaluates. */
export async function assertAccessible(page) {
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
