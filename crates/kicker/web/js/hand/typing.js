// Turns what happens in a text field into typed characters.
// Phone keyboards, dead keys and input methods send no usable key events, so this reads the text.

/** Always in the field, so that a phone's backspace has something to delete. */
const FILLER = '\u200b';

/**
 * @param {HTMLInputElement} field
 * @param {object} on
 * @param {(character: string) => void} on.type
 * @param {() => void} on.retract The keyboard took back the last character that it was composing.
 * @param {() => void} on.backspace
 * @returns {() => void} to call when the cursor is moved, after which nothing can be retracted
 */
export function onTyping(field, on) {
  /** @type {string[]} */
  let seen = [];
  let settled = 0;

  function reset() {
    field.value = FILLER;
    seen = [];
    settled = 0;
  }

  /** @param {boolean} composing */
  function read(composing) {
    const all = [...field.value.replace(FILLER, '').normalize()];
    // A dead key shows its accent until the letter comes.
    const typed = composing ? all.filter((character) => /[\p{Ll}\p{Lu}]/u.test(character)) : all;
    let same = 0;
    while (same < seen.length && seen[same] === typed[same]) same++;
    seen.slice(Math.max(same, settled)).forEach(on.retract);
    typed.slice(same).forEach(on.type);
    if (!field.value && !seen.length) on.backspace();
    seen = typed;
    settled = Math.min(settled, same);
    if (!composing) reset();
  }

  field.addEventListener('input', (event) => read(event instanceof InputEvent && event.isComposing));
  field.addEventListener('compositionend', () => read(false));
  field.addEventListener('focus', reset);
  return () => (settled = seen.length);
}
