// The static site in Chromium beside `kicker solve --threads 1`: answers, time and memory, as a Markdown table.
//
//     node browser/bench.js [PUZZLES OF EACH KIND]
//
// `KICKER` and `SITE` name the two, which are otherwise built. Memory is measured only on Linux.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import puppeteer from 'puppeteer-core';
import { host } from './tests/hosts.js';
import { kicker, launchOptions, site } from './tests/programs.js';

const COUNT = Number(process.argv[2] ?? 10);
const SENTENCES = readFileSync(new URL('../crates/cryptkicker/tests/data/sentences.txt', import.meta.url), 'utf8').trim().split('\n');
const KEYS = ['LEMON', 'HARBOUR', 'CASTLE', 'WINTER', 'PLANET', 'JOURNEY', 'MARKET'];
const ROW = 'QWERTYUIOPASDFGHJKLZXCVBNM';

const letters = (/** @type {string} */ text) => text.replace(/[^a-z]/gi, '');

/** @type {{name: string, sentences: number, cipher: string, key?: string, shape?: (text: string) => string}[]} */
const KINDS = [
  { name: 'Substitution', sentences: 1, cipher: 'substitution', key: ROW },
  { name: 'Substitution, unspaced', sentences: 2, cipher: 'substitution', key: ROW, shape: letters },
  { name: 'Vigenère, unspaced', sentences: 3, cipher: 'vigenere', shape: letters },
  { name: 'Columnar', sentences: 3, cipher: 'columnar', shape: letters },
  { name: 'Playfair', sentences: 5, cipher: 'playfair', shape: letters },
  { name: 'Substitution, long', sentences: 500, cipher: 'substitution', key: ROW },
];

/**
 * @param {typeof KINDS[number]} kind
 * @param {number} number
 */
function puzzle({ sentences, cipher, key, shape = String }, number) {
  const plain = Array.from({ length: sentences }, (_, at) => SENTENCES[(7 * number + at) % SENTENCES.length]).join(' ');
  const args = ['encrypt', '--cipher', cipher, '--key', key ?? KEYS[number % KEYS.length]];
  return execFileSync(kicker(), args, { input: shape(plain), encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** One process for them all, so that starting it counts as little as starting the worker. @param {string[]} texts */
function byProgram(texts) {
  const start = performance.now();
  const args = ['solve', '--threads', '1', '--time', '30', '--lines', '--json'];
  const { stdout } = spawnSync(kicker(), args, { input: texts.join('\n'), encoding: 'utf8', maxBuffer: Infinity });
  return { ms: performance.now() - start, answers: stdout.trim().split('\n').map((line) => JSON.parse(line)) };
}

/**
 * @param {import('puppeteer-core').Page} page
 * @param {string[]} texts
 */
function bySite(page, texts) {
  const api = `./${readdirSync(site()).find((name) => name.startsWith('app-'))}/js/api.js`;
  return page.evaluate(async ({ api, texts }) => {
    const { ask } = await import(api);
    const [start, answers] = [performance.now(), []];
    for (const text of texts) answers.push(await ask('solve', { text }));
    return { ms: performance.now() - start, answers };
  }, { api, texts });
}

/** @param {Record<string, any>} answer */
const gist = ({ plaintext, language, steps, convincing, confidence }) => [plaintext, language, steps, convincing, confidence?.toFixed(2)];

/**
 * Follows the peak resident memory of the page's process, which holds its workers. Chromium resets the system's own
 * record now and then, so it is read often.
 * @param {import('puppeteer-core').Browser} browser
 */
async function watchMegabytes(browser) {
  if (process.platform !== 'linux') return () => '';
  const { processInfo } = await (await browser.target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const renderers = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}/status`);
  let peak = 0;
  const read = () => {
    for (const status of renderers.filter(existsSync)) {
      peak = Math.max(peak, Number(readFileSync(status, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1] ?? 0));
    }
    return ((peak * 1024) / 1e6).toFixed(0);
  };
  setInterval(read, 50).unref();
  return read;
}

process.env.KICKER ??= join(site(), '../release/kicker');
if (process.env.KICKER === join(site(), '../release/kicker')) {
  execFileSync('cargo', ['build', '--release', '--quiet'], { cwd: import.meta.dirname, stdio: 'inherit' });
}
const [server, options] = [await host(), launchOptions()];
// The network inspector would keep a copy of every download in the page's process. Root can have no sandbox.
const browser = await puppeteer.launch({ ...options, args: [...options.args, '--no-sandbox'], networkEnabled: false, protocolTimeout: 0 });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(server.url.href);
  const peakMegabytes = await watchMegabytes(browser);
  await page.locator('::-p-text(Get all languages)').click();
  await page.locator('::-p-text(in 8 languages)').wait();
  const first = await bySite(page, [puzzle(KINDS[0], COUNT)]);
  console.log(`The first answer, with the worker's start, took ${first.ms.toFixed(0)} ms.\n`);
  console.log('| Puzzles | Same answer | Program (ms) | Site (ms) | Times as long | Peak memory so far (MB) |\n|---|--:|--:|--:|--:|--:|');
  for (const kind of KINDS) {
    const texts = Array.from({ length: COUNT }, (_, number) => puzzle(kind, number));
    const [program, ours] = [byProgram(texts), await bySite(page, texts)];
    const same = ours.answers.filter((answer, at) => isDeepStrictEqual(gist(answer), gist(program.answers[at]))).length;
    const times = [program.ms / COUNT, ours.ms / COUNT].map((ms) => ms.toFixed(1)).join(' | ');
    console.log(`| ${kind.name} | ${same} of ${COUNT} | ${times} | ${(ours.ms / program.ms).toFixed(2)}× | ${peakMegabytes()} |`);
  }
} finally {
  await browser.close();
  await server.stop();
}
