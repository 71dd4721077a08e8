// How far a long search has come, in words.

import { count } from '../wording.js';

/** Each with its seconds, the longest first. @type {[string, number][]} */
const UNITS = [['day', 86_400], ['hour', 3600], ['minute', 60], ['second', 1]];
/** A search that takes fewer seconds needs no estimate. */
const LONG = 5;

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[UNITS.length - 1];
  return count(Math.ceil(seconds / size), unit);
}

/** @param {import('../types.js').Extent} [extent] */
export function howFar(extent) {
  if (!extent || extent.all <= LONG) return '';
  const { done, likeliest, all } = extent;
  const whole = duration(all - done);
  if (done >= likeliest) return ` The likeliest settings have been tried, and the rest take about ${whole}.`;
  const share = Math.floor((100 * done) / likeliest);
  return ` The likeliest settings are ${share}% done and take about ${duration(likeliest - done)} more. All take about ${whole}.`;
}
