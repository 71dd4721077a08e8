import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertAccessible } from './accessible.js';
import { PLAIN, encipher } from './texts.js';
import { press, shows, submit, workbench } from './workbench.js';

const test = workbench('solve');
const PIGPEN = readFileSync(new URL('../../examples/pigpen.png', import.meta.url));
const CAESAR = readFileSync(new URL('../../crates/picture/tests/data/caesar.png', import.meta.url));

const give = (page, how, bytes, type = 'image/png') => page.evaluate(([event, content, kind]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(content)], 'picture', { type: kind }));
  const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
  document.querySelector('#solve-text').dispatchEvent(event === 'drop' ? new DragEvent(event, options) : new ClipboardEvent(event, options));
}, [how, [...bytes], type]);

const startsWith = (page, start) => page.waitForFunction((text) => document.querySelector('#solve-text').value.startsWith(text), start);
const symbol = (page, number) => page.getByRole('button', { name: new RegExp(`^Symbol ${number}\\b`) });

test('a pasted picture is solved, with letters over its glyphs and a key of glyphs', async (page) => {
  await give(page, 'paste', PIGPEN);
  await shows(page, '#solve-reading', 'the key to the garden is');
  await shows(page, '#picture-letters', 'thekeytothegardenis');
  assert.equal(await page.locator('#picture-key canvas').count(), 17);
  const [stage, glyph] = await Promise.all(['#picture-stage', '#picture-letters button'].map((it) => page.locator(it).first().boundingBox()));
  assert.ok(Math.abs((glyph.x + glyph.width / 2 - stage.x) / stage.width - 38 / 800) < 0.01);
  await assertAccessible(page);
  await press(page, 'Take it to By hand');
  assert.match(await page.locator('#hand-text').inputValue(), /^1-2-3 4-3-5/);
});

test('a glyph is moved and symbols are merged, and each is solved again', async (page) => {
  await give(page, 'drop', PIGPEN);
  await shows(page, '#picture-letters', 'thekey');
  await page.getByRole('button', { name: /^Glyph 2,/ }).click();
  await symbol(page, 6).click();
  await startsWith(page, '1-6-3 4-3-5 1-6 1-2-3');
  await shows(page, '#picture-letters', 'toekey');
  await press(page, 'Undo the change');
  await shows(page, '#picture-letters', 'thekey');
  await symbol(page, 4).click();
  await symbol(page, 7).click();
  await startsWith(page, '1-2-3 7-3-5');
  assert.equal(await page.locator('#picture-key canvas').count(), 16);
});

test('a frame that is dragged crops the picture', async (page) => {
  await give(page, 'drop', PIGPEN);
  await shows(page, '#picture-letters', 'thekey');
  await page.locator('#picture-crop summary').click();
  await page.locator('#picture-stage.cropping').scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator('#picture-stage').boundingBox();
  await page.mouse.move(x + 3, y + 3);
  await page.mouse.down();
  await page.mouse.move(x + width - 3, y + 0.6 * height, { steps: 3 });
  await page.mouse.up();
  await page.waitForFunction(() => document.querySelector('#solve-text').value.split('\n').length === 2);
  await press(page, 'Read the whole picture');
  await shows(page, '#solve-reading', 'the old tree');
});

test('print is read as its letters, and the picture goes with the next puzzle', async (page) => {
  await give(page, 'drop', CAESAR);
  await shows(page, '#solve-facts', 'Caesar');
  await shows(page, '#picture-letters', 'Theferry');
  await submit(page, 'solve', encipher(PLAIN));
  await page.locator('#picture-card').waitFor({ state: 'hidden' });
});

test('a picture that cannot be read gets the remedy', async (page) => {
  await give(page, 'drop', Buffer.from('\0\0\0\x18ftypheic\0\0\0\0'), 'image/heic');
  await shows(page, '#solve-status', 'save it as a JPEG or a PNG');
  await give(page, 'drop', PIGPEN.subarray(0, 900));
  await shows(page, '#solve-status', 'damaged or cut short');
});
