// Buttons that copy.

import { announce } from './dom.js';

/**
 * @param {HTMLElement} button
 * @param {() => string} text
 */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = 'Copied';
    } catch {
      button.textContent = 'The browser refused';
    }
    announce(button.textContent);
    setTimeout(() => (button.textContent = label), 1500);
  });
}
