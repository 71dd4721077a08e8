// The periodic board's controls: the cipher, the period, and a box for each letter of the key.

import { byId, element, fill, input, select } from '../../dom.js';
import { language, plainLetter } from '../../languages.js';
import { record } from '../../storage/history.js';
import { moveTo, selected } from '../blanks.js';
import { onSize } from '../controls.js';
import { refuse } from '../refusal.js';
import { onTyping } from '../typing.js';
import { LONGEST_PERIOD, columnOf } from './puzzle.js';

/** @import {PeriodicPuzzle} from './puzzle.js' */

/**
 * @param {import('../types.js').Act} act
 * @param {() => void} askForHint
 */
export function periodicPanel(act, askForHint) {
  const [ciphers, paces, alphabets] = ['hand-tableau', 'hand-pace', 'hand-alphabet'].map(select);
  const boxes = byId('hand-key-boxes');
  const cursor = input('hand-key-cursor');
  /** @type {PeriodicPuzzle} */
  let puzzle;
  /** The box that is chosen. It follows the text's cursor, but a column may also have no letter. */
  let column = 0;
  let drawnAt = -1;

  const forms = () => puzzle.tableaux.filter(({ alphabet }) => alphabet === puzzle.tableaux[0].alphabet);

  /** Goes round at either end, as the key does. @param {number} to */
  function choose(to) {
    const period = puzzle.state.key.length;
    column = (to + period) % period;
    const inRow = Math.max(0, puzzle.state.at - period);
    const at = puzzle.letters.findIndex(({ symbol }, place) => place >= inRow && columnOf(symbol) === column);
    if (at >= 0) moveTo(puzzle, at);
    drawnAt = puzzle.state.at;
  }

  /** @param {number} by */
  function turn(by) {
    const letters = [...puzzle.tableau.alphabet];
    const at = letters.indexOf(puzzle.state.key[column]);
    puzzle.setKey(column, letters[at < 0 ? 0 : (at + by + letters.length) % letters.length]);
  }

  /** @param {string} character */
  function type(character) {
    const letter = plainLetter(character, puzzle.lang);
    if (character === '?') return askForHint();
    if (character !== ' ' && !(letter && puzzle.tableau.alphabet.includes(letter))) return refuse(`“${character}” is not a letter of the key’s alphabet.`);
    act(() => {
      if (letter) puzzle.setKey(column, letter);
      choose(column + 1);
      typedLast = true;
    });
  }

  /** Whether Backspace is about the box before, although the key has gone round to a full one. */
  let typedLast = false;

  function backspace() {
    if (typedLast || !puzzle.state.key[column]) choose(column - 1);
    puzzle.setKey(column, '');
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => choose(column - 1),
    ArrowRight: () => choose(column + 1),
    Home: () => choose(0),
    End: () => choose(-1),
    ArrowUp: () => turn(-1),
    ArrowDown: () => turn(1),
    Backspace: backspace,
    Delete: () => puzzle.setKey(column, ''),
  };

  /** @param {() => void} change */
  function press(change) {
    settle();
    act(change);
    typedLast = false;
  }

  const settle = onTyping(cursor, { type, retract: () => act(backspace), backspace: () => press(backspace) });
  cursor.addEventListener('keydown', (event) => {
    if (!keys[event.key] || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    press(keys[event.key]);
  });
  boxes.addEventListener('mousedown', (event) => event.preventDefault());
  boxes.addEventListener('click', ({ target }) => {
    const clicked = [...boxes.children].findIndex((box) => target instanceof Node && box.contains(target));
    cursor.focus({ preventScroll: true });
    if (clicked >= 0) press(() => choose(clicked));
  });
  byId('hand-key-back').addEventListener('click', () => press(() => turn(-1)));
  byId('hand-key-on').addEventListener('click', () => press(() => turn(1)));
  onSize('hand-period', { least: 1, most: LONGEST_PERIOD, name: 'period' }, (period) => act(() => puzzle.setPeriod(period)));
  for (const menu of [ciphers, paces, alphabets]) {
    menu.addEventListener('change', () => act(() => {
      const { cipher, options } = forms()[ciphers.selectedIndex];
      const before = { ...puzzle.state };
      record(puzzle.state, { cipher, options: [...options, paces.value].filter(Boolean), alphabet: alphabets.value });
      if (!puzzle.letters.length) Object.assign(puzzle.state, before);
    }));
  }
  input('hand-rows').addEventListener('change', () => act(() => {}));

  function drawMenus() {
    const whole = [...language(puzzle.lang).alphabet];
    const name = (/** @type {string} */ alphabet) => whole.filter((letter) => !alphabet.includes(letter)).map((letter) => `Without ${letter}`)[0] ?? `All ${whole.length}`;
    fill(ciphers, forms().map(({ title }) => new Option(title)));
    fill(alphabets, [...new Set(puzzle.tableaux.map(({ alphabet }) => alphabet))].map((alphabet) => new Option(name(alphabet), alphabet)));
    byId('hand-alphabet-label').hidden = alphabets.length < 2;
  }

  /** Keeps the chosen box in its row's sight, and the key on the screen while it is being typed. */
  function follow() {
    const box = boxes.children[column];
    if (box) boxes.scrollLeft += box.getBoundingClientRect().left - boxes.getBoundingClientRect().left - (boxes.clientWidth - box.clientWidth) / 2;
    if (document.activeElement === cursor) cursor.parentElement?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {PeriodicPuzzle} shown */
  function draw(shown) {
    const isNew = shown !== puzzle;
    puzzle = shown;
    if (isNew) drawMenus();
    const { state, tableau } = puzzle;
    if (isNew || state.at !== drawnAt || column >= state.key.length) column = columnOf(selected(puzzle).symbol);
    drawnAt = state.at;
    ciphers.selectedIndex = forms().findIndex(({ title }) => title === tableau.title);
    paces.value = puzzle.pace;
    alphabets.value = tableau.alphabet;
    input('hand-period').value = String(state.key.length);
    const letters = state.key.map((letter) => (tableau.plain[letter] ? letter.toUpperCase() : ''));
    fill(boxes, letters.map((letter, at) => element('span', { class: at === column ? 'box chosen' : 'box' }, element('b', {}, letter), String(at + 1))));
    const spelled = letters.map((letter) => letter || 'blank');
    byId('hand-key-place').textContent = `Key letter ${column + 1} of ${letters.length}: ${spelled[column]}. The key reads ${spelled.join(' ')}.`;
    follow();
  }

  return { draw, follow };
}
