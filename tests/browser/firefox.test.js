// The main path in a stock Firefox, over WebDriver BiDi.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launch } from 'puppeteer-core';

import { findProgram, native, serve, siteFolder, start } from './harness.js';

/** @import { Page } from 'puppeteer-core' */

/** On Linux, Firefox has WebGL only on a display. This one is in memory, and Mesa draws on it in software. */
async function openDisplay() {
  if (process.platform !== 'linux') return undefined;
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [number] = await Promise.race([
    once(server.stdout, 'data'),
    once(server, 'close').then(() => assert.fail('Xvfb ended')),
  ]);
  return { name: `:${Number(String(number))}`, stop: () => server.kill() };
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function rectOf(page, name) {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });
  const found = await page.waitForFunction((widget) => spillway.rect(widget), {}, name);
  return (await found.jsonValue()) ?? assert.fail(`${name} is not in view`);
}

/**
 * @param {Page} page
 * @param {string[]} names
 */
async function click(page, ...names) {
  for (const name of names) {
    const { x, y, width, height } = await rectOf(page, name);
    await page.mouse.click(Math.round(x + width / 2), Math.round(y + height / 2));
  }
}

/**
 * @param {Page} page
 * @param {string} address
 */
async function followMainPath(page, address) {
  const source = 'func f(x: i32) -> i32 {\n  y = mul x, 3\n  ret y\n}\ntest f(2) == 6';
  const sourceNow = async () => {
    await page.waitForFunction(() => 'spillway' in window);
    return page.evaluate(() => spillway.ready.then(spillway.getSource));
  };
  await page.goto(address);
  assert.equal(await sourceNow(), start.source);
  assert.ok(await page.evaluate(() => spillway.rect('editor')), 'the canvas is in use, not the plain view');

  await click(page, 'file', 'file:new', 'editor');
  await page.keyboard.type(source.replaceAll('  ', ''));
  await rectOf(page, 'passed:5');
  assert.deepEqual(
    await page.evaluate(() => spillway.report()),
    JSON.parse(native(['show', '-', '--json'], source).stdout),
  );

  await click(page, 'debug:5', 'forwards:Step');
  await rectOf(page, 'step:1');
  await click(page, 'share');
  await rectOf(page, 'share:copied');
  assert.equal(native(['test', String(await page.evaluate(() => spillway.link())), '--engine', 'stepper']).status, 0);

  await page.reload();
  assert.equal(await sourceNow(), source);
  await click(page, 'view', 'view:plain');
  await page.waitForFunction(() => document.querySelector('[data-name=summary]')?.textContent === '1 passed');

  await page.goto(pathToFileURL(path.join(siteFolder, 'offline.html')).href);
  assert.equal(await sourceNow(), start.source);
  await rectOf(page, 'tests:passed');

  // Firefox gives each file a storage of its own, so offline.html keeps its drafts there.
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  await page.evaluate(() => spillway.setSource('; on a train'));
  await page.reload();
  assert.equal(await sourceNow(), '; on a train');
  assert.match(await stored(), /train/);
  await page.goto(pathToFileURL(path.join(siteFolder, 'licences.txt')).href);
  assert.doesNotMatch(await stored(), /train/);
}

it('in Firefox, the page takes a function, tests it, steps it, shares it and keeps it', async (test) => {
  const server = await serve();
  const display = await openDisplay();
  /** @type {import('puppeteer-core').Browser | undefined} */
  let browser = undefined;
  test.after(async () => {
    await browser?.close();
    display?.stop();
    server.stop();
  });
  browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('SPILLWAY_FIREFOX', 'firefox-esr'),
    headless: !display,
    env: { ...process.env, DISPLAY: display?.name },
    defaultViewport: { width: 1280, height: 720 },
    // The second is Firefox's own default, which Puppeteer turns off.
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'security.fileuri.strict_origin_policy': true },
  });
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await followMainPath(page, server.address);
  assert.deepEqual(errors, []);
});
