import assert from 'node:assert/strict';
import { assertAccessible } from './accessible.js';
import { PHONE, assertNoSideScroll } from './screen.js';
import { go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('convert');
const choose = (page, name, value) => page.getByRole('combobox', { name, exact: true }).selectOption(value);
const MESSAGE = 'The relief boat will leave the harbour at first light and should reach you by noon';

test('the machine is set by its drawing, and drawn from a key in any notation', async (page) => {
  await page.setViewportSize(PHONE);
  await page.locator('#convert-text').fill('AAAAA');
  await page.locator('#convert-list select').selectOption('enigma');
  const key = page.locator('#convert-list input');
  await key.fill('B,I II III,AAA,AAA');
  await shows(page, '#convert-output:visible', 'BDZGO');
  await press(page, 'Socket B');
  await page.getByRole('button', { name: 'Socket X' }).press('Enter');
  await shows(page, '#convert-output:visible', 'XDZGO');
  await choose(page, 'Reflector', 'B-thin');
  await choose(page, 'Right rotor ring', 'C');
  assert.equal(await key.inputValue(), 'B-thin,Beta I II III,AAAC,AAAA,BX');
  await press(page, 'Socket X, plugged to B');
  assert.equal(await key.inputValue(), 'B-thin,Beta I II III,AAAC,AAAA,');
  await assertNoSideScroll(page);
  await choose(page, 'Greek wheel', 'Gamma');
  await shows(page, '#convert-chain .wheels:visible', 'Gamma');
  const overflowing = (all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
  assert.deepEqual(await page.locator('.wheel :is(b, small):visible').evaluateAll(overflowing), []);
  await key.fill('UKW C; 5 1 2; 01 02 03; XYZ; 1/26');
  await page.locator('#convert-chain').getByRole('img', { name: 'Plugboard: AZ' }).waitFor();
  await shows(page, '#convert-chain .wheels', /ReflectorCLeftVStartXRingA/);
  await press(page, 'Socket Z, plugged to A');
  assert.equal(await key.inputValue(), 'C,V I II,ABC,XYZ,');
  await key.fill('LEMON');
  await shows(page, '#convert-list', 'The drawing does not show the key');
  await choose(page, 'Left rotor start', 'Q');
  assert.equal(await key.inputValue(), 'C,V I II,ABC,QYZ,');
});

test('the plugboard is one tab stop, and is plugged from the keyboard', async (page) => {
  await page.locator('#convert-text').fill('AAAAA');
  await page.locator('#convert-list input').fill('7');
  await page.locator('#convert-list select').selectOption('enigma');
  const key = page.locator('#convert-list input');
  assert.match(await key.inputValue(), /^B,II IV V,/);
  await key.fill('B,I II III,AAA,AAA');
  await page.getByRole('combobox', { name: 'Right rotor ring' }).focus();
  for (const pressed of ['ArrowDown', 'ArrowDown', 'Tab', 'Enter', 'Escape', 'ArrowRight', 'Space', 'End', 'Enter']) await page.keyboard.press(pressed);
  assert.equal(await key.inputValue(), 'B,I II III,AAC,AAA,LW');
  assert.equal(await page.locator('.socket[tabindex="0"]:focus:visible').count(), 1);
  assert.equal(await page.locator('.socket[tabindex="0"]:visible').count(), 1);
  await page.locator('#convert-output:visible').waitFor();
  await assertAccessible(page);
});

test('a key with blanks is solved', async (page) => {
  await page.locator('#convert-text').fill(MESSAGE);
  await page.locator('#convert-list select').selectOption('enigma');
  await page.locator('#convert-list input').fill('B,II IV V,BUL,BLA,AV BS');
  const cipher = await page.locator('#convert-output:visible').innerText();
  await go(page, 'Solve');
  await page.locator('#solve-lang').selectOption('en');
  await page.locator('#solve-cipher').selectOption('enigma');
  for (const [name, value] of [['Reflector', 'B'], ['Left rotor', 'II'], ['Middle rotor', 'IV'], ['Right rotor', 'V']]) await choose(page, name, value);
  for (const [name, value] of [['Left rotor ring', 'B'], ['Middle rotor ring', 'U'], ['Right rotor ring', 'L'], ['Right rotor start', 'A']]) await choose(page, name, value);
  assert.equal(await page.locator('#solve-known').inputValue(), 'B,II IV V,BUL,??A,?');
  await submit(page, 'solve', cipher);
  await shows(page, '#solve-reading', MESSAGE);
  await page.locator('#solve-chain').getByRole('img', { name: 'Plugboard: AV BS' }).waitFor();
  await assertAccessible(page);
  await choose(page, 'Reflector', 'B-thin');
  await choose(page, 'Reflector', '?');
  await page.getByLabel('There may be more plugs').uncheck();
  assert.equal(await page.locator('#solve-known').inputValue(), '?,? II IV V,?BUL,???A,');
});

/** From the next load, each search has this many seconds, and its request is kept in `window.searches`. */
const hurry = (page, time) => page.route('**/js/api.js', (route) => route.fulfill({ contentType: 'text/javascript', body: `
  import * as real from './api.js?real';
  export const { ask } = real;
  window.searches = [];
  export function follow(route, body, ...rest) {
    window.searches.push(body);
    return real.follow(route, { ...body, time: ${time} }, ...rest);
  }` }));

test('a long search tells how long it takes, and goes on from where it stopped until Cancel', async (page) => {
  await hurry(page, 1);
  await page.reload();
  await go(page, 'Solve');
  await page.locator('#solve-lang').selectOption('en');
  await page.locator('#solve-cipher').selectOption('enigma');
  await submit(page, 'solve', 'QMJID OMZWZ JFJRX NKDUC ATLBW PVHGY ESOQR IUFKN XCDLT BMAWG HEPYS VZKOJ');
  await shows(page, '#solve-status', /\d+% done and take about \d+ \w+ more/);
  await press(page, 'Search on');
  await page.waitForFunction(() => window.searches.length > 2);
  await press(page, 'Cancel');
  assert.ok((await page.evaluate(() => window.searches)).slice(1).every(({ resume }) => resume));
  await page.getByRole('button', { name: 'Search on' }).waitFor();
});

test('signallers’ German is also shown as a person would write it', async (page) => {
  await page.locator('#convert-text').fill('ANXDIVXSTABXFEINDMITZWOPANZERNIMWALDXERBITTEMUNITIONUNDVERPFLEGUNGX');
  await page.locator('#convert-list select').selectOption('enigma');
  await page.locator('#convert-list input').fill('B,II IV V,BUL,BLA,AV BS');
  const cipher = await page.locator('#convert-output:visible').innerText();
  await go(page, 'Solve');
  await page.locator('#solve-lang').selectOption('de-signals');
  await page.locator('#solve-cipher').selectOption('enigma');
  await page.locator('#solve-options').click();
  await page.locator('#solve-known').fill('B,II IV V,BUL,BL?,AV BS');
  await submit(page, 'solve', cipher);
  await shows(page, '#solve-readable', 'AN · DIV · STAB');
});

test('every menu has the machines, Make sets a question with its key, and By hand takes its text', async (page) => {
  for (const menu of ['#solve-cipher', '#solve-layer', '#convert-list select', '#make-cipher']) {
    assert.equal(await page.locator(`${menu} optgroup[label=Machines] [value=enigma]`).count(), 1, menu);
  }
  await go(page, 'Make');
  await page.locator('#make-cipher').selectOption('enigma');
  await page.locator('#make-key').fill('B,I II III,AAA,AAA');
  await submit(page, 'make', MESSAGE);
  await shows(page, '#make-summary', '1 puzzle');
  await page.frameLocator('iframe').getByText('I II III').first().waitFor();
  assert.equal(await page.locator('#make-outcomes').getByRole('button', { name: /link/ }).count(), 0, 'no board holds a machine');
  await go(page, 'By hand');
  await submit(page, 'hand', 'BDZGO WCXLT K-BTM CDLPB MU?OF');
  await page.locator('#hand-work').waitFor();
});
