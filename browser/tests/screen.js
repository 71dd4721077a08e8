// What a user can see without scrolling.

import assert from 'node:assert/strict';

export const PHONE = { width: 375, height: 667 };

export async function assertOnScreen(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const screen = locator.page().viewportSize();
  assert.ok(x >= 0 && y >= -1 && x + width <= screen.width && y + height <= screen.height + 1, `${locator} is at ${x}, ${y}`);
}

export async function assertNoSideScroll(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false, 'the page scrolls sideways');
}
