// The two ways in which the page is served. Each gives its `url`, and a way to `stop`.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { kicker, site } from './programs.js';

const SUBFOLDER = '/class/puzzle%20tools/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml', '.png': 'image/png' };

/** `kicker serve`. */
export async function serve(port = '0') {
  const server = spawn(kicker(), ['serve', '--port', port, '--no-open'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  const [url] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  assert.match(String(url), /^http:/, 'kicker serve prints its URL');
  const stop = () => {
    server.kill();
    return exited;
  };
  return { url: new URL(url), stop };
}

/**
 * The site, in a subfolder of a host that compresses nothing and sends no header but a type.
 * `log` lists each file that was asked for, with its size. A test may replace `read` and `send`.
 */
export async function host() {
  const folder = site();
  const state = {
    log: [],
    read: (path) => readFile(join(folder, path)),
    send: (path, bytes, response) => response.end(bytes),
  };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const path = pathname.slice(SUBFOLDER.length) || 'index.html';
    const bytes = pathname.startsWith(SUBFOLDER) && (await state.read(path).catch(() => null));
    state.log.push({ path, size: bytes?.length ?? 0 });
    if (!bytes) return response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    state.send(path, bytes, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return Object.assign(state, { url: new URL(`http://127.0.0.1:${server.address().port}${SUBFOLDER}`), stop });
}

const HOSTS = { served: serve, static: host };

/** The forms of the page to test, each with its way to start: both, unless `FORM` names one. */
export const FORMS = Object.entries(HOSTS).filter(([form]) => (process.env.FORM ?? form) === form);
assert.ok(FORMS.length > 0, 'FORM must be served or static.');
