import assert from 'node:assert/strict';
import { CIPHER, LONG_PLAIN, PLAIN, encipher } from './texts.js';
import { press, shows, submit, workbench } from './workbench.js';

const test = workbench('hand');

async function start(page, text = CIPHER) {
  await submit(page, 'hand', text);
  await page.locator('#hand-cursor:focus').waitFor();
}

/** The letters above the first cells, with `_` for a blank. */
async function blanks(page, count = 14) {
  return (await page.locator('.blank').allTextContents()).slice(0, count).map((letter) => letter || '_').join('');
}

test('typing fills the twins and moves to the next blank, without the solver', async (page) => {
  const routes = [];
  page.on('request', (request) => routes.push(new URL(request.url()).pathname));
  await start(page);
  assert.equal(await blanks(page), '______________');
  assert.equal(await page.locator('.twin').count(), PLAIN.match(/t/g).length);
  await page.keyboard.type('the kp');
  assert.equal(await blanks(page), 'thekeepe___the');
  await shows(page, '#hand-place', 'K, blank. Letter 6 of 6');
  assert.deepEqual(routes, ['/api/layout']);
});

test('conflicts are marked and named, and undo, redo and erasing work', async (page) => {
  await start(page);
  await page.keyboard.type('tt');
  await shows(page, '#hand-conflicts', 'Z and I are both t');
  assert.equal(await page.locator('.conflict').count(), PLAIN.match(/[th]/g).length);
  await page.keyboard.press('Control+Z');
  assert.equal(await page.locator('.conflict').count(), 0);
  await page.keyboard.press('Control+Y');
  assert.equal(await blanks(page, 3), 'tt_');
  await page.keyboard.press('Backspace');
  assert.equal(await blanks(page, 3), 't__');
  await press(page, 'Clear');
  assert.equal(await blanks(page, 3), '___');
  await press(page, 'Undo');
  assert.equal(await blanks(page, 3), 't__');
});

test('the board is one tab stop, with arrow keys inside', async (page) => {
  await start(page);
  const top = async () => (await page.locator('.here').boundingBox()).y;
  const first = await top();
  await page.keyboard.press('ArrowDown');
  assert.ok((await top()) > first);
  for (const key of ['ArrowUp', 'Enter', 'ArrowRight']) await page.keyboard.press(key);
  await shows(page, '#hand-place', 'T, blank. Letter 2 of 6');
  await page.keyboard.press('Tab');
  assert.equal(await page.locator(':focus').textContent(), 'Hint');
});

test('dead keys and composing keyboards type each letter once', async (page) => {
  await page.locator('#hand-lang').selectOption('es');
  await start(page, 'ABCDEF');
  const keyboard = await page.context().newCDPSession(page);
  const compose = (text) => keyboard.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await compose('˜');
  await page.keyboard.insertText('ñ');
  for (const text of ['é', 'éx', 'é', 'ér']) await compose(text);
  assert.equal(await blanks(page), 'ñer___');
  await page.keyboard.insertText('ér');
  assert.equal(await blanks(page), 'ñer___');
  await page.evaluate(() => document.execCommand('delete'));
  assert.equal(await blanks(page), 'ñe____');
});

test('the words that fit follow the guesses, and one can be chosen', async (page) => {
  await start(page, encipher("don't keep the boat"));
  await page.keyboard.type('d');
  await page.getByText('Words that fit').click();
  await shows(page, '#hand-words', "don't");
  assert.ok((await page.locator('#hand-words button').allTextContents()).every((word) => word.startsWith('d')));
  await press(page, "don't");
  assert.equal(await blanks(page), 'dont____t___o_');
});

test('a number code has words', async (page) => {
  await press(page, 'Numbers');
  await page.getByText('Words that fit').click();
  await shows(page, '#hand-words-title', '12 8 1 19:');
});

test('a printed clue is filled in and cannot be changed', async (page) => {
  await start(page, `${CIPHER}\n\nToday's clue: Z equals T`);
  await page.keyboard.type('xh');
  assert.equal(await blanks(page, 3), 'th_');
});

test('hints mark a wrong guess, and only the third reveals a letter', async (page) => {
  await start(page);
  await page.keyboard.type('tq');
  await press(page, 'Hint');
  await press(page, 'Tell me more');
  await shows(page, '#hand-hint', 'Reveal a letter');
  assert.equal(await page.locator('.wrong').count(), PLAIN.match(/h/g).length);
  assert.equal(await blanks(page), 'tq_________tq_');
  const before = await blanks(page, Infinity);
  await press(page, 'Reveal a letter');
  await shows(page, '#hand-hint', /^Hint$/);
  const revealed = [...(await blanks(page, Infinity))].flatMap((letter, at) => (letter === before[at] ? [] : [[letter, at]]));
  assert.equal(new Set(revealed.map(([letter]) => letter)).size, 1);
  assert.ok(revealed.every(([letter, at]) => letter === PLAIN.replace(/\W/g, '')[at]));
});

test('with 5,000 letters, a keystroke touches only the twins', async (page) => {
  await start(page, encipher(LONG_PLAIN));
  assert.ok((await page.locator('.cell').count()) >= 5000);
  await page.evaluate(() => {
    window.touched = new Set();
    const note = (records) => records.forEach(({ target }) => window.touched.add(target.closest('.cell')));
    new MutationObserver(note).observe(document.querySelector('.cells'), { subtree: true, childList: true, attributes: true });
  });
  await page.keyboard.type('t');
  assert.equal(await page.evaluate(() => window.touched.size), LONG_PLAIN.match(/[th]/g).length);
  assert.equal(await blanks(page, Infinity), LONG_PLAIN.replace(/\W/g, '').replace(/[^t]/g, '_'));
  await page.keyboard.press('End');
  const inSight = await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    const [cell, cursor, board] = ['.here', '#hand-cursor', '.board'].map((name) => document.querySelector(name).getBoundingClientRect());
    return Math.abs(cell.top - cursor.top) < 1 && cell.top >= board.top && cell.bottom <= board.bottom + 1;
  });
  assert.ok(inSight);
});
