// Tables whose rows have a name, and the bars in them.

import { element } from '../dom.js';

/**
 * @param {string} caption
 * @param {string} style
 * @param {HTMLElement} heading
 * @param {(Node | string)[][]} rows
 */
export function table(caption, style, heading, rows) {
  const body = rows.map(([name, ...cells]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...cells.map((cell) => element('td', {}, cell))));
  return element('table', { class: style }, element('caption', {}, caption), heading, element('tbody', {}, ...body));
}

/**
 * @param {string[]} names
 * @param {string} style
 */
export function heading(names, style = '') {
  return element('thead', { class: style }, element('tr', {}, ...names.map((name) => element('th', { scope: 'col' }, name))));
}

/**
 * An element that the style sheet sizes or places by `--share`.
 * @param {string} style
 * @param {number} share Of the chart's scale, from 0 to 1.
 * @param {(Node | string)[]} children
 */
export function measured(style, share, ...children) {
  const made = element('span', { class: style }, ...children);
  made.style.setProperty('--share', `${100 * share}%`);
  return made;
}
