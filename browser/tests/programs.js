// What the tests drive: the program, the built site and the browsers.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const FLAGS = ['--disable-gpu', '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];

function cargo(...args) {
  const options = { cwd: new URL('..', import.meta.url), encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: Infinity };
  return execFileSync('cargo', args, options).trim().split('\n');
}

function findBrowser(variable, names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`Put ${names[0]} on PATH, or name it in ${variable}.`);
}

function buildKicker() {
  const messages = cargo('build', '--quiet', '--bin', 'kicker', '--message-format=json').map((line) => JSON.parse(line));
  return messages.findLast((message) => message.executable).executable;
}

/** The program that `KICKER` names, or else one built now. */
export const kicker = () => (process.env.KICKER ??= buildKicker());

/** The folder that `SITE` names, or else one built now. */
export const site = () => resolve((process.env.SITE ??= cargo('xtask', 'site').at(-1)));

export const firefox = () => findBrowser('FIREFOX', ['firefox-esr', 'firefox', 'firefox.exe']);

const CHROMIUMS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export const launchOptions = () => ({ executablePath: findBrowser('CHROMIUM', CHROMIUMS), args: FLAGS });

/** Chromium's headless shell, if it is there, opens a page much sooner. It cannot install an app. */
export const quickLaunchOptions = () => ({ executablePath: findBrowser('CHROMIUM', ['chromium-headless-shell', ...CHROMIUMS]), args: FLAGS });
