// Edits a paper question by question. The view's text stays the one copy: each edit writes it anew, as CSV.

import { ask } from '../api.js';
import { byId, details, fill, fillList, textarea } from '../dom.js';
import { setField } from '../fields.js';
import { download } from '../download.js';
import { replacing } from '../replaced.js';
import { sentence } from '../wording.js';
import { COLUMNS, Card } from './card.js';

/** @import {Outcome, Questions, Row} from './types.js' */

/** Without it, Excel takes UTF-8 for an older encoding. */
const BYTE_ORDER_MARK = '\ufeff';

/** @param {string[][]} rows */
function csv(rows) {
  const quoted = (/** @type {string} */ cell) => (/[",;\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return [COLUMNS, ...rows].map((cells) => `${cells.map(quoted).join(',')}\n`).join('');
}

/** The first click of two moves the questions, so the second would land on another's button. @param {MouseEvent} event */
function ignoreRepeat(event) {
  if (event.detail > 1 && event.target instanceof HTMLButtonElement) event.stopPropagation();
}

export class Editor {
  #text = textarea('make-text');
  #root = details('make-editor');
  #list = byId('make-questions');
  /** @type {Card[]} */
  #cards = [];
  /** The text that the cards stand for, or are being read from. @type {string | null} */
  #shown = null;
  /** Whether that text has something that the cards lack, such as another column. */
  #hasMore = false;
  #reading = Promise.resolve();
  /** @type {Outcome[]} */
  #outcomes = [];

  constructor() {
    this.#root.addEventListener('toggle', () => this.#refresh());
    this.#text.addEventListener('input', () => {
      this.#outcomes = [];
      this.#refresh();
    });
    this.#root.addEventListener('click', ignoreRepeat, { capture: true });
    this.#list.addEventListener('input', () => this.#write());
    byId('make-add').addEventListener('click', async () => {
      await this.#reading;
      this.#arrange([...this.#cards, this.#card({})]);
      this.#cards.at(-1)?.focus();
    });
    byId('make-save-table').addEventListener('click', async () => {
      await this.#reading;
      download('paper.csv', 'text/csv', BYTE_ORDER_MARK + (this.#hasMore ? this.#text.value : this.#csv()));
    });
  }

  /** Puts each error and warning beside its question. @param {Outcome[]} outcomes */
  mark(outcomes) {
    this.#outcomes = outcomes;
    if (this.#shown !== this.#text.value) return;
    const cards = this.#filled();
    for (const { number, error, warnings } of outcomes) cards[number - 1]?.mark((error ? [error] : warnings).map(sentence).join(' '));
  }

  /** @param {number} number */
  async open(number) {
    this.#root.open = true;
    await this.#refresh();
    this.#filled()[number - 1]?.focus();
  }

  #refresh() {
    if (this.#root.open && this.#shown !== this.#text.value) this.#reading = this.#read(this.#text.value);
    return this.#reading;
  }

  /** @param {string} text */
  async #read(text) {
    this.#shown = text;
    this.#list.inert = true;
    /** @type {Pick<Questions, 'rows' | 'warnings'> & {failed?: true}} */
    const { rows, warnings, failed } = await ask('make/questions', { text }).catch((error) => ({ rows: [], warnings: [error.message], failed: true }));
    if (this.#shown !== text) return;
    this.#list.inert = false;
    this.#hasMore = warnings.length > 0 || rows.some(({ fault }) => fault);
    fillList(byId('make-editor-notes'), warnings.map(sentence));
    byId('make-add').hidden = Boolean(failed);
    this.#arrange((rows.length || failed ? rows : [{}]).map((row) => this.#card(row)));
    this.mark(this.#outcomes);
  }

  /** @param {Partial<Row>} cells */
  #card(cells) {
    return new Card(cells, { raise: (card) => this.#raise(card), remove: (card) => this.#remove(card) });
  }

  /** @param {Card} card */
  #raise(card) {
    const place = this.#cards.indexOf(card);
    this.#arrange(this.#cards.toSpliced(place - 1, 2, card, this.#cards[place - 1]));
    this.#write();
    card.focus();
  }

  /** @param {Card} card */
  #remove(card) {
    const place = this.#cards.indexOf(card);
    this.#arrange(this.#cards.toSpliced(place, 1));
    this.#write(true);
    (this.#cards[place] ?? byId('make-add')).focus();
  }

  /** @param {Card[]} cards */
  #arrange(cards) {
    this.#cards = cards;
    cards.forEach((card, place) => (card.number = place + 1));
    fill(this.#list, cards.map(({ root }) => root));
  }

  /** A blank card is no row, as in a spreadsheet. */
  #filled() {
    return this.#cards.filter(({ cells }) => cells.some(Boolean));
  }

  #csv() {
    return csv(this.#filled().map(({ cells }) => cells));
  }

  /** @param {boolean} losesSomething If so, the text before can be brought back. */
  #write(losesSomething = this.#hasMore) {
    const text = (this.#shown = this.#filled().length ? this.#csv() : '');
    if (losesSomething) replacing('make', () => setField(this.#text, text));
    else setField(this.#text, text);
    this.#hasMore = false;
  }
}
