// The part of a picture that is read. It is dragged out on the picture, or typed.

import { byId, details, input } from '../dom.js';

/** In percent. A smaller drag is a click. */
const SMALLEST = 2;
const WHOLE = [0, 0, 100, 100];

/** @param {() => void} onChange */
export function cropper(onChange) {
  const [stage, frame, panel] = [byId('picture-stage'), byId('picture-frame'), details('picture-crop')];
  const fields = ['left', 'top', 'width', 'height'].map((side) => input(`picture-${side}`));
  const percents = () => fields.map((field) => Number(field.value));
  const isWhole = () => percents().every((value, at) => value === WHOLE[at]);

  /** @param {number[]} values */
  function set(values) {
    fields.forEach((field, at) => (field.value = String(Math.round(values[at]))));
    const [left, top, width, height] = percents().map((value) => `${value}%`);
    Object.assign(frame.style, { left, top, width, height });
    frame.hidden = isWhole();
  }

  /** @param {PointerEvent} event */
  function place({ clientX, clientY }) {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) => 100 * Math.min(1, Math.max(0, share)));
  }

  /** Where a drag began, and the crop before it. @type {{start: number[], before: number[]} | null} */
  let drag = null;
  panel.addEventListener('toggle', () => stage.classList.toggle('cropping', panel.open));
  stage.addEventListener('pointerdown', (event) => {
    if (!panel.open) return;
    stage.setPointerCapture(event.pointerId);
    drag = { start: place(event), before: percents() };
  });
  stage.addEventListener('pointermove', (event) => {
    if (!drag) return;
    const [{ start }, end] = [drag, place(event)];
    set([...start.map((from, axis) => Math.min(from, end[axis])), ...start.map((from, axis) => Math.abs(from - end[axis]))]);
  });
  stage.addEventListener('lostpointercapture', () => {
    const before = drag?.before;
    drag = null;
    if (!before) return;
    if (percents().slice(2).some((size) => size < SMALLEST)) set(before);
    if (String(percents()) !== String(before)) onChange();
  });
  panel.addEventListener('change', () => {
    set(percents());
    onChange();
  });
  byId('picture-whole').addEventListener('click', () => {
    set(WHOLE);
    onChange();
  });

  return {
    /** As the route takes it. */
    shares: () => (isWhole() ? undefined : percents().map((value) => value / 100)),
    reset() {
      set(WHOLE);
      panel.open = false;
    },
  };
}
