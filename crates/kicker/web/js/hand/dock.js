// On a narrow screen the hints are docked at the bottom. The style sheet is told how much room they and a keyboard take,
// and how far the browser has panned the screen to make room for the keyboard.

import { byId } from '../dom.js';

/** @param {() => void} onResize */
export function watchDock(onResize) {
  const dock = byId('hand-dock');
  function measure() {
    const keyboard = visualViewport ? Math.max(0, innerHeight - visualViewport.height - visualViewport.offsetTop) : 0;
    byId('hand-work').style.setProperty('--keyboard', `${Math.round(keyboard)}px`);
    byId('hand-work').style.setProperty('--panned', `${Math.round(visualViewport?.offsetTop ?? 0)}px`);
    byId('hand-work').style.setProperty('--dock', `${dock.offsetHeight}px`);
  }
  const resized = () => {
    measure();
    onResize();
  };
  new ResizeObserver(resized).observe(dock);
  visualViewport?.addEventListener('resize', resized);
  visualViewport?.addEventListener('scroll', measure);
}
