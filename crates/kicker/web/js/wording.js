// Numbers and messages as a reader wants them.

/** Never rounds a doubt away to 0% or 100%. @param {number} probability */
export function percent(probability) {
  if (probability > 0.99) return 'over 99%';
  return probability < 0.01 ? 'under 1%' : `${Math.round(probability * 100)}%`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export function sentence(text) {
  return capitalised(text) + (/[.?!]$/.test(text) ? '' : '.');
}
