import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PHONE, assertNoSideScroll, assertOnScreen } from './screen.js';
import { CIPHER, HEADER, LONG_PLAIN, OTHER_PLAIN, PLAIN, encipher, noise, vigenere } from './texts.js';
import { clipboard, dropFile, go, press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const answer = (page, text) => shows(page, '#solve-reading', new RegExp(text, 'i'));

test('a pasted cryptogram is solved, and its answer and key can be copied', async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), CIPHER);
  await page.locator('#solve-text').press('ControlOrMeta+V');
  await answer(page, PLAIN);
  await shows(page, '#solve-facts', /Confidence.*%.*English/);
  await press(page, 'Copy the answer');
  assert.equal((await clipboard(page)).toLowerCase(), PLAIN);
  await press(page, 'Copy the key');
  assert.match(await clipboard(page), /^A=k C=v D=m /);
});

test('a Vigenère is named with its key, and has no letters to pin', async (page) => {
  await submit(page, 'solve', vigenere(PLAIN, 'LEMON'));
  await answer(page, PLAIN);
  await shows(page, '#solve-facts', /Cipher\s*Vigenère, key LEMON/);
  await press(page, 'Copy the Vigenère key');
  assert.equal(await clipboard(page), 'LEMON');
  assert.equal(await page.locator('#solve-key-card, #solve-reading [role=button]').filter({ visible: true }).count(), 0);
  await submit(page, 'solve', CIPHER);
  await page.getByLabel('Plain letter for W').waitFor();
});

test('layers are named in the order of enciphering, and what they hid stays text', async (page) => {
  const plain = `${PLAIN} <img src=x>`;
  await submit(page, 'solve', btoa(Buffer.from(plain).toString('hex')));
  await answer(page, plain);
  await shows(page, '#solve-facts', /Hex.*then Base64/i);
  await shows(page, '#solve-chain', /Step 1: Hex.*Step 2: Base64/);
  const hex = Buffer.from(plain).toString('hex');
  await press(page, 'Copy the text after step 1');
  assert.equal(await clipboard(page), hex);
  assert.deepEqual(await page.locator('#solve-chain samp').allTextContents(), [plain, hex, `${btoa(hex).slice(0, 240)}…`]);
  assert.ok(await page.locator('#solve-key-card').isHidden());
});

test('neither a plain text nor a standard code has letters to pin', async (page) => {
  await submit(page, 'solve', PLAIN);
  await shows(page, '#solve-notes', 'already plain English');
  await shows(page, '#solve-verdict', 'not enciphered');
  assert.equal(await page.locator('#solve-key-card, #solve-steps').filter({ visible: true }).count(), 0);
  await submit(page, 'solve', '.... . .-.. .-.. --- / .-- --- .-. .-.. -..');
  await answer(page, 'hello world');
  await shows(page, '#solve-facts', 'Morse');
  assert.ok(await page.locator('#solve-key-card').isHidden());
});

test('every example is solved', async (page) => {
  for (const [name, plain, fact] of [
    ['Newspaper', 'a truth universally acknowledged', 'English'],
    ['Groups of five', 'score and seven years ago', 'LIBERTY'],
    ['Capture the flag', 'gold{7H3_G0LD_BUG_1843}', 'English'],
    ['Numbers', 'eliminated the impossible', 'English'],
    ['Spanish', 'en un lugar de la mancha', 'Spanish'],
    ['Vigenère', 'the best of times', 'Vigenère'],
    ['Playfair', 'the devil had done', 'TREASURE'],
    ['Layers', 'Some years ago', 'WHALE'],
  ]) {
    await press(page, name);
    await answer(page, plain);
    await shows(page, '#solve-facts', fact);
  }
});

test('a bad clue is explained', async (page) => {
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('ZIT=to');
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-status [role=alert]', 'ZIT');
});

test('a dropped file is read in the encodings that people save', async (page) => {
  const text = `“${CIPHER}”`;
  const utf16 = Buffer.from(`\ufeff${text}\r\n`, 'utf16le');
  for (const bytes of [Buffer.from(`\ufeff${text}`), utf16, Buffer.from(utf16).swap16(), Buffer.from(`\x93${CIPHER}\x94`, 'latin1')]) {
    await page.locator('#solve-text').fill('');
    await dropFile(page, bytes);
    await answer(page, PLAIN);
    assert.equal((await page.locator('#solve-text').inputValue()).trim(), text);
  }
  await go(page, 'analyse');
  await dropFile(page, [137, 80, 78, 71, 0, 0]);
  await shows(page, '#analyse-status', 'Cannot read puzzle.txt: line 1: this is binary data');
});

test('a file in an older encoding is read in the code page of the chosen language, which is named', async (page) => {
  const text = 'вчера вечером мы долго гуляли по старому городу';
  const windows1251 = [...text].map((letter) => (letter === ' ' ? 32 : letter.charCodeAt(0) - 0x350));
  await page.locator('#solve-lang').selectOption('ru', { force: true });
  await dropFile(page, windows1251);
  await shows(page, '#encoding', 'read as windows-1251');
  assert.equal(await page.locator('#solve-text').inputValue(), text);
});

test('5,000 letters are solved', async (page) => {
  await submit(page, 'solve', encipher(LONG_PLAIN));
  await answer(page, PLAIN);
  assert.equal((await page.locator('#solve-reading').textContent()).toLowerCase(), LONG_PLAIN);
});

test('a fixed cipher is the only one tried, and a transposition shows its grid', async (page) => {
  const letters = [...PLAIN.replace(/\W/g, '')];
  const columns = [1, 3, 2, 0].map((column) => letters.filter((_, at) => at % 4 === column).join(''));
  await page.locator('#solve-cipher').selectOption('columnar');
  await submit(page, 'solve', columns.join(''));
  await answer(page, 'the keeper of');
  assert.deepEqual(await page.locator('#solve-chain th').allTextContents(), ['4', '1', '3', '2']);
  assert.deepEqual(await page.locator('#solve-chain tbody tr:first-child td').allTextContents(), [...'THEK']);
  await page.locator('#solve-cipher').selectOption('caesar');
  await shows(page, '#solve-verdict', 'No reading is convincing');
  await shows(page, '#solve-advice', 'Check the cipher');
  assert.ok(await page.locator('#solve-steps').isHidden());
});

test('a second layer can be fixed too', async (page) => {
  await page.locator('#solve-cipher').selectOption('periodic');
  await page.locator('#solve-layer').selectOption('base64');
  await submit(page, 'solve', btoa(vigenere(PLAIN, 'LEMON')));
  await shows(page, '#solve-facts', 'Vigenère, key LEMON; then Base64');
});

test('options last through an edit, but do not pass to the next puzzle', async (page) => {
  await page.locator('#solve-options').click();
  await page.getByLabel('Clues').fill('W=g');
  await page.locator('#solve-lang').selectOption('en');
  await submit(page, 'solve', CIPHER);
  await answer(page, ' gefore ');
  await page.getByLabel('Clues').fill('W=j');
  assert.ok(await page.locator('#solve-answer').isHidden(), 'the answer obeyed another clue');
  await submit(page, 'solve', `${CIPHER}!`);
  await answer(page, ' jefore ');
  await submit(page, 'solve', 'Wkh nhb lv xqghu wkh pdw.');
  await answer(page, 'The key is under the mat');
  await shows(page, '#solve-cleared', 'Language, Clues');
  await press(page, 'Set them again');
  await shows(page, '#solve-options', '1 set');
  assert.equal(await page.getByLabel('Clues').inputValue(), 'W=j');
});

test('clues do not pass to another puzzle under the same header, even if the first is deleted beforehand', async (page) => {
  const [text, clues] = [page.locator('#solve-text'), page.getByLabel('Clues')];
  await page.locator('#solve-options').click();
  for (const between of [[], [HEADER]]) {
    await text.fill(HEADER + CIPHER);
    await clues.fill('W=g');
    for (const value of [...between, HEADER + encipher(OTHER_PLAIN)]) await text.fill(value);
    assert.equal(await clues.inputValue(), '');
    await shows(page, '#solve-cleared', 'Clues');
  }
});

test('the language that was found goes with the text, and choosing another solves again', async (page) => {
  await press(page, 'Spanish');
  await answer(page, 'en un lugar');
  await press(page, 'Copy a link');
  assert.match(await clipboard(page), /&lang=es$/);
  for (const [name, view] of [['Analyse it', 'analyse'], ['Try it by hand', 'hand']]) {
    await press(page, name);
    assert.equal(await page.locator(`#${view}-lang`).inputValue(), 'es');
    await page.goBack();
  }
  await page.locator('#solve-cipher').selectOption('substitution');
  await page.locator('#solve-lang').selectOption('pt');
  await shows(page, '#solve-facts:visible', 'Portuguese');
});

test('a copied key has the symbol for the space, and opens the text', async (page) => {
  const cipher = [...encipher(PLAIN.slice(0, -1))].map((letter) => (letter === ' ' ? 40 : letter.charCodeAt(0) - 54)).join(' ');
  await submit(page, 'solve', cipher);
  await answer(page, PLAIN.slice(0, -1));
  await shows(page, '#solve-key', /40\s*space/);
  await press(page, 'Copy the key');
  const key = await clipboard(page);
  await go(page, 'Use a key');
  await page.getByRole('radio', { name: 'Decipher' }).check();
  await page.locator('#convert-list select').selectOption('substitution');
  await page.locator('#convert-list input').fill(key);
  await submit(page, 'convert', cipher);
  await shows(page, '#convert-output', PLAIN.slice(0, -1));
});

test('a long search stays in sight, Esc stops it from anywhere, and its best reading can be had whole', async (page, form) => {
  await page.setViewportSize({ ...PHONE, height: 400 });
  await submit(page, 'solve', noise(1500));
  await shows(page, '#solve-status', 'Trying');
  await page.evaluate(() => {
    document.activeElement.blur();
    scrollTo(0, 0);
  });
  await assertOnScreen(page.getByRole('button', { name: 'Cancel' }));
  await page.keyboard.press('Escape');
  await shows(page, '#solve-status', 'Cancelled.');
  const start = await page.locator('#solve-best-text').textContent();
  assert.match(start, /^[\p{L} ]{160}…$/u);
  await press(page, 'Show all of it');
  const whole = await page.locator('#solve-best-text:focus').textContent();
  assert.ok(whole.startsWith(start.slice(0, -1)));
  assert.equal(whole.match(/\p{L}/gu).length, 1500);
  await press(page, 'Copy this reading');
  assert.equal(await clipboard(page), whole);
  await submit(page, 'solve', noise(1600));
  await shows(page, '#solve-status', 'Trying');
  await Promise.all([form === 'static' || page.waitForEvent('requestfailed'), press(page, 'Cancel')]);
  await shows(page, '#solve-status', 'Cancelled.');
  await submit(page, 'solve', CIPHER);
  await answer(page, PLAIN);
});

test('on a phone the answer and the start of its key come into view together', async (page) => {
  await page.setViewportSize(PHONE);
  await submit(page, 'solve', CIPHER);
  await answer(page, PLAIN);
  await assertOnScreen(page.locator('#solve-reading'));
  await assertOnScreen(page.getByLabel('Plain letter for A,'));
  await assertNoSideScroll(page);
});

test('deep reading is offered when the stream says so, and then asked for', async (page, form) => {
  if (form === 'static') {
    await press(page, 'Short and doubtful');
    await page.locator('#solve-reading mark').first().waitFor();
    return assert.ok(await page.locator('#solve-deep').isHidden(), 'the static site has no model to offer');
  }
  const asked = [];
  // The model is too large to fetch for a test, so the page's own transport is wrapped to offer it.
  await page.route('**/js/api.js', (route) => route.fulfill({ contentType: 'text/javascript', body: `
    import * as real from './api.js?real';
    export * from './api.js?real';
    export async function follow(route, { deep, ...body }, ...rest) {
      await askedDeep(deep ?? false);
      return { ...(await real.follow(route, body, ...rest)), offers_deep: !deep };
    }` }));
  await page.exposeFunction('askedDeep', (deep) => asked.push(deep));
  await page.reload();
  await submit(page, 'solve', CIPHER);
  await press(page, 'Read it deeply');
  await page.locator('#solve-deep').waitFor({ state: 'hidden' });
  await answer(page, PLAIN);
  assert.deepEqual(asked, [false, true]);
});

test('part of a key reads a short text', async (page) => {
  await page.locator('#solve-cipher').selectOption('vigenere');
  await page.locator('#solve-options').click();
  await page.locator('#solve-known').fill('QU?JX');
  await submit(page, 'solve', vigenere('meet me at noon', 'QUZJX'));
  await answer(page, 'meet me at noon');
  assert.ok(await page.locator('#solve-harder').isHidden());
});

test('a text that does not read is offered a harder try, which can be cancelled', async (page) => {
  await page.locator('#solve-lang').selectOption('en');
  await submit(page, 'solve', 'QZKVB XWHMP LGFDR CNYTS UOIEA MXQKZ VBWHG PFLYD CRTNS EUOIA KQZWX VMHTE RDLOP SAGUN YFBIC');
  await press(page, 'Try harder');
  await shows(page, '#solve-status', /Trying/);
  await press(page, 'Cancel');
  await shows(page, '#solve-status', 'Cancelled');
});

test('the kind of answer is shown, and one that is a file can be saved', async (page) => {
  await submit(page, 'solve', btoa('N 51 12.345 W 000 45.678'));
  await shows(page, '#solve-facts', /Kind\s*Coordinates/);
  const picture = 'GIF89a\x01\x00\x01\x00\x80\x00\x00\xff\xff\xff';
  await submit(page, 'solve', btoa(picture));
  await shows(page, '#solve-facts', 'A GIF picture');
  const download = page.waitForEvent('download');
  await press(page, 'Save the file');
  assert.equal(readFileSync(await (await download).path(), 'latin1'), picture);
});

test('a binary file is taken as hexadecimal', async (page) => {
  await dropFile(page, Buffer.from('flag{x0r_1s_n0t_3ncrypt10n}').map((byte) => byte ^ 0x66));
  await answer(page, 'x0r_1s_n0t_3ncrypt10n');
  await shows(page, '#solve-facts', /XOR, key 0x66; then hex/);
});
