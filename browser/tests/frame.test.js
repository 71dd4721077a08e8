import assert from 'node:assert/strict';
import { CIPHER, MARKUP, PLAIN } from './texts.js';
import { clipboard, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const SHIFTED = 'Wkh nhb lv xqghu wkh pdw.';
const follow = (page, hash) => page.evaluate((wanted) => (location.hash = wanted), hash);
const textOf = (page, view) => page.locator(`#${view}-text`).inputValue();
const bringBack = (page) => page.getByRole('button', { name: 'Bring back' }).first().click();

test('a link to Solve starts at once, and the text that it replaced can be brought back after a reload', async (page) => {
  await page.locator('#solve-text').fill(CIPHER);
  const home = page.url();
  await page.goto('about:blank');
  await page.goto(`${home}?text=${encodeURIComponent(SHIFTED)}`);
  await shows(page, '#solve-reading', 'The key is under the mat.');
  assert.equal(page.url(), home);
  await page.reload();
  await bringBack(page);
  await shows(page, '#solve-reading', PLAIN);
});

test('a copied link opens the puzzle by hand, and holds no answer', async (page) => {
  const text = `${CIPHER}\n+ & = # % ? “(…)”.`;
  await submit(page, 'solve', text);
  await shows(page, '#solve-reading', PLAIN);
  await press(page, 'Copy a link');
  const link = new URL(await clipboard(page));
  assert.match(link.hash, /^#hand\?[\w%&=-]+$/);
  assert.deepEqual([...new URLSearchParams(link.hash.slice('#hand'.length))], [['text', text], ['lang', 'en']]);
  await page.evaluate(() => localStorage.clear());
  await page.goto('about:blank');
  await page.goto(link.href);
  await page.locator('#hand-work').waitFor();
  assert.equal(await textOf(page, 'hand'), text);
  assert.doesNotMatch(await page.locator('body').textContent(), /lighthouse/i);
});

test('every view takes a link while the page is open', async (page) => {
  for (const view of ['analyse', 'convert', 'contest', 'make', 'hand', 'solve']) {
    await follow(page, `${view}?text=${encodeURIComponent(MARKUP)}+x`);
    await page.locator(`#${view}-view`).waitFor();
    assert.equal(await textOf(page, view), `${MARKUP} x`);
    await page.keyboard.press('Escape');
  }
});

test('a broken link says what is wrong with it, and an empty one changes nothing', async (page) => {
  await follow(page, 'solve?text=Wkh%20nhb%20lv%20xqghu%20wkh%20pdw%2');
  await shows(page, '#encoding', 'cut short');
  assert.equal(await textOf(page, 'solve'), 'Wkh nhb lv xqghu wkh pdw%2');
  await follow(page, `solve?lang=tlh&text=${SHIFTED}`);
  await shows(page, '#encoding', '“tlh”');
  await shows(page, '#solve-reading', 'The key is under the mat.');
  await follow(page, 'hnad?text=abc');
  await shows(page, '#encoding', '“hnad”');
  await follow(page, 'solve?text=');
  await page.waitForURL(/#solve$/);
  assert.equal(await textOf(page, 'solve'), SHIFTED);
});

test('the user’s text can be brought back after two examples', async (page) => {
  for (const view of ['solve', 'analyse', 'convert', 'make', 'contest']) {
    await follow(page, view);
    await page.locator(`#${view}-text`).fill(SHIFTED);
    await page.locator(`#${view}-examples button`).last().click();
    await page.locator(`#${view}-examples button`).first().click();
    await bringBack(page);
    assert.equal(await textOf(page, view), SHIFTED);
    assert.ok(await page.locator(`#${view}-replaced`).isHidden());
  }
});

test('a 300 KB text outlasts a reload, and the footer owns up when one finds no room', async (page) => {
  const setText = (text) => page.locator('#convert-text').evaluate((box, value) => {
    box.value = value;
    box.dispatchEvent(new Event('input', { bubbles: true }));
  }, text);
  const long = `${PLAIN}\n`.repeat(3400);
  await setText(long);
  await page.reload();
  await page.locator('#solve-view').waitFor();
  assert.ok((await textOf(page, 'convert')) === long);
  assert.match(await page.locator('footer').innerText(), /Your work is saved/);
  await page.evaluate(() => localStorage.setItem('filler', 'x'.repeat(4_800_000)));
  await setText(long + long);
  await shows(page, '#notice', 'not saved');
  assert.doesNotMatch(await page.locator('footer').innerText(), /Your work is saved/);
});

test('each style sheet that stops text being selected does so in WebKit too', async (page) => {
  const sheets = await page.evaluate(() => {
    const addresses = (sheet) => [sheet.href, ...[...sheet.cssRules].flatMap((rule) => (rule.styleSheet ? addresses(rule.styleSheet) : []))];
    return Promise.all([...document.styleSheets].flatMap(addresses).map(async (href) => (await fetch(href)).text()));
  });
  const rules = sheets.join('').split('}').filter((rule) => /[^-]user-select/.test(rule));
  assert.ok(rules.length);
  assert.deepEqual(rules.filter((rule) => !rule.includes('-webkit-user-select')), []);
});
