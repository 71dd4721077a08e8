import { assertAccessible } from './accessible.js';
import { go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');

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
