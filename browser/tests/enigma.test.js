import assert from 'node:assert/strict';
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
  await key.fill('UKW C; 5 1 2; 01 02 03; XYZ; 1/26');
  await page.locator('#convert-chain').getByRole('img', { name: 'Plugboard: AZ' }).waitFor();
  await shows(page, '#convert-chain .wheels', /ReflectorCLeftVStartXRingA/);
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
});
