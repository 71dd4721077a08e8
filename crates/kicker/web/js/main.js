// Starts the page, switches between its views, and hands them texts from links, files and each other.

import { analyseView } from './analyse.js';
import { loadCiphers } from './ciphers.js';
import { contestView } from './contest.js';
import { convertView } from './convert/view.js';
import { byId, textarea } from './dom.js';
import { restoreFields, setField } from './fields.js';
import { chooseFile, isPicture, onFileDropped, readText } from './files.js';
import { handView } from './hand/view.js';
import { loadLanguages } from './languages.js';
import { readLink, warnOnCopy } from './links.js';
import { makeView } from './make.js';
import { offerReplaced, replacing } from './replaced.js';
import { solveView } from './solve/view.js';
import { load, save } from './storage.js';

/** @import {Link} from './links.js' */

/**
 * A view named N has the elements N-view, N-form and N-text, and may have a menu N-lang and a button N-link.
 * @typedef {object} View
 * @property {import('./status.js').Status} status
 * @property {(link?: Link) => void} run Works on the view's text, with the link that brought it, if one did.
 * @property {(file: File) => void} [openPicture]
 * @property {() => void} [resume] Picks up saved work. Without it, a saved text is run again.
 * @property {() => string | undefined} [language] The language that it has found its text to be in.
 */

/** @type {Map<string, View>} */
const views = new Map();
const opened = new Set();
let current = 'solve';

/** @param {string} name */
const languageMenu = (name) => /** @type {HTMLSelectElement | null} */ (document.getElementById(`${name}-lang`));

/** Says how a file or a link was read, where that may not be as meant. @param {string[]} sentences */
function remark(...sentences) {
  byId('encoding').textContent = sentences.join(' ');
}

/** @param {string} name */
function show(name) {
  if (name !== current) remark();
  current = views.has(name) ? name : 'solve';
  for (const link of document.querySelectorAll('nav a')) {
    const linked = link.getAttribute('href')?.slice(1);
    byId(`${linked}-view`).hidden = linked !== current;
    link.ariaCurrent = linked === current ? 'page' : null;
    if (linked === current) document.title = `${link.textContent} · Crypt Kicker`;
  }
  save((work) => (work.view = current));
  if (opened.has(current)) return;
  opened.add(current);
  const view = views.get(current);
  if (view?.resume) view.resume();
  else if (textarea(`${current}-text`).value.trim()) view?.run();
}

/**
 * @param {string} name
 * @param {Link} [link]
 */
function submit(name, link) {
  const text = textarea(`${name}-text`);
  if (text.value.trim()) return views.get(name)?.run(link);
  views.get(name)?.status.fail('There is no text yet. Paste some, or try an example.');
  text.focus();
}

/**
 * Shows a view with other contents in its form. What it held can be brought back.
 * @param {string} name
 * @param {() => void} change
 */
function enter(name, change) {
  remark();
  opened.add(name);
  show(name);
  if (readLink(location.hash).view !== name) history.pushState(null, '', `#${name}`);
  replacing(name, change);
  textarea(`${name}-text`).focus();
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [lang] '' for the view's default. Without it, the view's menu is left alone.
 * @param {Link} [link]
 */
function give(name, text, lang, link) {
  enter(name, () => {
    setField(textarea(`${name}-text`), text);
    const menu = languageMenu(name);
    if (menu && lang !== undefined) setField(menu, lang || menu.options[0].value);
  });
  submit(name, link);
}

/** The language that a view found, or that was chosen in it. A default says nothing about the text. @param {string} name */
function languageOf(name) {
  const menu = languageMenu(name);
  return views.get(name)?.language?.() ?? (menu?.selectedIndex ? menu.value : '');
}

function followAddress() {
  const link = readLink(location.hash);
  const { view, text, lang, damaged } = link;
  const hasText = text?.trim();
  if (!views.has(view) || !text || !hasText) {
    show(view || load().view);
    if (hasText) remark(`This link is for a view called “${view}”, and there is none. Ask for the link again.`);
    else history.replaceState(null, '', `#${current}`);
    return;
  }
  // The text leaves the address, or a reload would put it over whatever is typed later.
  history.replaceState(null, '', `#${view}`);
  const menu = languageMenu(view);
  const lacksLanguage = lang && menu && ![...menu.options].some(({ value }) => value === lang);
  give(view, text, lacksLanguage ? '' : lang ?? '', link);
  remark(
    ...(damaged ? ['This link was cut short or badly encoded, so its text may be wrong. Check it, or ask for the link again.'] : []),
    ...(lacksLanguage ? [`This link’s language, “${lang}”, is not one of the page’s. Choose one from the menu.`] : []),
  );
}

/** @param {File} file */
function openPicture(file) {
  enter('solve', () => {});
  views.get('solve')?.openPicture?.(file);
}

/** @param {ClipboardEvent} event */
function pastePicture(event) {
  const file = event.clipboardData?.files[0];
  // What is copied from a document may come as text and as a picture of that.
  if (!file || !isPicture(file) || event.clipboardData?.getData('text/plain').trim()) return;
  event.preventDefault();
  event.stopPropagation();
  openPicture(file);
}

/** @param {File} file */
async function open(file) {
  const name = current;
  // A key may be used on any bytes.
  if (isPicture(file) && name !== 'convert') return openPicture(file);
  try {
    const binary = ['solve', 'convert'].includes(name) ? 'hex' : undefined;
    const { text, guess } = await readText(file, languageMenu(name)?.value || undefined, binary);
    give(name, text);
    const remedy = 'If letters look wrong, choose its language and open it again, or save it as UTF-8.';
    if (guess) remark(`${file.name} is not UTF-8, so it was read as ${guess}.`, remedy);
  } catch (error) {
    views.get(name)?.status.fail(error);
  }
}

/** @param {string} name */
function connect(name) {
  const form = byId(`${name}-form`);
  const text = textarea(`${name}-text`);
  offerReplaced(name);
  const linker = document.getElementById(`${name}-link`);
  if (linker) warnOnCopy(linker);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit(name);
  });
  text.addEventListener('input', () => remark());
  text.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(name);
  });
  // These two only show something. The others have options to choose first.
  if (name === 'solve' || name === 'analyse') text.addEventListener('paste', () => setTimeout(submit, 0, name));
  form.querySelector('[data-open]')?.addEventListener('click', () => chooseFile(open));
  for (const sender of byId(`${name}-view`).querySelectorAll('[data-send]')) {
    const receiver = sender.getAttribute('data-send') ?? name;
    sender.addEventListener('click', () => (text.value.trim() ? give(receiver, text.value, languageOf(name)) : submit(name)));
  }
}

/** Each view that the navigation links to has its markup in `views/`. */
async function loadMarkup() {
  const names = [...document.querySelectorAll('nav a')].map((link) => link.getAttribute('href')?.slice(1));
  const markup = await Promise.all(names.map(async (name) => {
    const response = await fetch(`views/${name}.html`).catch(() => null);
    if (!response?.ok) throw new Error(`A part of the page, views/${name}.html, did not load. Reload the page.`);
    return response.text();
  }));
  byId('views').append(...new DOMParser().parseFromString(markup.join(''), 'text/html').body.children);
}

async function start() {
  await loadMarkup();
  await Promise.all([loadLanguages(), loadCiphers()]);
  restoreFields();
  const convert = convertView((text) => give('solve', text, ''));
  views.set('solve', solveView((use) => enter('convert', () => convert.prepare(use))));
  views.set('hand', handView()).set('analyse', analyseView()).set('convert', convert);
  views.set('make', makeView()).set('contest', contestView());
  for (const name of views.keys()) connect(name);
  onFileDropped(open);
  addEventListener('paste', pastePicture, { capture: true });
  byId('solve-picture').addEventListener('click', () => chooseFile(openPicture, 'image/*'));
  addEventListener('hashchange', followAddress);
  followAddress();
}

start().catch((error) => (byId('notice').textContent = error.message));
