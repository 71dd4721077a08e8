// A machine that is kept in step with the field of its key.

import { ask } from '../api.js';
import { announce, element, fill } from '../dom.js';
import { setField } from '../fields.js';
import { rove } from '../roving.js';
import { drawMachine } from './drawing.js';
import { ofFigures, read, untouched, write } from './key.js';

/** @import {Converted} from '../types.js' */
/** @import {Machine} from './key.js' */

/** Long enough to type the next letter of a key, before the library is asked to read it. */
const PAUSE_MS = 250;
const ADVICE = 'Choose two sockets to join them, or a plugged one to free it.';
const ADVICE_ON_BLANKS = `Leave ? wherever you do not know. ${ADVICE}`;
const OUT_OF_STEP = 'The drawing does not show the key as it is written. Setting anything here replaces that key.';

/**
 * A whole key in any notation, as the library reads it.
 * @param {string} key
 */
async function readByLibrary(key) {
  /** @type {Converted | null} */
  const converted = await ask('encrypt', { text: 'A', cipher: 'enigma', key, chain: true }).catch(() => null);
  return converted && ofFigures(converted.chain[0].figures);
}

/**
 * @param {HTMLInputElement} field
 * @param {boolean} takesBlanks
 */
export function enigmaPanel(field, takesBlanks) {
  const [drawing, advice] = [element('div'), element('p', { class: 'aside' })];
  const panel = element('div', { class: 'enigma-panel' }, drawing, advice);
  const resetSockets = rove(drawing, '.socket');
  const set = (/** @type {Machine} */ changed) => setField(field, write(changed));
  /** The last key that could be read. It stays while another is typed, so that the page does not jump. */
  let machine = untouched(takesBlanks);
  /** The socket whose cable is in the hand, if any. */
  let held = '';
  let pause = 0;

  /** @param {string} letter */
  function touch(letter) {
    const others = machine.plugs.filter((pair) => !pair.includes(letter));
    if (held === letter) return hold('');
    if (!held && others.length === machine.plugs.length) return hold(letter);
    announce(held ? `${held} is plugged to ${letter}.` : `${letter} is free.`);
    set({ ...machine, plugs: held ? [...others, [held, letter].sort().join('')].sort() : others });
  }

  /** @param {string} letter */
  function hold(letter) {
    held = letter;
    announce(held ? `Choose the socket to join to ${held}.` : 'The cable is put back.');
    draw();
  }

  function morePlugs() {
    const box = element('input', { type: 'checkbox', 'data-control': 'more' });
    box.checked = machine.mayHaveMore;
    box.addEventListener('input', () => set({ ...machine, mayHaveMore: box.checked }));
    return element('label', { class: 'check' }, box, 'There may be more plugs');
  }

  function draw() {
    const focused = drawing.querySelector(':focus')?.getAttribute('data-control');
    fill(drawing, [drawMachine(machine, { set, touch, held, takesBlanks }), takesBlanks ? morePlugs() : '']);
    resetSockets();
    /** @type {HTMLElement | null} */ (drawing.querySelector(`[data-control="${focused}"]`))?.focus();
  }

  /** @param {Machine | null} found */
  function show(found) {
    machine = found ?? machine;
    held = '';
    panel.classList.toggle('out-of-step', !found);
    advice.textContent = found ? (takesBlanks ? ADVICE_ON_BLANKS : ADVICE) : OUT_OF_STEP;
    draw();
  }

  function follow() {
    clearTimeout(pause);
    const written = field.value;
    const found = read(written, takesBlanks);
    // The library draws only whole keys, in which plugs that are left out are none and not unknown.
    if (found || takesBlanks) return show(found);
    pause = setTimeout(async () => {
      const loose = await readByLibrary(written);
      if (field.value === written) show(loose);
    }, PAUSE_MS);
  }

  // The key's field speaks for all of these.
  for (const kind of ['input', 'change']) panel.addEventListener(kind, (event) => event.stopPropagation());
  panel.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || !held) return;
    event.preventDefault();
    hold('');
  });
  field.addEventListener('input', follow);
  draw();
  follow();
  return panel;
}
