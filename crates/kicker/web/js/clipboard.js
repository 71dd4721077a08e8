// Buttons that copy.

import { announce, element } from './dom.js';

/** A page from a host without HTTPS has no `navigator.clipboard`, but may still answer a copy command. @param {string} text */
function copyByCommand(text) {
  const answer = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  addEventListener('copy', answer);
  const done = document.execCommand('copy');
  removeEventListener('copy', answer);
  return done;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/**
 * @param {HTMLElement} button
 * @param {() => string | null} text null if there is nothing to copy
 */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener('click', async () => {
    const wanted = text();
    if (wanted === null) return;
    // Its neighbours stay where they are while the label is shorter.
    button.style.minWidth = `${button.offsetWidth}px`;
    button.textContent = (await copy(wanted)) ? 'Copied' : 'The browser refused';
    announce(button.textContent);
    setTimeout(() => (button.textContent = label), 1500);
  });
}

/**
 * A small button that says only Copy.
 * @param {string} label What it says to a screen reader.
 * @param {string} text
 */
export function copier(label, text) {
  const button = element('button', { type: 'button', class: 'small', 'aria-label': label }, 'Copy');
  copyOnClick(button, () => text);
  return button;
}
