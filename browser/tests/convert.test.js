import assert from 'node:assert/strict';
import { PHONE, assertNoSideScroll } from './screen.js';
import { PLAIN, vigenere } from './texts.js';
import { clipboard, go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('convert');
const output = (page, text) => shows(page, '#convert-output:visible', text);
const cipher = (page, at) => page.locator('#convert-list select').nth(at);
const key = (page, at) => page.locator('#convert-list > li').nth(at).locator('input');

test('steps are applied as they are typed, kept over a reload, and turned back', async (page) => {
  await page.locator('#convert-text').fill('Attack at dawn');
  await output(page, 'Dwwdfn dw gdzq');
  await cipher(page, 0).selectOption('vigenere');
  await shows(page, '#convert-list', /The key is a word.*as in LEMON/);
  await press(page, 'Add a step');
  await cipher(page, 1).selectOption('base64');
  assert.equal(await key(page, 1).count(), 0);
  await output(page, btoa('Lxfopv ef rnhr'));
  await shows(page, '#convert-chain', /Attack at dawn.*Vigenère.*Lxfopv ef rnhr.*Base64/);
  await page.reload();
  await press(page, 'Copy the result');
  assert.equal(await clipboard(page), btoa('Lxfopv ef rnhr'));
  await press(page, 'Turn it back');
  await output(page, 'Attack at dawn');
  await page.getByRole('radio', { name: 'Encipher' }).check();
  await page.locator('#convert-text').fill('Attack at dawn');
  await press(page, 'Move step 2 up');
  await shows(page, '#convert-chain:visible', /Step 1: Base64.*QXR0YWNr.*Step 2: Vigenère/);
  await press(page, 'Remove step 1');
  await output(page, 'Lxfopv ef rnhr');
});

test('a fault is shown beside its key, and the old result goes at once', async (page) => {
  await press(page, 'Two steps');
  await page.locator('#convert-output').waitFor();
  await cipher(page, 1).selectOption('affine');
  const isStillShown = await key(page, 1).evaluate((field) => {
    field.value = '2,1';
    field.dispatchEvent(new Event('input', { bubbles: true }));
    return document.getElementById('convert-copy').checkVisibility({ visibilityProperty: true });
  });
  assert.equal(isStillShown, false);
  await page.locator('#convert-list > li:nth-child(2) [role=alert]:not(:empty)').waitFor();
  assert.deepEqual([await key(page, 0).getAttribute('aria-invalid'), await key(page, 1).getAttribute('aria-invalid')], [null, 'true']);
  await key(page, 1).fill('5,8');
  await page.locator('#convert-output').waitFor();
  assert.equal(await page.locator('#convert-list [aria-invalid]').count(), 0);
  await page.getByRole('radio', { name: 'Decipher' }).check();
  await cipher(page, 1).selectOption('hex');
  await shows(page, '#convert-status [role=alert]', 'check that the text is all hex');
});

test('every cipher in the menu works with its example, and fits a phone', async (page) => {
  await page.setViewportSize(PHONE);
  await page.locator('#convert-text').fill(PLAIN);
  const options = await cipher(page, 0).locator('option').evaluateAll((all) => all.map(({ value, text }) => [value, text]));
  assert.ok(options.length >= 40);
  for (const [name, title] of options) {
    await cipher(page, 0).selectOption(name);
    await page.locator('#convert-text').press('Control+Enter');
    await shows(page, '#convert-chain h4:visible', title);
    await assertNoSideScroll(page);
  }
});

test('a square is drawn, and letters that a key lacks are named', async (page) => {
  await press(page, 'A square');
  await shows(page, '#convert-chain tr', 'MONAR');
  await cipher(page, 0).selectOption('substitution');
  await key(page, 0).fill('X=h Y=i');
  await submit(page, 'convert', 'hid');
  await shows(page, '#convert-missing', 'no symbol for d');
});

test('digits that a cipher would lose are refused, with the remedy', async (page) => {
  await cipher(page, 0).selectOption('playfair');
  await submit(page, 'convert', 'Meet in room 237');
  await shows(page, '#convert-status [role=alert]', 'write the numbers as words, or add 6x6 to the key');
  await key(page, 0).fill('MONARCHY,6x6');
  await press(page, 'Turn it back');
  await output(page, '237');
});

test('a key found by Solve opens the next message', async (page) => {
  await go(page, 'Solve');
  await submit(page, 'solve', btoa(vigenere(PLAIN, 'LEMON')));
  await press(page, 'Use this key on another message');
  await page.keyboard.insertText(btoa(vigenere('go now', 'LEMON')));
  await output(page, 'go now');
});
