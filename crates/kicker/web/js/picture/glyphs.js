// A picture's glyphs as a text, and the plain letter for each.

/** @import {Glyph, Solution} from '../types.js' */

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** @param {Glyph[]} glyphs */
export const written = (glyphs) => glyphs.map(({ gap, name }) => gap + name).join('');

/** Punctuation is no symbol. @param {Glyph} glyph */
export const isSymbol = (glyph) => LETTER_OR_DIGIT.test(glyph.name);

/** A number that no symbol has yet. @param {Glyph[]} glyphs */
export const newName = (glyphs) => String(1 + Math.max(...glyphs.map(({ name }) => Number(name) || 0)));

/**
 * @param {Glyph[]} glyphs
 * @param {(glyph: Glyph) => boolean} isMoved
 * @param {string} name
 */
export const renamed = (glyphs, isMoved, name) => glyphs.map((glyph) => (isMoved(glyph) ? { ...glyph, name } : glyph));

/**
 * By the key, or else in order. A cipher that changes the number of letters leaves the glyphs bare.
 * @param {Glyph[]} glyphs
 * @param {Solution} solution
 */
export function plainLetters(glyphs, { key, plaintext }) {
  const letters = [...plaintext].filter((character) => LETTER_OR_DIGIT.test(character));
  const inOrder = (letters.length === glyphs.filter(isSymbol).length ? letters : []).values();
  return glyphs.map((glyph) => (isSymbol(glyph) ? inOrder.next().value ?? key[glyph.name.toUpperCase()] ?? '' : ''));
}
