// Dragging one of a row of equally wide things, with a mouse, a finger or a pen.

/** A press that strays less than this is a click. */
const SLACK_PX = 6;

/**
 * @param {HTMLElement} row It scrolls sideways if it is too wide.
 * @param {object} on
 * @param {(from: number, to: number, offset: number) => void} on.drag `offset` is how far from its place it is held.
 * @param {(from: number, to: number) => void} on.drop A drag that is given up ends where it began.
 * @param {(at: number) => void} on.tap
 */
export function onDragging(row, on) {
  /** @type {{from: number, to: number, start: number, pointer: number, hasMoved: boolean} | null} */
  let held = null;

  /** @param {boolean} isDropped */
  function release(isDropped) {
    if (!held) return;
    const { from, to, hasMoved } = held;
    held = null;
    if (hasMoved) on.drop(from, isDropped ? to : from);
    else if (isDropped) on.tap(from);
  }

  row.addEventListener('pointerdown', (event) => {
    const from = [...row.children].findIndex((child) => event.target instanceof Node && child.contains(event.target));
    if (from < 0 || event.button !== 0 || !event.isPrimary) return;
    held = { from, to: from, start: event.clientX + row.scrollLeft, pointer: event.pointerId, hasMoved: false };
    row.setPointerCapture(event.pointerId);
  });
  row.addEventListener('pointermove', (event) => {
    if (event.pointerId !== held?.pointer) return;
    const { left, right } = row.getBoundingClientRect();
    const { width } = row.children[0].getBoundingClientRect();
    if (held.hasMoved) row.scrollLeft += (Math.max(0, event.clientX - right + width) + Math.min(0, event.clientX - left - width)) / 2;
    const moved = event.clientX + row.scrollLeft - held.start;
    held.hasMoved ||= Math.abs(moved) > SLACK_PX;
    if (!held.hasMoved) return;
    const place = Math.max(0, Math.min(held.from + moved / width, row.children.length - 1));
    held.to = Math.round(place);
    on.drag(held.from, held.to, (place - held.to) * width);
  });
  row.addEventListener('pointerup', ({ pointerId }) => pointerId === held?.pointer && release(true));
  row.addEventListener('pointercancel', ({ pointerId }) => pointerId === held?.pointer && release(false));
  addEventListener('keydown', ({ key }) => key === 'Escape' && release(false));
}
