// A machine that is kept in step with the field of its key.

import { element, fill } from '../dom.js';
import { setField } from '../fields.js';
import { drawMachine } from './drawing.js';
import { read, write } from './key.js';

/** @import {Machine} from './key.js' */

/**
 * @param {HTMLInputElement} field
 * @param {boolean} takesBlanks
 */
export function enigmaPanel(field, takesBlanks) {
  const panel = element('div', { class: 'enigma-panel' });
  const controls = () => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll('select, button, input')]);
  const set = (/** @type {Machine} */ changed) => setField(field, write(changed));
  let held = '';

  /**
   * @param {Machine} machine
   * @param {string} letter
   */
  function touch(machine, letter) {
    const others = machine.plugs.filter((pair) => !pair.includes(letter));
    const [isPulled, from] = [!held && others.length < machine.plugs.length, held];
    held = from || isPulled ? '' : letter;
    if (isPulled) set({ ...machine, plugs: others });
    else if (from && from !== letter) set({ ...machine, plugs: [...others, [from, letter].sort().join('')].sort() });
    else draw();
  }

  /** @param {Machine} machine */
  function morePlugs(machine) {
    const box = element('input', { type: 'checkbox' });
    box.checked = machine.mayHaveMore;
    box.addEventListener('input', () => set({ ...machine, mayHaveMore: box.checked }));
    return element('label', { class: 'check' }, box, 'There may be more plugs');
  }

  function draw() {
    const machine = read(field.value, takesBlanks);
    const focused = controls().findIndex((control) => control === document.activeElement);
    const count = controls().length;
    const advice = `Choose two sockets to join them, or a plugged one to free it.${takesBlanks ? ' Leave ? wherever you do not know.' : ''}`;
    fill(panel, machine
      ? [drawMachine(machine, { set, touch: (letter) => touch(machine, letter), held, takesBlanks }), takesBlanks ? morePlugs(machine) : '', element('p', { class: 'aside' }, advice)]
      : [element('p', { class: 'aside' }, 'To set the machine here, write the key as in B,I II III,AAA,AAA,AB CD.')]);
    // Only the reflector, which comes first, changes how many controls there are.
    if (focused >= 0) controls()[controls().length === count ? focused : 0]?.focus();
  }

  // The key's field speaks for all of these.
  for (const kind of ['input', 'change']) panel.addEventListener(kind, (event) => event.stopPropagation());
  field.addEventListener('input', () => {
    held = '';
    draw();
  });
  draw();
  return panel;
}
