// The options for a whole paper.

import { byId, input, select } from '../dom.js';
import { recall, setField } from '../fields.js';
import { numberIn } from '../numbers.js';
import { keyForm } from './menus.js';

/** The cipher that has schemes and keywords. */
const SUBSTITUTION = 'substitution';

/** The fields that the chosen cipher and alphabet have a use for. */
function fieldsInUse() {
  const cipher = select('make-cipher').value;
  const scheme = select('make-scheme').value;
  const keywords = cipher === SUBSTITUTION ? { K1: 1, K2: 1, K3: 1, K4: 2 }[scheme] ?? 0 : 0;
  return {
    'make-scheme': cipher === SUBSTITUTION,
    'make-key': cipher === SUBSTITUTION ? scheme === 'random' : keyForm(cipher) !== '',
    'make-keyword': keywords > 0,
    'make-second-keyword': keywords > 1,
  };
}

function showFieldsInUse() {
  const used = fieldsInUse();
  for (const [id, isUsed] of Object.entries(used)) byId(id).parentElement?.toggleAttribute('hidden', !isUsed);
  byId('make-key-form').textContent = used['make-key'] ? keyForm(select('make-cipher').value) : '';
}

export function startOptions() {
  const cipher = select('make-cipher');
  if (recall(cipher.id) === undefined) cipher.value = SUBSTITUTION;
  // One cipher's key means nothing to the next.
  cipher.addEventListener('change', () => setField(input('make-key'), ''));
  for (const menu of [cipher, select('make-scheme')]) menu.addEventListener('input', showFieldsInUse);
  showFieldsInUse();
}

/** The options as the `make` routes take them. */
export function readOptions() {
  const used = fieldsInUse();
  const typed = (/** @type {keyof used} */ id) => (used[id] && input(id).value.trim()) || undefined;
  return {
    cipher: select('make-cipher').value,
    key: typed('make-key'),
    scheme: used['make-scheme'] ? select('make-scheme').value : undefined,
    keyword: [typed('make-keyword'), typed('make-second-keyword')].filter(Boolean),
    lang: select('make-lang').value,
    no_spaces: input('make-no-spaces').checked,
    seed: numberIn(input('make-seed')),
    time: numberIn(input('make-time')),
  };
}
