// Makes a group of controls one tab stop, with arrow keys inside it.

/**
 * @param {HTMLElement} group
 * @param {string} selector
 * @returns {() => void} to call when the group's controls have been replaced
 */
export function rove(group, selector = 'button') {
  const controls = () => /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
  const stopAt = (/** @type {number} */ stop) => {
    controls().forEach((control, index) => (control.tabIndex = index === stop ? 0 : -1));
  };
  group.addEventListener('keydown', (event) => {
    const all = controls();
    const at = all.findIndex((control) => control === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || to === undefined || event.altKey) return;
    event.preventDefault();
    all[to]?.focus();
  });
  group.addEventListener('focusin', (event) => {
    const at = controls().findIndex((control) => control === event.target);
    if (at >= 0) stopAt(at);
  });
  return () => stopAt(0);
}
