// The list of ciphers and keys. It lives in a hidden field, to be saved and brought back like any other.

import { cipherNamed, cipherOptions, firstCipher, isMachine } from '../ciphers.js';
import { button, byId, element, fill, input } from '../dom.js';
import { enigmaPanel } from '../enigma/panel.js';
import { setField } from '../fields.js';
import { sentence } from '../wording.js';

/** @import {Step} from '../types.js' */

const MOST_STEPS = 20;
/** The form of the key of a cipher that has none. */
const NO_KEY = 'empty';

/** @returns {Step} */
const firstStep = () => ({ name: firstCipher().name, key: firstCipher().example });

/** @returns {Step[]} */
export function steps() {
  try {
    const saved = JSON.parse(input('convert-steps').value).filter((/** @type {Step} */ step) => cipherNamed(step.name) && typeof step.key === 'string');
    return saved.length ? saved : [firstStep()];
  } catch {
    return [firstStep()];
  }
}

/** @param {Step[]} changed */
export const setSteps = (changed) => setField(input('convert-steps'), JSON.stringify(changed));

/**
 * A key that the user typed may be meant for the next cipher too. An example is not, and nor is a machine's setting.
 * @param {Step} step
 * @param {string} name
 * @returns {Step}
 */
function withCipher(step, name) {
  const example = cipherNamed(name)?.example ?? '';
  const isOwn = step.key && step.key !== cipherNamed(step.name)?.example;
  return { name, key: isOwn && example && !isMachine(step.name) && !isMachine(name) ? step.key : example };
}

/**
 * @param {number} at
 * @param {string} selector
 */
const partOf = (at, selector) => /** @type {HTMLElement | null} */ (byId('convert-list').children[at]?.querySelector(selector));

/**
 * @param {Step[]} changed
 * @param {number} at The step that gets the focus.
 */
function change(changed, at) {
  setSteps(changed);
  partOf(at, 'select')?.focus();
}

/**
 * @param {number} at
 * @param {number} count
 */
function moves(at, count) {
  const up = () => change(steps().toSpliced(at - 1, 2, steps()[at], steps()[at - 1]), at - 1);
  const remove = () => change(steps().toSpliced(at, 1), Math.min(at, count - 2));
  return element('div', { class: 'moves' },
    at > 0 ? button('↑', up, { 'aria-label': `Move step ${at + 1} up` }) : '',
    count > 1 ? button('×', remove, { 'aria-label': `Remove step ${at + 1}` }) : '');
}

/**
 * @param {Step} step
 * @param {number} at
 * @param {Step[]} all
 * @param {(at: number, key: string) => void} onKey
 */
function row(step, at, all, onKey) {
  const { summary, key_form: form, example } = cipherNamed(step.name) ?? firstCipher();
  const which = all.length > 1 ? ` ${at + 1}` : '';
  const [helpId, errorId] = [`convert-help-${at}`, `convert-error-${at}`];
  const menu = element('select', {}, ...cipherOptions());
  menu.value = step.name;
  menu.addEventListener('input', () => change(steps().with(at, withCipher(steps()[at], menu.value)), at));
  const key = element('input', { value: step.key, 'aria-describedby': `${errorId} ${helpId}`, spellcheck: 'false', autocapitalize: 'none', autocomplete: 'off' });
  key.addEventListener('input', () => onKey(at, key.value));
  const hasKey = form !== NO_KEY;
  const help = hasKey ? [` The key is ${form}`, ...(example ? [', as in ', element('code', {}, example)] : []), '.'] : [' It has no key.'];
  return element('li', { class: 'card' },
    element('label', {}, `Cipher${which} `, menu),
    hasKey ? element('label', { class: 'key-field' }, `Key${which} `, key) : '',
    moves(at, all.length),
    element('p', { id: errorId, class: 'field-error', role: 'alert' }),
    step.name === 'enigma' ? enigmaPanel(key, false) : '',
    element('p', { id: helpId, class: 'aside' }, summary, ...help, step.alphabet ? ` Its alphabet here is ${step.alphabet}.` : ''));
}

/**
 * Puts a route's complaint about a step beside that step's key.
 * @param {string} message
 * @returns {HTMLElement | null} the field at fault, if the complaint is of that kind
 */
export function blame(message) {
  const [, at, cause] = /^steps\[(\d+)\]\.\w+: (.*)/s.exec(message) ?? [];
  const [field, error] = [partOf(Number(at), 'input'), partOf(Number(at), '.field-error')];
  if (!field || !error) return null;
  // The key's right form is on the next line already.
  error.textContent = sentence(cause.replace(/; the key of .*/s, ''));
  field.ariaInvalid = 'true';
  return field;
}

export function clearBlame() {
  for (const error of byId('convert-list').querySelectorAll('.field-error')) error.textContent = '';
  for (const field of byId('convert-list').querySelectorAll('input')) field.ariaInvalid = null;
}

export function editSteps() {
  const store = input('convert-steps');
  /** What the rows hold. They are not drawn again for their own typing, which would lose the caret. */
  let drawn = '';

  function draw() {
    if (drawn === JSON.stringify(steps())) return;
    const all = steps();
    drawn = JSON.stringify(all);
    fill(byId('convert-list'), all.map((step, at) => row(step, at, all, typeKey)));
    byId('convert-add').hidden = all.length >= MOST_STEPS;
    byId('convert-order').hidden = all.length < 2;
  }

  /**
   * @param {number} at
   * @param {string} key
   */
  function typeKey(at, key) {
    const changed = steps().with(at, { ...steps()[at], key });
    drawn = JSON.stringify(changed);
    setSteps(changed);
  }

  store.addEventListener('input', draw);
  byId('convert-add').addEventListener('click', () => change([...steps(), firstStep()], steps().length));
  draw();
}
