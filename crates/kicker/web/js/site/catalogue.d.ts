// `cargo xtask site` writes catalogue.js, which says what this version of the site is made of.

/** A gzipped file, whose name changes with its content. */
export interface Packed {
  /** From the site's root. */
  path: string;
  /** Its bytes on the wire. */
  packed: number;
  /** Its bytes once unpacked, and their SHA-256 in hexadecimal. */
  size: number;
  digest: string;
}

/** What is downloaded as a whole: the engine, the reader of pictures, or a language. */
export interface Part {
  name: string;
  files: Packed[];
}

export interface Language extends Part {
  code: string;
  /** In Base64, a model that has the language's name and alphabet, and none of its words. */
  outline: string;
}

export const engine: Part;
/** What cuts a picture into glyphs. */
export const cutter: Part;
/** English comes first. */
export const languages: Language[];
/** The answers of the routes that take no body. */
export const lists: Record<string, unknown>;
