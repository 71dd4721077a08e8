// What only the static site does: downloads, workers, offline use and updates.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test as bareTest } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { host, serve } from './hosts.js';
import { launchOptions, quickLaunchOptions, site } from './programs.js';
import { CIPHER, PLAIN, encipher, noise, vigenere } from './texts.js';
import { PATIENCE_MS, connect, faultsOf, go, press, saveData, shows, submit } from './workbench.js';

const SPANISH = 'los vecinos del pueblo esperaban la llegada del tren todas las tardes junto a la vieja estacion.';
const VERSION = readdirSync(site()).find((name) => name.startsWith('app-'));
const ENGLISH = /^data\/en-/;
const FOREIGN = /^data\/(?!en-|engine-|pictures-)/;

let browser;
before(async () => (browser = await chromium.launch(quickLaunchOptions())));
after(() => browser?.close());

/** The body gets a blank page, and a host of its own. */
function test(name, body) {
  bareTest(name, async () => {
    const [server, context] = await Promise.all([host(), browser.newContext()]);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults = faultsOf(page, server.url);
    try {
      await body(page, server);
      assert.deepEqual(faults.filter((fault) => !fault.includes('net::ERR_')), []);
    } finally {
      await context.close();
      await server.stop();
    }
  });
}

async function open(page, server) {
  await page.goto(`${server.url}#solve`);
  await page.locator('#solve-view').waitFor();
}

async function solves(page, plain, cipher = encipher(plain)) {
  await submit(page, 'solve', cipher);
  await shows(page, '#solve-reading', new RegExp(plain, 'i'));
}

const asked = (server, pattern) => server.log.filter(({ path }) => pattern.test(path));
const megabytes = (files) => files.reduce((sum, { size }) => sum + size, 0) / 1e6;
const cacheNames = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split('/').at(-2)).sort());

/** The answer, or the refusal, that a view would get. */
const ask = (page, route, body) => page.evaluate(
  async ([api, ...request]) => (await import(api)).ask(...request).catch((error) => ({ error: error.message })),
  [`./${VERSION}/js/api.js`, route, body],
);

/** Confidences pass through `ln` and `exp`, whose last digits differ between machines. */
const rounded = (answer) => JSON.parse(JSON.stringify(answer, (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value)));

/** Calls `body` with a check that the page answers a request as the program does. */
async function besideProgram(page, body) {
  const program = await serve();
  try {
    await body(async (route, fields) => {
      const expected = fetch(`${program.url}api/${route}`, fields && { method: 'POST', body: JSON.stringify(fields) });
      const answer = await ask(page, route, fields);
      assert.deepEqual(rounded(answer), rounded(await (await expected).json()), `${route} ${JSON.stringify(fields)}`);
      return answer;
    });
  } finally {
    await program.stop();
  }
}

test('the page is usable within 1 MB, and English follows with a progress bar', async (page, server) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  server.send = async (path, bytes, response) => {
    if (!ENGLISH.test(path)) return response.end(bytes);
    response.write(bytes.subarray(0, 2e6));
    await released;
    response.end(bytes.subarray(2e6));
  };
  await open(page, server);
  assert.ok(megabytes(asked(server, /^(?!data\/)/)) < 1);
  assert.ok((await page.locator('#solve-lang option').count()) > 8);
  await shows(page, '#downloads', /Downloading English…\s*2 of 30 MB/);
  assert.ok((await page.getByRole('progressbar', { name: 'Download' }).evaluate((bar) => bar.position)) > 0.05);

  await go(page, 'By hand');
  await submit(page, 'hand', CIPHER);
  await page.locator('#hand-cursor').waitFor();
  await go(page, 'Solve');
  const solved = solves(page, PLAIN);
  await page.locator('#solve-status progress').waitFor();
  release();
  await solved;
  assert.ok(megabytes(asked(server, ENGLISH)) <= 32);
  assert.deepEqual(asked(server, FOREIGN), []);
  assert.deepEqual(server.log.filter(({ size }) => size === 0), []);
});

test('what needs only an alphabet is answered without a model, as the program answers it', async (page, server) => {
  await saveData(page.context());
  await open(page, server);
  await besideProgram(page, async (agrees) => {
    await agrees('languages');
    await agrees('layout', { text: CIPHER });
    await agrees('contest', { problem: 'jolly', text: '4 1 4 2 3' });
    await agrees('contest', { problem: 'exact', text: '2\nand\ndick\nxsb bjvg\n' });
    await agrees('decode', { base64: '4vfl8OAg4uX35fDu7A==', lang: 'ru' });
    await agrees('encrypt', { text: 'Größe und Maß', cipher: 'vigenere', key: 'HAUS', lang: 'de' });
    await agrees('decrypt', { text: vigenere(PLAIN, 'LEMON'), cipher: 'vigenere', key: 'LEMON' });
    await agrees('encrypt', { text: PLAIN, cipher: 'caesar', key: 'many' });
    for (const { name, example } of await agrees('ciphers')) {
      if (name !== 'baconian') await agrees('encrypt', { text: PLAIN, cipher: name, key: example });
    }
    assert.deepEqual(asked(server, /\.ckm/), []);
    await agrees('layout', { text: `The puzzle of the day\n\n${CIPHER}` });
    assert.notDeepEqual(asked(server, ENGLISH), []);
  });
});

test('other languages come when chosen or when English does not read, and the answers are the program’s', async (page, server) => {
  await open(page, server);
  await besideProgram(page, async (agrees) => {
    await agrees('solve', { text: CIPHER });
    await agrees('words', { symbols: [...'XYZZX'], lang: 'de' });
    await agrees('make', { table: 'text,lang\nLe jardin est plein de roses au mois de juin.,French\n', seed: 7 });
    assert.deepEqual(asked(server, FOREIGN).map(({ path }) => path.slice(5, 7)), ['de', 'fr']);
    assert.equal((await agrees('solve', { text: encipher(SPANISH) })).language, 'es');
    assert.equal(asked(server, FOREIGN).length, 9);
    for (const steps of [[['vigenere', 'LEMON']], [['columnar', 'ZEBRA']], [['caesar', '3'], ['base64', '']]]) {
      const { text } = await agrees('encrypt', { text: PLAIN, steps: steps.map(([name, key]) => ({ name, key })) });
      assert.ok((await agrees('solve', { text })).convincing);
    }
    await agrees('solve', { text: CIPHER.replaceAll(' ', '') });
    await agrees('hint', { text: CIPHER, level: 3 });
    await agrees('analyze', { text: CIPHER });
  });
});

test('a search holds up neither the page nor a lookup, and Cancel ends its worker', async (page, server) => {
  await open(page, server);
  await page.locator('#solve-lang').selectOption('en', { force: true });
  await submit(page, 'solve', noise(1500));
  await shows(page, '#solve-status', 'Trying');
  const [searcher] = page.workers();
  assert.ok((await ask(page, 'words', { symbols: [...'XYZZX'] })).total > 0);
  const ended = searcher.waitForEvent('close');
  await press(page, 'Cancel');
  await shows(page, '#solve-status', 'Cancelled');
  await solves(page, PLAIN);
  await ended;
  assert.equal(asked(server, ENGLISH).length, 5);
});

test('a cut or damaged download is named and tried again, without what has come', async (page, server) => {
  const { send } = server;
  const spoil = (nth, how) => (server.send = (path, bytes, response) => {
    const isSpoiled = ENGLISH.test(path) && [...new Set(asked(server, ENGLISH).map((file) => file.path))].indexOf(path) === nth;
    return isSpoiled ? how(bytes, response) : send(path, bytes, response);
  });
  spoil(1, (bytes, response) => response.write(bytes.subarray(0, 1e5), () => response.destroy()));
  await saveData(page.context());
  await open(page, server);
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-status [role=alert]', 'Could not download English. Check the connection');
  spoil(2, (bytes, response) => response.end(bytes.fill(0, 5000, 5100)));
  await press(page, 'Try again');
  await shows(page, '#downloads', 'damaged');
  // Some hosts say that a .gz file is only packed for the journey.
  server.send = (path, bytes, response) => (path.endsWith('.gz') ? response.setHeader('Content-Encoding', 'gzip') : response).end(bytes);
  await press(page, 'Try again');
  await shows(page, '#solve-reading', new RegExp(PLAIN, 'i'));
  assert.equal(await page.locator('#solve-status [role=alert]').textContent(), '');
  assert.equal(asked(server, ENGLISH).length, 5 + 2);
});

test('a link whose download was cut opens at Try again, and a request that was given up does not', async (page, server) => {
  const { send } = server;
  server.send = (path, bytes, response) => (ENGLISH.test(path) ? response.destroy() : send(path, bytes, response));
  await saveData(page.context());
  await open(page, server);
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-status [role=alert]', 'Could not download English');
  await page.locator('#solve-text').fill('');
  await page.goto(`${server.url}#hand?text=${encodeURIComponent(`The puzzle of the day\n\n${CIPHER}`)}`);
  await shows(page, '#hand-status [role=alert]', 'Could not download English');
  server.send = send;
  await press(page, 'Try again');
  await page.locator('#hand-cursor:focus').waitFor();
  assert.equal(await page.locator('#hand-status').innerText(), '');
  await go(page, 'Solve');
  assert.equal(await page.locator('#solve-status progress, #solve-answer').filter({ visible: true }).count(), 0);
});

test('nothing is downloaded unasked unless the browser says that the connection can bear it', async (page, server) => {
  await Promise.all([undefined, { saveData: true }, { saveData: false, type: 'cellular' }].map(async (connection) => {
    const tab = await page.context().newPage();
    await connect(tab, connection);
    await open(tab, server);
    await tab.locator('#solve-lang').selectOption('de');
    // The page is stored at the moment when English would be fetched.
    await tab.evaluate(() => navigator.serviceWorker.ready);
    await shows(tab, '#downloads', /Solving needs a download.*Get English/);
  }));
  assert.deepEqual(asked(server, /^data\//), []);
});

test('a browser that cannot unpack a download is told so before it fetches a model', async (page, server) => {
  await page.addInitScript(() => delete window.DecompressionStream);
  await open(page, server);
  await submit(page, 'solve', CIPHER);
  await shows(page, '#solve-status [role=alert]', 'This browser is too old to unpack it. Update the browser');
  assert.deepEqual(asked(server, /\.ckm/), []);
});

test('a returning visitor follows the site to its new address, link and all', async (page, server) => {
  await saveData(page.context());
  await open(page, server);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const moved = await host();
  try {
    server.send = (path, bytes, response) => response.writeHead(301, { Location: new URL(path, moved.url).href }).end();
    const tab = await page.context().newPage();
    await tab.goto(`${server.url}#contest?text=1`);
    assert.equal(new URL(tab.url()).origin, moved.url.origin);
    await tab.locator('#contest-view').waitFor();
    assert.equal(await tab.locator('#contest-text').inputValue(), '1');
  } finally {
    await moved.stop();
  }
});

bareTest('after one visit the page can be installed, and works in a new session with the host gone', async () => {
  const [server, profile] = [await host(), mkdtempSync(join(tmpdir(), 'kicker-profile-'))];
  async function session(body) {
    const context = await chromium.launchPersistentContext(profile, launchOptions());
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    await open(page, server).then(() => body(page)).finally(() => context.close());
  }
  try {
    await session(async (page) => {
      await shows(page, '#downloads', 'Works offline in English');
      const browserTools = await page.context().newCDPSession(page);
      assert.deepEqual(await browserTools.send('Page.getInstallabilityErrors'), { installabilityErrors: [] });
    });
    await server.stop();
    await session(async (page) => {
      await solves(page, PLAIN);
      const foreign = await ask(page, 'solve', { text: encipher(SPANISH), cipher: 'caesar' });
      assert.equal(foreign.convincing, false);
      await shows(page, '#downloads', 'Could not download 9 languages');
    });
  } finally {
    await server.stop();
    rmSync(profile, { recursive: true });
  }
});

test('a new version leaves an open page its files, keeps the models, and later drops the old', async (page, server) => {
  const { read } = server;
  /** The host now has only a version of this name. */
  const publish = (version) => (server.read = async (path) => {
    if (path.startsWith('app-') && !path.startsWith(version)) throw new Error('gone');
    const bytes = await read(path.replace(version, VERSION));
    return /^(index.html|service-worker.js)$/.test(path) ? renamed(String(bytes), version) : bytes;
  });
  // Scripts keep the old name of the views' folder, since their digests are checked.
  const renamed = (text, version) => Buffer.from(text.replaceAll(VERSION, version));
  async function visit(version) {
    publish(version);
    const tab = await page.context().newPage();
    await tab.goto(server.url.href);
    assert.match(await tab.locator('script[type=module]').getAttribute('src'), new RegExp(`^${version}/`));
    await tab.evaluate(async () => {
      await new Promise((changed) => navigator.serviceWorker.addEventListener('controllerchange', changed));
      const { controller } = navigator.serviceWorker;
      if (controller.state !== 'activated') await new Promise((changed) => controller.addEventListener('statechange', changed));
    });
    return tab;
  }
  await open(page, server);
  await shows(page, '#downloads', 'Works offline in English');

  const second = await visit('app-02');
  assert.deepEqual(await cacheNames(second), ['app-02', VERSION, 'data'].sort());
  // The old page starts its first worker only now.
  await solves(page, PLAIN);
  await Promise.all([page.goto('about:blank'), second.close()]);

  const third = await visit('app-03');
  assert.deepEqual(await cacheNames(third), ['app-03', 'data']);
  assert.equal(asked(server, ENGLISH).length, 5);
});

bareTest('opened from a file, the page says what to do', async () => {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(site(), 'index.html')).href);
  await page.locator('#notice').filter({ hasText: 'Put its folder on a web host' }).waitFor();
  await page.close();
});

bareTest('the site carries the notices of its models', () => {
  assert.match(readFileSync(join(site(), 'licences/models/cryptkicker-en-words/NOTICE'), 'utf8'), /licen[cs]e/i);
});
