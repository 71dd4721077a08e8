// Starts the page and switches between its views.

import { analyseView } from './analyse.js';
import { loadCiphers } from './ciphers.js';
import { contestView } from './contest.js';
import { byId, select, textarea } from './dom.js';
import { restoreFields, setField } from './fields.js';
import { chooseFile, onFileDropped, readText } from './files.js';
import { handView } from './hand/view.js';
import { loadLanguages } from './languages.js';
import { makeView } from './make.js';
import { offerReplaced } from './replaced.js';
import { solveView } from './solve/view.js';
import { load, save } from './storage.js';

/**
 * A view named N has the elements N-view, N-form and N-text.
 * @typedef {object} View
 * @property {import('./status.js').Status} status
 * @property {() => void} run Works on the view's text.
 * @property {() => void} [resume] Picks up saved work. Without it, a saved text is run again.
 */

/** @type {Map<string, View>} */
const views = new Map();
const opened = new Set();
let current = 'solve';

/** @param {string} name */
function show(name) {
  if (name !== current) byId('encoding').textContent = '';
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

/** @param {string} name */
function submit(name) {
  const text = textarea(`${name}-text`);
  if (text.value.trim()) return views.get(name)?.run();
  views.get(name)?.status.fail('There is no text yet. Paste some, or try an example.');
  text.focus();
}

/**
 * @param {string} name
 * @param {string} text
 */
function give(name, text) {
  byId('encoding').textContent = '';
  opened.add(name);
  show(name);
  location.hash = name;
  setField(textarea(`${name}-text`), text);
  textarea(`${name}-text`).focus();
  submit(name);
}

/** @param {File} file */
async function open(file) {
  const name = current;
  const lang = name === 'contest' ? '' : select(`${name}-lang`).value;
  try {
    const { text, guess } = await readText(file, lang || undefined);
    give(name, text);
    if (!guess) return;
    const remedy = 'If letters look wrong, choose its language and open it again, or save it as UTF-8.';
    byId('encoding').textContent = `${file.name} is not UTF-8, so it was read as ${guess}. ${remedy}`;
  } catch (error) {
    views.get(name)?.status.fail(error);
  }
}

/** @param {string} name */
function connect(name) {
  const form = byId(`${name}-form`);
  const text = textarea(`${name}-text`);
  offerReplaced(name);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit(name);
  });
  text.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(name);
  });
  // These two only show something. The others have options to choose first.
  if (name === 'solve' || name === 'analyse') text.addEventListener('paste', () => setTimeout(submit, 0, name));
  form.querySelector('[data-open]')?.addEventListener('click', () => chooseFile(open));
  for (const sender of form.querySelectorAll('[data-send]')) {
    const receiver = sender.getAttribute('data-send') ?? name;
    sender.addEventListener('click', () => {
      if (!text.value.trim()) return submit(name);
      const lang = select(`${name}-lang`).value;
      if (lang) setField(select(`${receiver}-lang`), lang);
      give(receiver, text.value);
    });
  }
}

/** Each view that the navigation links to has its markup in `views/`. */
async function loadMarkup() {
  const names = [...document.querySelectorAll('nav a')].map((link) => link.getAttribute('href')?.slice(1));
  const markup = await Promise.all(names.map(async (name) => (await fetch(`views/${name}.html`)).text()));
  byId('views').append(...new DOMParser().parseFromString(markup.join(''), 'text/html').body.children);
}

async function start() {
  await loadMarkup();
  await Promise.all([loadLanguages(), loadCiphers()]);
  restoreFields();
  views.set('solve', solveView()).set('hand', handView()).set('analyse', analyseView());
  views.set('make', makeView()).set('contest', contestView());
  for (const name of views.keys()) connect(name);
  onFileDropped(open);
  addEventListener('hashchange', () => show(location.hash.slice(1)));
  show(location.hash.slice(1) || load().view);
  history.replaceState(null, '', `#${current}`);
}

start().catch((error) => (byId('notice').textContent = error.message));
