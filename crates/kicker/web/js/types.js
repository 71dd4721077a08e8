// The shapes of the server's answers.

/**
 * @typedef {Record<string, string>} Key Cipher symbol to plain letter.
 * @typedef {{text: string, symbol: string | null}} Piece One letter, or what lies between letters.
 * @typedef {{code: string, name: string, alphabet: string}} Language
 * @typedef {{name: string, title: string, family: string, summary: string, key_form: string, example: string}} Cipher
 * @typedef {{name: string, key: string, alphabet?: string}} Step A cipher with its key.
 * @typedef {{pieces: Piece[], clues: Key, has_word_breaks: boolean, notes: string[]}} Layout
 * @typedef {{words: string[], total: number}} Fits
 * @typedef {{done: number, likeliest: number, all: number}} Extent How far a long search has come, in seconds.
 * @typedef {{trying: string, best: string | null, whole?: string, extent?: Extent}} Progress `whole` comes when the best reading changes.
 * @typedef {{title: string, head: string[], rows: string[][], shortened: boolean}} Figure A square, a table or a grid.
 * @typedef {{figures: Figure[], text: string | null, shortened: boolean}} Link What a step looks like, and the text after it.
 * @typedef {{text: string, steps: Step[], missing: string[], notes: string[], chain: Link[]}} Converted
 * @typedef {{input: string, answer: string, explanation: string | null, key: Key}} ContestRow
 * @typedef {{output: string, rows: ContestRow[], warnings: string[]}} ContestAnswer
 * @typedef {{text: string, count: number, probably: string[]}} Group
 * @typedef {{cipher: string, inside: string[], probability: number, evidence: string}} Suspect `inside` is outermost first.
 * @typedef {{period: number, coincidence: number, likely: boolean}} Period
 */

/**
 * @typedef {object} Answer
 * @property {Solution} solution
 * @property {Piece[]} pieces
 * @property {Step[]} inside The steps to undo to reach the symbols of the key and the pieces.
 * @property {{plain: string, cipher: string} | null} rows
 * @property {Link[]} chain
 * @property {[number, number][]} doubtful Stretches of the plaintext, counted in code points.
 * @property {boolean} offers_deep
 */

/**
 * @typedef {{gap: string, name: string, middle: number[], size: number[]}} Glyph In the picture's pixels.
 * @typedef {{transcription: string, script: 'print' | 'morse' | 'symbols', glyphs: Glyph[], sureness: number, angle: number}} Transcription
 */

/**
 * @typedef {object} Keyword
 * @property {string} scheme
 * @property {string} word
 * @property {string | null} second_word
 * @property {boolean} [continues]
 * @property {boolean} [from_highest]
 * @property {string[]} [other_words]
 */

/**
 * @typedef {object} Solution
 * @property {string} plaintext
 * @property {string} [readable] Signallers' German as a person would write it.
 * @property {object} [resume] Where a long search stood when its time ran out.
 * @property {'prose' | 'flag' | 'coordinates' | 'link' | 'number' | 'text'} kind
 * @property {{format: string | null, extension: string, base64: string}} [file] An answer that is bytes.
 * @property {string} language
 * @property {number} confidence
 * @property {Step[]} steps In the order of enciphering.
 * @property {Key} key Empty, as `letters` is, unless each symbol is one letter, in place.
 * @property {Record<string, number>} letters
 * @property {{plaintext: string, confidence: number, key: Key, steps: Step[]}[]} alternatives
 * @property {Keyword | null} keyword
 * @property {number | null} shift
 * @property {boolean} atbash
 * @property {boolean} homophonic
 * @property {boolean} complete
 * @property {boolean} convincing
 * @property {string[]} notes
 */

/**
 * @typedef {object} Hint
 * @property {string} text
 * @property {string[]} wrong
 * @property {string[]} focus
 * @property {Key} reveals
 * @property {{key: string | null, next: number | null} | null} cipher
 * @property {boolean} done
 */

/**
 * @typedef {object} Analysis
 * @property {string} language
 * @property {number} length
 * @property {number | null} words
 * @property {{symbol: string, count: number, share: number}[]} symbols
 * @property {{letter: string, share: number}[]} expected
 * @property {Group[]} pairs
 * @property {Group[]} triples
 * @property {Group[]} doubles
 * @property {Group[]} short_words
 * @property {Group[]} repeated_words
 * @property {{index: number, language: number, random: number}} coincidence
 * @property {string} verdict
 * @property {Suspect[]} ciphers
 * @property {Period[]} periods
 * @property {string[]} notes
 */

export {};
