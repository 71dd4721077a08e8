// Texts for the tests, enciphered here so that the right answer is known.

const CIPHER_ROW = 'QWERTYUIOPASDFGHJKLZXCVBNM';

export const encipher = (plain) => plain.replace(/[a-z]/g, (letter) => CIPHER_ROW[letter.charCodeAt(0) - 97]);

export const PLAIN = 'the keeper of the lighthouse wrote to his daughter every morning before the boats went out.';
export const CIPHER = encipher(PLAIN);
export const LONG_PLAIN = `${PLAIN} `.repeat(70).trim();
export const MARKUP = '<script>alert(1)</script> "><img src=x>';
