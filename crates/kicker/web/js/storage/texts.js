// Long texts have items of their own, so that a keystroke elsewhere does not rewrite them,
// and so that they can give way to puzzles when room runs out.

/** @import {Work} from './format.js' */

const PREFIX = 'kicker.workbench.text.';
/** Stands among the fields' ids for the text of Solve's pins. */
const PINNED = 'pinned';
/** A few pages. Anything shorter costs nothing to rewrite. */
const LONGEST_INLINE = 20_000;

const storedNames = () => Object.keys(localStorage).filter((item) => item.startsWith(PREFIX)).map((item) => item.slice(PREFIX.length));

/** @param {Work} work */
export function partTexts(work) {
  const short = { ...work, fields: { ...work.fields }, pinned: { ...work.pinned } };
  const long = new Map(Object.entries(work.fields).filter(([, text]) => text.length > LONGEST_INLINE));
  for (const id of long.keys()) delete short.fields[id];
  if (work.pinned.text.length > LONGEST_INLINE) {
    short.pinned.text = '';
    if (Object.keys(work.pinned.pins).length) long.set(PINNED, work.pinned.text);
  }
  return { short, long };
}

/** @param {Work} work */
export function readTexts(work) {
  for (const name of storedNames()) {
    const text = localStorage.getItem(PREFIX + name) ?? '';
    if (name === PINNED) work.pinned = { ...work.pinned, text };
    else work.fields[name] = text;
  }
}

/** @param {Map<string, string>} [kept] */
export function dropTexts(kept) {
  for (const name of storedNames()) {
    if (localStorage.getItem(PREFIX + name) !== kept?.get(name)) localStorage.removeItem(PREFIX + name);
  }
}

/**
 * @param {Map<string, string>} long
 * @returns {boolean} whether all of them found room
 */
export function writeTexts(long) {
  let all = true;
  for (const [name, text] of long) {
    try {
      if (localStorage.getItem(PREFIX + name) !== text) localStorage.setItem(PREFIX + name, text);
    } catch {
      all = false;
    }
  }
  return all;
}
