// Texts for the tests, enciphered here so that the right answer is known.

const CIPHER_ROW = 'QWERTYUIOPASDFGHJKLZXCVBNM';

export const encipher = (plain) => plain.replace(/[a-z]/g, (letter) => CIPHER_ROW[letter.charCodeAt(0) - 97]);

export function vigenere(plain, key) {
  let at = 0;
  const shift = (letter) => (letter.charCodeAt(0) - 97 + key.charCodeAt(at++ % key.length) - 65) % 26;
  return plain.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + shift(letter)));
}

export const PLAIN = 'the keeper of the lighthouse wrote to his daughter every morning before the boats went out.';
export const CIPHER = encipher(PLAIN);
export const OTHER_PLAIN = 'she kept all of his letters in a blue box under the stairs.';
/** Longer than the puzzles that it stands over. */
export const HEADER = 'The Daily Cryptogram\nEach letter in this puzzle stands for another. Single letters, short words and the length of the words are all hints.\n\n';
export const LONG_PLAIN = `${PLAIN} `.repeat(70).trim();
export const MARKUP = '<script>alert(1)</script> "><img src=x>';

/** Numbers that no cipher reads, of so many kinds that a search of them is a long one. */
export function noise(length) {
  let state = 1;
  return Array.from({ length }, () => 100 + ((state = (state * 48271) % 2147483647) % 300)).join(' ');
}
