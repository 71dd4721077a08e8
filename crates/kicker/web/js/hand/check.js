// A few characters by which a board knows the setter's answer, and from which nobody can read it.

/** Those of the 32-bit FNV-1a hash. The browser's own digests need HTTPS, which a school's host may lack. */
const [OFFSET, PRIME] = [0x811c9dc5, 0x01000193];
/** The number of characters, and their hash. */
const FORM = /^(\d+)-[\da-f]{8}$/;

const bare = (/** @type {string} */ text) => text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];

/** @param {string} answer */
export function checkOf(answer) {
  const characters = bare(answer);
  const hash = characters.reduce((sum, character) => Math.imul(sum ^ character.charCodeAt(0), PRIME), OFFSET);
  return `${characters.length}-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/**
 * Padding or a printed clue may follow the answer.
 * @param {string} reading
 * @param {string} [check]
 * @returns {boolean | undefined} undefined if the check is missing or damaged
 */
export function passes(reading, check = '') {
  const length = FORM.exec(check)?.[1];
  return length ? checkOf(bare(reading).slice(0, Number(length)).join('')) === check : undefined;
}
