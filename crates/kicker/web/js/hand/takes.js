// The ways to take a run of keystrokes. People type only the missing letters, or the whole text, and they make slips.
// One keystroke seldom shows which, so every fair take is kept, and the board shows the one that assumes least.

import { placeOf } from './blanks.js';

/** @import {Key} from '../types.js' */
/** @import {Blanks} from './blanks.js' */

/**
 * @typedef {object} Take
 * @property {Key} key The letters on the board.
 * @property {number} cursor
 * @property {number} next Where the next letter belongs if the text is being typed in full.
 * @property {boolean} isInFull Whether the typist has been seen to type letters that were filled.
 * @property {boolean} [isAfterSpace]
 * @property {number} cost
 * @property {string} [remark] Why the last keystroke put nothing on the board.
 */

/** What a take pays for each thing that it assumes. A slip costs more than two oddities, so that it needs evidence. */
const COST = {
  /** Odd, but meant: a letter for a second symbol, a word left unfinished, or no space where there have been spaces. */
  oddity: 1,
  /** A wrong letter, or a word of a full text that is broken off. The rarer slips follow, a little dearer to break ties. */
  slip: 3,
  /** The wrong letter was the one typed before. */
  earlierSlip: 3.25,
  extraOrMissed: 3.5,
  /** From the full text to the missing letters only. */
  changeOfWay: 4,
};
/** Enough for a take to outlast two more slips, while it waits for the letter that will prove it. */
const [MOST_TAKES, MOST_BEHIND] = [24, 8];

export class Run {
  #puzzle;
  #skips;
  #start;
  #keyAtStart;
  #hasSpaces = false;
  /** The cheapest first. @type {Take[]} */
  takes;

  /**
   * @param {Blanks} puzzle
   * @param {boolean} skips Whether the cursor skips filled letters.
   */
  constructor(puzzle, skips) {
    this.#puzzle = puzzle;
    this.#skips = skips;
    this.#start = placeOf(puzzle);
    this.#keyAtStart = puzzle.key;
    this.takes = [{ key: this.#keyAtStart, cursor: this.#start, next: this.#start, isInFull: false, cost: 0 }];
  }

  /** @param {string} letter */
  letter(letter) {
    this.#branch((take) => {
      const { letters } = this.#puzzle;
      const lacksSpace = this.#hasSpaces && !take.isAfterSpace && /\s/.test(letters[take.next]?.before ?? '');
      const afterMissed = take.next + 1 < letters.length ? this.#meant(this.#past(take, take.next), letter) : [];
      return [
        ...this.#meant(take, letter).map((it) => paying(it, lacksSpace ? COST.oddity : 0)),
        { ...paying(take, COST.extraOrMissed), remark: `“${letter}” was taken for a slip.` },
        ...afterMissed.map((it) => paying(it, COST.extraOrMissed)),
      ].map((it) => ({ ...it, isAfterSpace: false }));
    });
  }

  /** Ends the word that is being typed. Between words it does nothing. */
  space() {
    this.#hasSpaces = true;
    this.#branch((take) => {
      const { next, cursor, isInFull } = take;
      const word = this.#puzzle.letters[next]?.word;
      if (!word || next === word.start) return [{ ...take, isAfterSpace: true }];
      const leavesBlanks = cursor >= next && cursor < word.end;
      const ended = { ...take, next: word.end, cursor: leavesBlanks ? this.#within(word.end) : cursor, isAfterSpace: true };
      const cost = isInFull ? COST.slip : leavesBlanks ? COST.oddity : 0;
      return [paying(ended, cost), paying(take, COST.extraOrMissed)];
    });
  }

  /** @param {(take: Take) => Take[]} ways */
  #branch(ways) {
    const all = this.takes.flatMap((take) => ways({ ...take, remark: undefined })).sort((a, b) => a.cost - b.cost);
    /** @type {Map<string, Take>} */
    const distinct = new Map();
    for (const take of all) {
      if (distinct.size === MOST_TAKES || take.cost > all[0].cost + MOST_BEHIND) break;
      const name = [take.cursor, take.next, take.isInFull, this.#puzzle.symbols.map((symbol) => take.key[symbol])].join();
      if (!distinct.has(name)) distinct.set(name, take);
    }
    this.takes = [...distinct.values()];
  }

  /**
   * The takes in which a letter was meant for the next place or for the cursor's.
   * @param {Take} take
   * @param {string} letter
   * @returns {Take[]}
   */
  #meant(take, letter) {
    const { next, cursor, isInFull, key } = take;
    const { letters, isHomophonic } = this.#puzzle;
    const symbol = letters[next]?.symbol;
    const atCursor = () => {
      const put = this.#put(take, cursor, letter);
      return next === cursor ? put : paying({ ...put, isInFull: false }, isInFull ? COST.changeOfWay : 0);
    };
    if (!key[symbol]) return [atCursor()];
    if (key[symbol] === letter) return [{ ...this.#past(take, next), isInFull: true }, ...(isHomophonic && next !== cursor ? [atCursor()] : [])];
    // Whoever types over a letter is mending it, unless they are typing the text and have typed that letter already.
    if (next === cursor && !(isInFull && this.#wasTyped(symbol, next))) return [atCursor()];
    const remark = `${this.#puzzle.label(symbol)} is ${key[symbol]} already, so “${letter}” was taken for a slip. To change it, choose it and type.`;
    const kept = { ...this.#past(take, next), isInFull: true, remark };
    const { key: mended, cost } = this.#put(take, next, letter);
    // A letter that was on the board before this run has a second witness.
    const wasThere = this.#keyAtStart[symbol] === letter;
    return [
      ...(next === cursor ? [] : [atCursor()]),
      paying(kept, COST.slip),
      ...(mended === key ? [] : [paying({ ...kept, key: mended, cost, remark: undefined }, wasThere ? 0 : COST.earlierSlip)]),
    ];
  }

  /**
   * @param {Take} take
   * @param {number} at
   * @param {string} letter
   * @returns {Take}
   */
  #put(take, at, letter) {
    const { symbol } = this.#puzzle.letters[at];
    const remark = this.#puzzle.objection(symbol, letter);
    if (remark && !take.key[symbol]) return { ...take, next: at, remark };
    const key = remark ? take.key : { ...take.key, ...this.#puzzle.following(symbol, letter) };
    const cost = take.cost + COST.oddity * (this.#shared(key) - this.#shared(take.key));
    // Whoever types over a letter is mending a word, and means the next one too.
    const cursor = take.key[symbol] || !this.#skips ? this.#within(at + 1) : this.#blankAfter(key, at);
    return { ...take, key, cursor, next: at + 1, cost, remark };
  }

  /**
   * Goes on from a place, and takes the cursor along if it was there.
   * @param {Take} take
   * @param {number} at
   */
  #past(take, at) {
    return { ...take, next: at + 1, cursor: take.cursor === at ? this.#within(at + 1) : take.cursor };
  }

  /**
   * @param {string} symbol
   * @param {number} end
   */
  #wasTyped(symbol, end) {
    const twins = this.#puzzle.twinsOf(symbol);
    return this.#puzzle.letters.slice(this.#start, end).some((it) => twins.includes(it.symbol));
  }

  /** How many symbols have the letter of another, where none may. @param {Key} key */
  #shared(key) {
    return this.#puzzle.isHomophonic ? 0 : Object.keys(key).length - new Set(Object.values(key)).size;
  }

  /**
   * Goes round the end if need be. With no blank left, it is the next place.
   * @param {Key} key
   * @param {number} at
   */
  #blankAfter(key, at) {
    const { letters, symbols } = this.#puzzle;
    if (symbols.every((symbol) => key[symbol])) return this.#within(at + 1);
    let place = at;
    do place = (place + 1) % letters.length;
    while (key[letters[place].symbol]);
    return place;
  }

  /** @param {number} at */
  #within(at) {
    return Math.min(at, this.#puzzle.letters.length - 1);
  }
}

/**
 * @param {Take} take
 * @param {number} cost
 * @returns {Take}
 */
const paying = (take, cost) => ({ ...take, cost: take.cost + cost });
