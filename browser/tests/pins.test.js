import assert from 'node:assert/strict';
import { CIPHER, HEADER, OTHER_PLAIN, PLAIN, encipher } from './texts.js';
import { press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const answer = (page, text) => shows(page, '#solve-answer[aria-busy=false] #solve-reading:visible', new RegExp(text, 'i'));
const word = (page, text) => page.locator('#solve-reading [role=button]').filter({ hasText: text }).first();

test('a doubtful word offers alternatives, and choosing one pins it', async (page) => {
  await press(page, 'Short and doubtful');
  await page.locator('#solve-reading [role=button]:has(mark)').first().press('Enter');
  const second = page.locator('#solve-choices button').nth(1);
  const [chosen] = (await second.textContent()).split(' ');
  await second.press('Enter');
  await answer(page, `^${chosen} `);
  await shows(page, '#solve-pins', `G = ${chosen[2]}`);
});

test('another whole reading can be pinned', async (page) => {
  await press(page, 'Short and doubtful');
  await page.locator('#solve-others').waitFor();
  await page.locator('#solve-others').evaluate((list) => (list.open = true));
  const other = await page.locator('#solve-alternatives p').first().textContent();
  await press(page, 'Pin reading 2');
  await answer(page, other);
});

test('a wrong word is retyped where it stands', async (page) => {
  await submit(page, 'solve', CIPHER);
  await word(page, 'keeper').click();
  const [above, box] = [await word(page, 'keeper').boundingBox(), await page.locator('#solve-word').boundingBox()];
  assert.ok(Math.abs(box.x - above.x) < 20 && Math.abs(box.y - above.y - above.height) < 20);
  for (const [typed, fault] of [['keep', '6 letters'], ['keaper', 'T would stand for both e and a'], ['peeper', 'both stand for p']]) {
    await page.getByLabel('The right word').fill(typed);
    await page.keyboard.press('Enter');
    await shows(page, '#solve-word-error', fault);
  }
  await page.keyboard.press('Escape');
  assert.ok(await page.locator('#solve-word').isHidden());
  await page.keyboard.press('Enter');
  await page.keyboard.type('Jéeper\n');
  await answer(page, '^the jeeper of');
  assert.match(await page.locator(':focus').textContent(), /^jeeper$/i);
});

test('a letter typed in the key is pinned until it is unpinned, even over a reload', async (page) => {
  await submit(page, 'solve', CIPHER);
  await page.getByLabel('Plain letter for W').press('g');
  await answer(page, ' gefore ');
  assert.equal(await page.locator(':focus').getAttribute('aria-label'), 'Plain letter for W, pinned');
  await page.reload();
  await answer(page, ' gefore ');
  await press(page, 'Unpin all');
  await answer(page, PLAIN);
});

test('pins last through an edit and a reload, but not into another puzzle under the same header', async (page) => {
  await submit(page, 'solve', HEADER + CIPHER);
  await page.getByLabel('Plain letter for W').press('g');
  await answer(page, ' gefore ');
  await page.locator('#solve-text').fill(`${HEADER}${CIPHER.replace(' ', '\n')}\n`);
  await shows(page, '#solve-pins', 'W = g');
  await page.reload();
  await answer(page, ' gefore ');
  await submit(page, 'solve', HEADER + encipher(OTHER_PLAIN));
  await answer(page, ' letters in a blue ');
  assert.equal(await page.locator('#solve-pins button').count(), 0);
});

test('a substitution inside Base64 has its key, and takes corrections and clues as a bare one does', async (page) => {
  await submit(page, 'solve', btoa(CIPHER));
  await answer(page, PLAIN);
  await shows(page, '#solve-key-card', 'the text before Base64');
  assert.equal(await page.getByLabel('Plain letter for W').inputValue(), 'b');
  await word(page, 'keeper').click();
  await page.keyboard.type('jeeper\n');
  await answer(page, '^the jeeper of');
  await page.reload();
  await answer(page, '^the jeeper of');
  await shows(page, '#solve-chain', /Step 1: .*substitution.*Step 2: Base64/i);
  await press(page, 'Unpin all');
  await answer(page, PLAIN);
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('W=j');
  await page.keyboard.press('Enter');
  await answer(page, ' jefore ');
});

test('a number can be pinned', async (page) => {
  await press(page, 'Numbers');
  await page.getByLabel('Plain letter for 12,').press('t');
  await answer(page, '^t');
});

test('a pin that is refused or cancelled is neither shown nor saved', async (page) => {
  const key = page.getByLabel('Plain letter for W');
  async function assertUnpinned() {
    await answer(page, PLAIN);
    assert.equal(await key.inputValue(), 'b');
    assert.equal(await page.locator('#solve-pins button, #solve-key .pinned').count(), 0);
  }
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('T=e');
  await submit(page, 'solve', CIPHER);
  await key.press('e');
  await shows(page, '#solve-status [role=alert]', 'contradict');
  await assertUnpinned();
  // Both in one task, so that no search is quick enough to end in between.
  await key.evaluate((field) => {
    field.dispatchEvent(new InputEvent('input', { data: 'g' }));
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
  });
  await shows(page, '#solve-status', 'Cancelled.');
  await assertUnpinned();
  await page.reload();
  await assertUnpinned();
});

test('one tab’s pins and clues do not land on another tab’s text', async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await submit(page, 'solve', CIPHER);
  await page.getByLabel('Plain letter for W').press('g');
  await answer(page, ' gefore ');
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('K=z');
  await submit(other, 'solve', 'Wkh nhb lv xqghu wkh pdw.');
  await other.reload();
  await answer(other, 'The key is under the mat');
  assert.equal(await other.locator('#solve-pins button').count(), 0);
  assert.equal(await other.locator('#solve-clue').inputValue(), '');
});
