// The column board: its controls, and the grid whose columns are dragged.

import { announce, byId, element, fill, input, select } from '../../dom.js';
import { record } from '../../storage/history.js';
import { onSize } from '../controls.js';
import { refuse } from '../refusal.js';
import { onDragging } from './drag.js';
import { WIDEST, shifted } from './puzzle.js';

/** @import {ColumnsPuzzle} from './puzzle.js' */

/** Enough of a column to tell it from the others by ear. */
const SPOKEN_LETTERS = 6;

/**
 * @param {import('../types.js').Act} act
 * @param {() => void} askForHint
 */
export function columnsPanel(act, askForHint) {
  const grid = byId('hand-grid');
  const [ciphers, moved] = ['hand-transposition', 'hand-moved'].map(select);
  /** @type {ColumnsPuzzle} */
  let puzzle;
  let chosen = 0;
  /** Whether the chosen column has been picked up, so that the arrows or a tap move it. */
  let isHeld = false;

  const slots = () => /** @type {HTMLElement[]} */ ([...grid.children]);
  const focus = () => slots()[chosen]?.querySelector('button')?.focus({ preventScroll: true });

  /**
   * The slots stay where they are and take new letters, so that a drag and the focus outlast a move.
   * @param {number[]} order
   * @param {number} [offset] How far from its place the chosen column is being dragged.
   */
  function show(order, offset) {
    const step = { ...puzzle.state, order };
    if (grid.children.length !== order.length) {
      const hadFocus = grid.contains(document.activeElement);
      fill(grid, order.map(() => element('div', { class: 'column' }, element('button', { type: 'button' }), element('span', { 'aria-hidden': 'true' }))));
      chosen = Math.min(chosen, order.length - 1);
      if (hadFocus) focus();
    }
    const columns = order.map(() => /** @type {string[]} */ ([]));
    puzzle.grid(step).forEach((character, at) => columns[at % order.length].push(character === ' ' ? '·' : character));
    slots().forEach((slot, at) => {
      const [handle, letters] = /** @type {HTMLElement[]} */ ([...slot.children]);
      const isChosen = at === chosen;
      handle.textContent = String(order[at] + 1);
      handle.ariaLabel = `Column ${order[at] + 1}, in place ${at + 1}: ${columns[at].slice(0, SPOKEN_LETTERS).join(' ')}`;
      handle.ariaPressed = String(isChosen && isHeld);
      handle.tabIndex = isChosen ? 0 : -1;
      if (letters.textContent !== columns[at].join('\n')) letters.textContent = columns[at].join('\n');
      slot.classList.toggle('chosen', isChosen);
      slot.classList.toggle('held', isChosen && (isHeld || offset !== undefined));
      slot.style.translate = isChosen && offset ? `${offset}px` : '';
    });
    grid.classList.toggle('wide', grid.scrollWidth > grid.clientWidth);
    byId('hand-order').textContent = order.map((column) => column + 1).join(', ');
    byId('hand-rows-read').textContent = puzzle.reading(step);
  }

  /**
   * @param {number} to
   * @param {boolean} carries Whether the chosen column comes along.
   */
  function go(to, carries) {
    const [from, { order }] = [chosen, puzzle.state];
    chosen = Math.max(0, Math.min(to, order.length - 1));
    act(() => carries && puzzle.move(from, chosen));
    if (carries) announce(`Column ${order[from] + 1} is in place ${chosen + 1}. The first row reads ${puzzle.grid().slice(0, order.length).join(' ')}.`);
    focus();
    slots()[chosen].firstElementChild?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** Picks a column up, or puts the held one down there. @param {number} at */
  function tap(at) {
    isHeld = !isHeld;
    go(at, !isHeld);
  }

  onDragging(grid, {
    tap,
    drag(from, to, offset) {
      chosen = to;
      show(shifted(puzzle.state.order, from, to), offset);
    },
    drop(from, to) {
      [chosen, isHeld] = [to, false];
      act(() => puzzle.move(from, to));
      focus();
    },
  });
  // Keys and screen readers click without a pointer.
  grid.addEventListener('click', ({ detail, target }) => {
    const at = slots().findIndex((slot) => slot.firstElementChild === target);
    if (!detail && at >= 0) tap(at);
  });
  grid.addEventListener('keydown', (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: Infinity }[event.key];
    if (to !== undefined) go(to, isHeld || event.shiftKey);
    else if (event.key === 'Escape' && isHeld) tap(chosen);
    else if (event.key === '?') askForHint();
    else return /^\S$/u.test(event.key) ? refuse('Nothing is typed on this board. Drag a column, or move it with Shift and an arrow.') : undefined;
    event.preventDefault();
  });
  onSize('hand-width', { least: 2, most: WIDEST, name: 'width' }, (width) => act(() => puzzle.setWidth(width)));
  for (const menu of [ciphers, moved]) {
    menu.addEventListener('change', () => act(() => record(puzzle.state, { cipher: ciphers.value, options: [moved.value].filter(Boolean) })));
  }

  /** @param {ColumnsPuzzle} shown */
  function draw(shown) {
    if (shown !== puzzle) [puzzle, chosen, isHeld] = [shown, 0, false];
    const { cipher, options, order } = puzzle.state;
    ciphers.value = cipher;
    moved.value = options[0] ?? '';
    input('hand-width').value = String(order.length);
    show(order);
  }

  return { draw, focus };
}
