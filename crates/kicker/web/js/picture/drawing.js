// Draws a picture, the letters over its glyphs, and a glyph alone.

import { element } from '../dom.js';

/** @import {Glyph} from '../types.js' */

/** The most pixels along the picture's longer side, and along a glyph's. */
const [LARGEST, THUMBNAIL] = [2000, 80];
/** The paper around a glyph, as a share of its size. */
const MARGIN = 0.12;

/** @param {ImageBitmap} picture */
export function whole(picture) {
  const scale = Math.min(1, LARGEST / Math.max(picture.width, picture.height));
  const canvas = element('canvas', { role: 'img', 'aria-label': 'The picture' });
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * @param {ImageBitmap} picture
 * @param {Glyph} glyph
 * @param {number} angle
 */
export function thumbnail(picture, { middle, size }, angle) {
  const canvas = element('canvas', { width: String(THUMBNAIL), height: String(THUMBNAIL) });
  const context = canvas.getContext('2d');
  if (!context) return canvas;
  const [width, height] = size.map((side) => side + 2 * MARGIN * Math.max(...size));
  const scale = THUMBNAIL / Math.max(width, height);
  context.translate(THUMBNAIL / 2, THUMBNAIL / 2);
  context.scale(scale, scale);
  context.rect(-width / 2, -height / 2, width, height);
  context.clip();
  context.rotate(-angle);
  context.drawImage(picture, -middle[0], -middle[1]);
  return canvas;
}

/**
 * Lays an element over a glyph.
 * @template {HTMLElement} T
 * @param {T} label
 * @param {ImageBitmap} picture
 * @param {Glyph} glyph
 * @param {number} height That of the usual glyph, which sets the size of the letters.
 */
export function over(label, picture, { middle, size }, height) {
  const across = (/** @type {number} */ pixels) => `${(100 * pixels) / picture.width}cqw`;
  Object.assign(label.style, {
    left: across(middle[0]),
    top: across(middle[1]),
    width: across(size[0]),
    height: across(Math.max(size[1], height)),
    fontSize: across(0.62 * height),
  });
  return label;
}
