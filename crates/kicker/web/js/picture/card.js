// The picture that a puzzle came in, with its letters over it and its key as a table of glyphs.

import { ask } from '../api.js';
import { announce, button, byId, element, fill, input, textarea } from '../dom.js';
import { base64Of } from '../files.js';
import { rove } from '../roving.js';
import { isSamePuzzle } from '../solve/sameness.js';
import { cropper } from './crop.js';
import { over, thumbnail, whole } from './drawing.js';
import { isSymbol, newName, plainLetters, renamed, written } from './glyphs.js';

/** @import {Glyph, Solution, Transcription} from '../types.js' */

const LARGEST_MEGABYTES = 30;
const ADVICE = {
  print: 'The text above was read from this picture. Correct it there if a letter is wrong.',
  symbols: 'To mend the reading, choose a glyph in the picture or a symbol in the key, and then the symbol that it really is.',
  glyph: 'Now choose the symbol in the key that this glyph really is.',
  symbol: 'Now choose the symbol in the key to merge it with.',
};

/**
 * @param {import('../status.js').Status} status
 * @param {() => string | undefined} language
 * @param {(text: string, symbols: string[]) => void} solve Is told the symbols that keep their meaning.
 */
export function pictureCard(status, language, solve) {
  const text = textarea('solve-text');
  const crop = cropper(() => file && read(file));
  /** @type {File | null} */
  let file = null;
  /** @type {ImageBitmap | null} */
  let picture = null;
  /** @type {Transcription | null} */
  let reading = null;
  /** @type {Solution | null} */
  let solution = null;
  /** The glyph, or the whole symbol, that is to become another. @type {Glyph | string | null} */
  let chosen = null;
  /** The glyphs before each change. @type {Glyph[][]} */
  let earlier = [];

  const isCurrent = () => reading !== null && written(reading.glyphs) === text.value;
  const isChosen = (/** @type {Glyph} */ glyph) => glyph === chosen || glyph.name === chosen;

  /** @param {File} given */
  async function read(given) {
    /** @param {AbortSignal} signal */
    async function transcribe(signal) {
      const base64 = await base64Of(given, LARGEST_MEGABYTES);
      /** @type {Transcription | Error} */
      const outcome = await ask('transcribe', { base64, crop: crop.shares(), lang: language() }, signal).catch((error) => error);
      // A picture in which nothing was found is shown too, so that it can be cropped.
      const isSound = !(outcome instanceof Error) || outcome.message.includes('no writing');
      const drawn = isSound && given !== file ? await createImageBitmap(given) : null;
      signal.throwIfAborted();
      if (drawn) {
        picture?.close();
        [file, picture, reading] = [given, drawn, null];
        byId('picture-whole-view').replaceChildren(whole(drawn));
        draw();
      }
      if (outcome instanceof Error) throw outcome;
      return outcome;
    }
    const found = await status.run('Reading the picture…', transcribe);
    if (!found) return;
    [reading, earlier, chosen] = [found, [], null];
    solve(found.transcription, []);
  }

  /** @param {Glyph[]} glyphs */
  function change(glyphs) {
    if (!reading) return;
    [reading, chosen] = [{ ...reading, glyphs }, null];
    byId('picture-advice').focus({ preventScroll: true });
    solve(written(glyphs), glyphs.map(({ name }) => name));
  }

  /** @param {string} name */
  function moveTo(name) {
    if (!reading) return;
    earlier.push(reading.glyphs);
    change(renamed(reading.glyphs, isChosen, name));
  }

  /** @param {Glyph | string} it */
  function choose(it) {
    chosen = it === chosen ? null : it;
    mark();
    announce(byId('picture-advice').textContent ?? '');
  }

  /** Shows what is chosen, and leaves the focus where it is. */
  function mark() {
    const glyphs = isCurrent() ? reading?.glyphs.filter(isSymbol) ?? [] : [];
    const isSymbols = glyphs.length > 0 && reading?.script === 'symbols';
    byId('picture-letters').querySelectorAll('button').forEach((label, at) => (label.ariaPressed = String(isChosen(glyphs[at]))));
    for (const entry of byId('picture-key').querySelectorAll('button')) entry.ariaPressed = String(entry.value === chosen);
    const step = !isSymbols ? 'print' : chosen === null ? 'symbols' : typeof chosen === 'string' ? 'symbol' : 'glyph';
    byId('picture-advice').textContent = reading ? ADVICE[step] : 'Crop the picture to its puzzle.';
    byId('picture-new').hidden = step !== 'glyph';
    byId('picture-undo').hidden = !isSymbols || earlier.length === 0;
  }

  function draw() {
    byId('picture-card').hidden = !picture;
    const [shown, current] = [picture, isCurrent() ? reading : null];
    const glyphs = current?.glyphs.filter(isSymbol) ?? [];
    const letters = solution ? plainLetters(glyphs, solution) : [];
    const height = glyphs.map(({ size }) => Math.max(...size)).sort((a, b) => a - b)[glyphs.length >> 1];
    const isSymbols = current?.script === 'symbols';
    const label = (/** @type {Glyph} */ glyph, /** @type {number} */ at) => {
      const letter = element('span', {}, letters[at] ?? '');
      const name = `Glyph ${at + 1}, symbol ${glyph.name} ${letters[at] ?? ''}`.trim();
      const made = isSymbols ? button('', () => choose(glyph), { 'aria-label': name }) : element('div');
      made.append(letter);
      return shown ? over(made, shown, glyph, height) : made;
    };
    const firsts = isSymbols ? glyphs.filter((glyph, at) => glyphs.findIndex(({ name }) => name === glyph.name) === at) : [];
    const entry = (/** @type {Glyph} */ glyph) => {
      const [{ name }, letter] = [glyph, letters[glyphs.indexOf(glyph)] ?? ''];
      const act = () => (chosen === null || chosen === name ? choose(name) : moveTo(name));
      const made = button('', act, { value: name, 'aria-label': `Symbol ${name} ${letter}`.trim() });
      made.append(shown && current ? thumbnail(shown, glyph, current.angle) : '', element('small', {}, name), ' ', element('b', {}, letter));
      return made;
    };
    fill(byId('picture-letters'), glyphs.map(label));
    fill(byId('picture-key'), firsts.map(entry));
    for (const restart of rovers) restart();
    mark();
  }

  function close() {
    picture?.close();
    file = picture = reading = null;
    draw();
  }

  const rovers = ['picture-letters', 'picture-key'].map((id) => rove(byId(id)));
  text.addEventListener('input', () => (reading && isSamePuzzle(written(reading.glyphs), text.value) ? draw() : close()));
  input('picture-overlay').addEventListener('change', () => byId('picture-letters').classList.toggle('bare', !input('picture-overlay').checked));
  byId('picture-new').addEventListener('click', () => reading && moveTo(newName(reading.glyphs)));
  byId('picture-undo').addEventListener('click', () => change(earlier.pop() ?? []));

  return {
    /** @param {File} given */
    open(given) {
      close();
      crop.reset();
      read(given);
    },
    /** @param {Solution | null} found */
    show(found) {
      solution = found;
      draw();
    },
    /** The probability that the text in the box was read rightly, if it came from the picture. */
    sureness: () => (isCurrent() ? reading?.sureness : undefined),
  };
}
