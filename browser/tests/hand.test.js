import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { CIPHER, LONG_PLAIN, PLAIN, encipher } from './texts.js';
import { clipboard, press, shows, submit, workbench } from './workbench.js';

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
  assert.deepEqual(routes.filter((route) => /hint|solve/.test(route)), []);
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
  await page.keyboard.type('x');
  await shows(page, '#hand-refusal', 'The puzzle gives Z as t');
  await page.keyboard.type('h');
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

const reads = (page, text) => shows(page, '#hand-reading', `so far: ${text}`);
const chooseAnother = (page) => page.getByText('Choose a puzzle', { exact: true }).click();

test('Backspace takes back what was typed, and a text can be typed in full', async (page) => {
  await press(page, 'Newspaper');
  await page.locator('#hand-cursor:focus').waitFor();
  await page.keyboard.type('itsx');
  await page.keyboard.press('Backspace');
  await reads(page, 'it is _ t__t_');
  await press(page, 'Clear');
  await page.keyboard.press('Home');
  await page.keyboard.type('it is a truth');
  await reads(page, 'it is a truth u_i__rsa___');
  await page.keyboard.type(' universally acknowledged, that a single man in possession of a good fortune must be in want of a wife. - jane austen');
  await shows(page, '#hand-solved', 'Solved');
});

test('a wrong word is retyped where it stands, a refused key says why, and undo needs no Latin letters', async (page) => {
  await start(page);
  await page.keyboard.type('tha');
  await page.locator('.cell').first().click();
  await page.keyboard.type('the7');
  await reads(page, 'the _ee_e_');
  await shows(page, '#hand-refusal', '“7” is not a letter of English');
  await page.locator('#hand-cursor').dispatchEvent('keydown', { key: 'я', code: 'KeyZ', ctrlKey: true });
  await reads(page, 'tha _aa_a_');
  assert.equal(await page.locator('#hand-refusal').textContent(), '');
});

test('a right solution is called solved, and a wrong one is not', async (page) => {
  await press(page, 'Spanish');
  await page.locator('#hand-cursor:focus').waitFor();
  await page.keyboard.type('en un lugar de la mancha, de cuyo nombre no quiero acordarme, no ha mucho tiempo que vivía un hidalgo de los de lanza en astillero.');
  await shows(page, '#hand-solved', 'Solved');
  await chooseAnother(page);
  await press(page, 'Short and doubtful');
  await reads(page, '____ __ ___ _____ ');
  await page.keyboard.type('hoje is the thing with feathers');
  await page.locator('[data-verdict=unsolved]').waitFor();
  for (const word of ['hope', 'home']) {
    await page.keyboard.press('Home');
    await page.keyboard.type(word);
    await shows(page, '#hand-solved', 'Solved');
  }
});

test('no slip of the hand gives anything away', async (page) => {
  await start(page);
  await page.getByText('Words that fit').click();
  await press(page, 'Hint');
  await shows(page, '#hand-hint', 'Tell me more');
  for (const key of ['Space', 'Enter', 'Home']) await page.keyboard.press(key);
  await page.locator('#hand-hint').click();
  await shows(page, '#hand-hint', 'Reveal a letter');
  // The second half of a double click, when the hint has come between the two.
  await page.locator('#hand-hint').dispatchEvent('click', { detail: 2 });
  assert.ok(await page.locator('#hand-hint-status progress').isHidden());
  assert.match(await blanks(page, Infinity), /^_+$/);
  await page.keyboard.type('t');
  for (const name of ['Clear', 'Undo', 'Redo']) {
    await press(page, name);
    assert.equal(await page.locator(':focus').getAttribute('id'), 'hand-cursor');
  }
  await chooseAnother(page);
  await start(page, 'ABC DEF');
  assert.equal(await page.locator('#hand-fits').getAttribute('open'), null);
  assert.equal(await page.locator('#hand-hint-text').textContent(), '');
});

test('words that fit may share letters in a homophonic puzzle', async (page) => {
  let turn = 0;
  const code = (word) => [...word].map((letter) => letter.charCodeAt(0) - 87 + 30 * (turn++ % 2)).join(' ');
  await start(page, `that ${PLAIN}`.match(/[a-z]+/g).map(code).join(' / '));
  await page.keyboard.type('th');
  await page.getByText('Words that fit').click();
  await press(page, 'that');
  await reads(page, 'that t');
});

test('digits get blanks where they are symbols, or when the user says so', async (page) => {
  await start(page, CIPHER.replace(/[ZTG]/g, (letter) => 'ZTG'.indexOf(letter) + 2));
  assert.equal(await page.locator('.cell').count(), PLAIN.match(/\w/g).length);
  await chooseAnother(page);
  await start(page, `Puzzle 7:\n${CIPHER.replace('A', '2')}`);
  await page.getByLabel('The digits stand for letters too').check();
  assert.equal(await page.locator('.cell').count(), PLAIN.match(/\w/g).length);
  await page.keyboard.type(PLAIN);
  await shows(page, '#hand-solved', 'Solved');
});

test('a puzzle keeps and shows its language, and its link has no work in it', async (page) => {
  await page.locator('#hand-lang').selectOption('es');
  await start(page);
  await page.keyboard.type('ñ');
  await chooseAnother(page);
  await page.locator('#hand-lang').selectOption('de');
  await start(page);
  await reads(page, 'ñ__');
  assert.equal(await page.locator('#hand-language').inputValue(), 'es');
  await press(page, 'Copy link');
  await shows(page, '#hand-link', 'Copied');
  const query = new URLSearchParams(new URL(await clipboard(page)).hash.replace('#hand?', ''));
  assert.deepEqual([...query], [['text', CIPHER], ['lang', 'es'], ['board', 'letters']]);
  await shows(page, '.link-warning', 'works only on this computer');
  await page.locator('#hand-language').selectOption('en');
  await shows(page, '#hand-unused', 'm n o');
  await reads(page, 'ñ__');
});

test('on a phone, cells fit a finger, and hints and words stay in sight of the word', async (page) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await press(page, 'Newspaper');
  await page.locator('#hand-cursor:focus').waitFor();
  await page.getByText('Words that fit').click();
  await press(page, 'Hint');
  await shows(page, '#hand-hint', 'Tell me more');
  for (const key of ['Home', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await page.locator('#hand-words button').first().waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  const [cell, ...helps] = await Promise.all(['.here', '#hand-hint', '#hand-hint-text', '#hand-words'].map((name) => page.locator(name).boundingBox()));
  assert.ok(cell.width >= 32 && cell.y >= 0);
  for (const { y, height } of helps) assert.ok(y >= cell.y + cell.height && y + height <= 667, `${y} + ${height}`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  for (const name of ['hand', 'hand-keys']) {
    const sheet = readFileSync(new URL(`../../crates/kicker/web/css/${name}.css`, import.meta.url), 'utf8');
    assert.equal(sheet.match(/-webkit-user-select/g).length, sheet.match(/ user-select/g).length);
  }
});
