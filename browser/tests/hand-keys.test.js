// The boards for a repeating key and for columns.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { PHONE, assertNoSideScroll, assertOnScreen } from './screen.js';
import { CIPHER, PLAIN, vigenere } from './texts.js';
import { press, shows, workbench } from './workbench.js';

const test = workbench('hand');
const LETTERS = PLAIN.replace(/\W/g, '');

const reads = (page, text) => shows(page, '#hand-reading', `so far: ${text}`);
const solved = (page) => shows(page, '#hand-solved', 'Solved');

/** The library enciphers, so the boards are held to its meaning of each key. */
const encrypt = (page, body) => page.evaluate(async (fields) => {
  const { ask } = await import(new URL('api.js', document.querySelector('script[type=module]').src));
  return (await ask('encrypt', fields)).text;
}, { text: PLAIN, ...body });

async function follow(page, text, board, lang = 'en') {
  await page.evaluate((hash) => (location.hash = hash), `hand?text=${encodeURIComponent(text)}&lang=${lang}`);
  await page.locator('#hand-cursor:focus').waitFor();
  await page.getByLabel(board, { exact: true }).click();
  await page.locator(board === 'Columns' ? '#hand-grid' : '#hand-tableau').waitFor();
}

async function setSize(page, id, size) {
  await page.locator(id).fill(String(size));
  await page.keyboard.press('Enter');
}

async function typeKey(page, key) {
  await page.locator('.box').first().click();
  await page.keyboard.type(key);
}

/** Takes hints until one has put something on the board. */
async function reveal(page, label) {
  await press(page, 'Hint');
  await press(page, 'Tell me more');
  await press(page, label);
}

async function passesAxe(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, preload: false }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

async function centre(page, place) {
  const { x, y, width } = await page.locator('.column').nth(place).boundingBox();
  return { x: x + width / 2, y: y + 60 };
}

test('a key letter or a plain letter fills its whole column', async (page) => {
  await follow(page, `Puzzle 3:\n${vigenere(PLAIN, 'LAMP')}`, 'Repeating key');
  assert.equal(await page.locator('.box b').allTextContents().then((key) => key.join('')), '');
  await press(page, 'Shorter period');
  await typeKey(page, 'l');
  await reads(page, 'Puzzle 3: t__ _e___r');
  await page.locator('.cell').nth(1).click();
  await page.keyboard.type('he');
  assert.deepEqual(await page.locator('.box b').allTextContents(), ['L', 'A', 'M', '']);
  await page.reload();
  await page.locator('#hand-cursor:focus').press('Control+Z');
  assert.deepEqual(await page.locator('.box b').allTextContents(), ['L', 'A', '', '']);
  await typeKey(page, 'lamo');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowDown');
  await solved(page);
  await page.getByLabel('One turn of the key to a row').check();
  const [first, fifth] = await Promise.all([0, 4].map((at) => page.locator('.cell').nth(at).boundingBox()));
  assert.ok(first.x === fifth.x && first.y < fifth.y);
  await setSize(page, '#hand-period', -1);
  await shows(page, '#hand-refusal', 'from 1 to 40');
  await passesAxe(page);
});

test('each periodic cipher reads as the library wrote it', async (page) => {
  for (const [cipher, key, title, pace] of [
    ['beaufort', 'LEMON,spaces', 'Beaufort', 'spaces'],
    ['vigenere', 'LEMON,variant,all', 'Vigenère, variant', 'all'],
    ['porta', 'LEMON', 'Porta', ''],
  ]) {
    await follow(page, await encrypt(page, { cipher, key }), 'Repeating key');
    await page.locator('#hand-tableau').selectOption(title);
    await page.locator('#hand-pace').selectOption(pace);
    await typeKey(page, 'lemon');
    await reads(page, PLAIN);
  }
  await page.locator('.cell').first().click();
  await page.keyboard.type('a');
  await shows(page, '#hand-refusal', 'no key letter turns');
  const text = 'el camino de la vida';
  await follow(page, vigenere(text, 'SOLAR'), 'Repeating key', 'es');
  await page.locator('#hand-alphabet').selectOption('Without ñ');
  await typeKey(page, 'solar');
  await reads(page, text);
});

test('hints set the periodic board, mark a wrong key letter and finish the key', async (page) => {
  await follow(page, await encrypt(page, { cipher: 'beaufort', key: 'OAK' }), 'Repeating key');
  await press(page, 'Hint');
  await shows(page, '#hand-hint-text', 'Beaufort');
  assert.doesNotMatch(await page.locator('#hand-hint-text').textContent(), /period is/);
  await press(page, 'Tell me more');
  await shows(page, '#hand-hint-text', 'The period is 3');
  await reads(page, '___ ______');
  await press(page, 'Reveal a letter');
  await reads(page, 't__ k__p__');
  await typeKey(page, 'ox?');
  await shows(page, '#hand-hint-text', 'Key letter 2 is wrong');
  assert.equal(await page.locator('.wrong').count(), LETTERS.length / 3);
  await press(page, 'Tell me more');
  await press(page, 'Reveal a letter');
  await shows(page, '#hand-hint-text', 'Key letter 2 is A');
  await press(page, 'Reveal a letter');
  await solved(page);
});

test('columns move by mouse, finger and keyboard, with a ragged last row', async (page) => {
  await follow(page, await encrypt(page, { cipher: 'columnar', key: '3,1,4,2' }), 'Columns');
  await press(page, 'Narrower');
  const order = (text) => shows(page, '#hand-order', text);
  const [first, , third, fourth] = await Promise.all([0, 1, 2, 3].map((place) => centre(page, place)));
  await page.mouse.move(third.x, third.y);
  await page.mouse.down();
  await page.mouse.move(first.x, first.y, { steps: 4 });
  await page.mouse.up();
  await order('3, 1, 2, 4');
  await page.keyboard.press('Control+Z');
  await order('1, 2, 3, 4');

  const screen = await page.context().newCDPSession(page);
  await screen.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', fourth);
  for (const place of [third, first]) await touch('touchMove', place);
  await touch('touchEnd');
  await order('4, 1, 2, 3');

  await page.reload();
  await page.locator('.column button:focus').waitFor();
  for (const key of ['Shift+ArrowRight', 'End', 'Space', 'Home', 'Space', 'ArrowRight']) await page.keyboard.press(key);
  await order('3, 1, 4, 2');
  await reads(page, LETTERS);
  await solved(page);
  await passesAxe(page);
  await press(page, 'Undo');
  assert.equal(await page.locator('#hand-solved').textContent(), '');
});

test('hints solve a permutation and a ragged grid, and name the board for another cipher', async (page) => {
  for (const [cipher, key, plain] of [['permutation', '3,1,5,2,4,ragged', LETTERS], ['columnar', 'ZEBRAST,spaces', PLAIN]]) {
    await follow(page, await encrypt(page, { cipher, key }), 'Columns');
    await reveal(page, 'Place a column');
    await shows(page, '#hand-hint-text', 'goes first');
    while (!(await page.locator('#hand-reading').textContent()).includes(plain)) {
      const before = await page.locator('#hand-hint-text').textContent();
      await press(page, 'Place a column');
      await page.locator('#hand-hint-text').filter({ hasNotText: before }).waitFor();
    }
    await solved(page);
  }
  await follow(page, CIPHER, 'Columns');
  await press(page, 'Hint');
  await shows(page, '#hand-hint-text', 'for the Letters board');
});

const keyLetters = async (page) => (await page.locator('.box b').allTextContents()).map((letter) => letter || '_').join('');

/** Takes hints until they have nothing new to say. */
async function takeAllHints(page) {
  for (let before = '', told = null; told !== before && !(await page.locator('#hand-solved').textContent());) {
    await page.locator('#hand-hint').click();
    await page.locator('#hand-hint-status progress').waitFor({ state: 'hidden' });
    await page.locator('#hand-work:not([data-verdict=pending])').waitFor();
    [before, told] = [told, await page.locator('#hand-hint-text').textContent()];
    assert.doesNotMatch(told, /Letters board/);
  }
}

test('hints on a short text stay with the board, and lead to what Solve reads', async (page) => {
  await follow(page, 'EVLNA CDTES EAROF ODEEC WIREE', 'Columns');
  await setSize(page, '#hand-width', 6);
  await takeAllHints(page);
  await reads(page, 'WEARE DISCO VERED FLEEA TONCE');
  await solved(page);
  for (const [plain, key] of [['meet me at the old bridge tonight', 'KEY'], ['the eagle has landed', 'LEMON']]) {
    await follow(page, vigenere(plain, key), 'Repeating key');
    await takeAllHints(page);
    await reads(page, plain);
    await solved(page);
  }
});

test('the Letters board names the board for another cipher', async (page) => {
  await follow(page, 'EVLNA CDTES EAROF ODEEC WIREE', 'Repeating key');
  await page.getByLabel('Letters', { exact: true }).click();
  await page.locator('#hand-progress').waitFor();
  await press(page, 'Hint');
  await shows(page, '#hand-hint-text', 'for the Columns board');
});

test('key letters outlast a change of period, but not Clear', async (page) => {
  await follow(page, vigenere(PLAIN, 'LEMON'), 'Repeating key');
  await typeKey(page, 'lemon');
  await setSize(page, '#hand-period', 2);
  await typeKey(page, 'd');
  await page.reload();
  await press(page, 'Longer period');
  await setSize(page, '#hand-period', 6);
  assert.equal(await keyLetters(page), 'DEMON_');
  await setSize(page, '#hand-period', 2);
  await press(page, 'Clear');
  await press(page, 'Longer period');
  assert.equal(await keyLetters(page), '___');
});

test('on a phone with the keyboard up, the key and the cursor are both in sight', async (page) => {
  await page.setViewportSize(PHONE);
  await follow(page, vigenere(`${PLAIN} ${PLAIN}`, 'LEMON'), 'Repeating key');
  await typeKey(page, 'l');
  // What a keyboard leaves of the screen.
  await page.setViewportSize({ ...PHONE, height: 340 });
  async function inSight(...names) {
    await page.evaluate(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
    for (const name of names) {
      await assertOnScreen(page.locator(name));
      assert.ok(await page.locator(name).evaluate((it) => {
        const { x, y, width, height } = it.getBoundingClientRect();
        return [y + 2, y + height - 2].every((edge) => it.contains(document.elementFromPoint(x + width / 2, edge)));
      }), `${name} is covered`);
    }
  }
  await inSight('.box.chosen', '.cell >> nth=0');
  await page.locator('#hand-cursor').focus();
  for (const key of ['End', 'ArrowUp', 'PageUp']) {
    await page.keyboard.press(key);
    await inSight('.box.chosen', '.cell.here');
  }
  await setSize(page, '#hand-period', 40);
  await page.locator('#hand-key-cursor').press('End');
  await inSight('.box.chosen');
  await assertNoSideScroll(page);
});

test('a text too short to settle gets guesses, and no reading of it is called solved', async (page) => {
  await follow(page, vigenere('attack at dawn', 'LEMON'), 'Repeating key');
  await typeKey(page, 'lemon');
  await shows(page, '#hand-possible', 'This reads, but');
  await press(page, 'Hint');
  await shows(page, '#hand-hint-text', 'does not judge yours');
  assert.equal(await page.locator('.wrong, #hand-solved:not(:empty)').count(), 0);
});
