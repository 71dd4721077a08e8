// From a question in Make to its board.

import assert from 'node:assert/strict';
import { PLAIN } from './texts.js';
import { clipboard, press, shows, submit, workbench } from './workbench.js';

const test = workbench('make');
const solved = (page) => shows(page, '#hand-solved', 'Solved!');

/** @returns each question's link, or null */
async function make(page, rows) {
  await submit(page, 'make', ['text,author,cipher,key,lang,points', ...rows].join('\n'));
  await page.locator('#make-outcomes li').nth(rows.length - 1).waitFor();
  return page.locator('#make-outcomes li').evaluateAll((items) => items.map((item) => item.querySelector('a')?.href ?? null));
}

async function open(page, link, board, number) {
  await page.goto(link);
  await shows(page, '#hand-question', new RegExp(`^\\w+ ${number},`));
  assert.ok(await page.getByLabel(board, { exact: true }).isChecked(), board);
}

async function followHints(page) {
  while (!(await page.locator('#hand-solved').textContent())) {
    const before = await page.locator('#hand-hint-text').textContent();
    await page.locator('#hand-hint').click();
    await page.waitForFunction((old) => document.querySelector('#hand-hint-text').textContent !== old, before);
  }
}

// This is first, since the tests share what has been downloaded.
test('a Spanish link chooses Spanish as the menu does, which the site then fetches', async (page, form) => {
  await page.evaluate(() => (navigator.connection.saveData = false));
  await page.goto(new URL('#hand?text=KROD&lang=es', page.url()).href);
  await shows(page, '#hand-unused', 'n ñ o');
  if (form === 'served') return;
  assert.ok(await page.evaluate(async () => {
    const base = document.querySelector('script[type=module]').src;
    const [store, { languages }] = await Promise.all(['site/store.js', 'site/catalogue.js'].map((name) => import(new URL(name, base))));
    const spanish = languages.find(({ code }) => code === 'es');
    return store.has(spanish) || store.downloads.has(spanish);
  }));
});

test('a link has the printed question and its board, and there is none where no board fits', async (page) => {
  const [porta, columnar, hill] = await make(page, [
    'Zqxville or bust.,A. Nonymous,porta,LAMP,,200', `${PLAIN},,columnar,ZEBRAS,,`, `${PLAIN},,hill,HILL,,`]);
  assert.equal(hill, null);
  await shows(page, '#make-outcomes', 'no board under By hand can hold it');
  await shows(page, '#make-summary', '127.0.0.1 works only on this computer');
  await press(page, 'Copy the question');
  assert.match(await clipboard(page), /Hill cipher\.\nKey: HILL\n[A-Z ]+/);
  assert.doesNotMatch(porta + columnar, /zqxville|lighthouse|zebras/i);

  await open(page, porta, 'Repeating key', 1);
  await page.reload();
  await shows(page, '#hand-question', /for 200 points.*A\. Nonymous.*Porta cipher\.\s+Key: LAMP/);
  assert.equal(await page.locator('#hand-tableau').inputValue(), 'Porta');
  await press(page, 'Copy link');
  await shows(page, '#hand-link', 'Copied');
  assert.equal(await clipboard(page), porta);
  await page.locator('.box').first().click();
  await page.keyboard.type('lamb');
  await page.locator('[data-verdict=unsolved]').waitFor();
  await followHints(page);
  await shows(page, '#hand-reading', 'zqxville or bust.');

  await open(page, columnar, 'Columns', 2);
  await shows(page, '#hand-question', /columnar transposition.*\s+Crib: \w+/);
  await followHints(page);
});

test('the right answer is called solved on every board, in other languages too', async (page) => {
  const spanish = 'el año pasado fuimos a la montaña con los niños.';
  const cases = [
    ['Letters', 'Qui vive? Xerxes.', 'substitution', 'en'],
    ['Letters', PLAIN, 'homophonic', 'en'],
    ['Letters', PLAIN, 'polybius', 'en'],
    ['Letters', 'мой дом там.', 'substitution', 'ru'],
    ['Repeating key', spanish, 'porta', 'es'],
    ['Repeating key', 'Go now.', 'beaufort', 'en'],
    ['Columns', 'Meet in room 237 at noon.', 'permutation', 'en'],
  ];
  const links = await make(page, cases.map(([, text, cipher, lang]) => `${text},,${cipher},,${lang},`));
  for (const [at, [board, text]] of cases.entries()) {
    await open(page, links[at], board, at + 1);
    assert.equal(await page.locator('#hand-solved').textContent(), '');
    if (board === 'Letters') await page.keyboard.insertText(text);
    else await followHints(page);
    await solved(page);
  }
});

test('links of earlier releases open, and so do damaged questions', async (page) => {
  const at = (hash) => page.goto(new URL(hash, page.url()).href);
  await at('#hand?text=ZIT%20ATN%2E%20%20%28Clue%3A%20Z%3Dt%2C%20A%3Dk%29&lang=en');
  await shows(page, '#hand-reading', 't__ k__.');
  assert.ok(await page.locator('#hand-question').isHidden());
  await at('#hand?text=LXFOPV&board=periodic&cipher=lorenz&size=1e9&check=6-1&wording=%3Cb%3EHi');
  await shows(page, '#hand-question', '<b>Hi');
  assert.equal(await page.locator('.box').count(), 5);
  await at('#hand?text=ABC&board=chess');
  await shows(page, '#hand-reading', /far: ___$/);
  const warnings = await page.evaluate(async () => {
    const { linkWarning } = await import(new URL('links.js', document.querySelector('script[type=module]').src));
    return ['localhost', '[::1]', 'example.org', '127.example.org'].map((host) => Boolean(linkWarning(host)));
  });
  assert.deepEqual(warnings, [true, true, false, false]);
});
