// Starts `spillway serve` and Chromium for a file of tests, and drives the page as a user would.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';

import { chromium } from 'playwright-core';

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core' */

const root = fileURLToPath(new URL('../..', import.meta.url));
const build = process.env.SPILLWAY_BUILD ?? path.join(root, 'build');
const program = path.join(build, 'bin', 'spillway');

export const siteFolder = path.join(build, 'site');

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** `start` is what the page opens on. */
export const [start, ...examples] = readdirSync(path.join(root, 'assets/examples'))
  .filter((file) => file.endsWith('.sir'))
  .sort()
  .map((file) => ({
    name: path.parse(file).name,
    source: readFileSync(path.join(root, 'assets/examples', file), 'utf8'),
  }));

/**
 * The source of an example, by its name without the number.
 * @param {string} name
 */
export function exampleNamed(name) {
  return examples.find((example) => example.name.endsWith(`-${name}`))?.source ?? assert.fail(`no example ${name}`);
}

/**
 * Runs the native command line.
 * @param {string[]} args
 * @param {string} [input]
 */
export function native(args, input) {
  return spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** @param {string} source */
export function linkTo(source, base = 'https://example.org/play/') {
  return `${base.replace(/[?#].*/, '')}#v1=${deflateSync(source).toString('base64url')}`;
}

/** @param {string[]} args */
export async function serve(args = []) {
  const server = spawn(program, ['serve', '--port', '0', '--no-open', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'close').then(() => ['']);
  const [address] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  assert.match(address, /^http:/, 'spillway serve prints its address');
  return { address: String(address), stop: () => server.kill() };
}

/**
 * A plain static host, with the site under `prefix`.
 * @param {string} prefix
 */
export async function hostSiteUnder(prefix) {
  const types = new Map(
    Object.entries({
      '.html': 'text/html',
      '.js': 'text/javascript',
      '.css': 'text/css',
      '.svg': 'image/svg+xml',
      '.txt': 'text/plain',
      '.wasm': 'application/wasm',
    }),
  );
  const server = createServer(({ url = '' }, response) => {
    const file = url.startsWith(prefix) ? url.slice(prefix.length).replace(/\?.*/, '') || 'index.html' : 'absent';
    readFile(path.join(siteFolder, path.basename(file))).then(
      (contents) => response.writeHead(200, { 'content-type': types.get(path.extname(file)) }).end(contents),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${prefix}`, stop: () => server.close().closeAllConnections() };
}

/**
 * @param {string} variable of the environment, which may name another
 * @param {string} usualName
 */
export function findProgram(variable, usualName) {
  const name = process.env[variable] ?? usualName;
  const candidates = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.resolve(folder, name));
  return candidates.find(existsSync) ?? assert.fail(`${name} is not on PATH; ${variable} names another`);
}

/** Only the last such list counts, so after our own this has those that Playwright turns off. */
const FEATURES_OFF = [
  // Each new window would load a page for its address bar, which costs as much as the playground.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  ...['AcceptCHFrame', 'AutoDeElevate', 'AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose'],
  ...['DialMediaRouteProvider', 'GlobalMediaControls', 'HttpsUpgrades', 'LensOverlay', 'MediaRouter', 'PaintHolding'],
  ...['RenderDocument', 'ThirdPartyStoragePartitioning', 'Translate'],
];

export function launchChromium() {
  // Without a graphics card, WebGL runs in software, which newer releases want to be asked for.
  return chromium.launch({
    executablePath: findProgram('SPILLWAY_CHROMIUM', 'chromium'),
    args: ['--enable-unsafe-swiftshader', `--disable-features=${FEATURES_OFF}`],
  });
}

/** To run before the page loads. It counts, on the root element, the frames that are asked for. */
export function countFrames() {
  const { requestAnimationFrame } = window;
  window.requestAnimationFrame = (callback) => {
    const { dataset } = document.documentElement;
    dataset.frames = String(Number(dataset.frames ?? 0) + 1);
    return requestAnimationFrame(callback);
  };
}

/** To run before the page loads. All is laid out and sent to WebGL, but filling the pixels in software is left out. */
function skipPixels() {
  const { prototype } = WebGL2RenderingContext;
  prototype.clear = prototype.drawElements = () => {};
}

/** The playground in one tab. */
export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {BrowserContext} context
   * @param {string} address
   */
  static async open(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.open(address);
    return tab;
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await this.page.evaluate(() => spillway.ready);
  }

  async reload() {
    await this.page.reload();
    await this.page.evaluate(() => spillway.ready);
  }

  async back() {
    await this.page.goBack();
    await this.page.evaluate(() => spillway.ready);
  }

  /** Tells the page what a turn to another tab would. Under Playwright, no tab is ever hidden. */
  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
      Reflect.deleteProperty(document, 'hidden');
    });
  }

  /** Ends a hidden page as a browser short of memory does: nothing that it does on its way out counts. `back` restores it. */
  async discard() {
    await this.hide();
    await this.page.evaluate(() => {
      Storage.prototype.setItem = Storage.prototype.removeItem = history.replaceState = () => {};
    });
    await this.page.goto('about:blank');
  }

  /**
   * Those of the drafts and the history, in the order of the alphabet.
   * @returns {Promise<string[]>}
   */
  storedTexts() {
    return this.page.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith('spillway-text:'))
        .map((key) => JSON.parse(localStorage[key]).text)
        .sort(),
    );
  }

  /** The name of some instruction that can be clicked. */
  async instructionInView() {
    await this.drawn();
    /** @type {import('./report.js').FunctionReport[]} */
    const functions = (await this.report()).functions;
    const names = functions.flatMap(({ name, instructions }) =>
      instructions.map((_, at) => `instruction:${name}:${at}`),
    );
    const shown = await this.page.evaluate((all) => all.filter((name) => spillway.rect(name)), names);
    return shown[Math.floor(shown.length / 2)];
  }

  /** Needs `countFrames`. */
  framesAskedFor() {
    return this.page.evaluate(() => Number(document.documentElement.dataset.frames));
  }

  source() {
    return this.page.evaluate(() => spillway.getSource());
  }

  files() {
    return this.page.evaluate(() => spillway.getFiles());
  }

  /**
   * @param {string} text
   * @param {string} [lang]
   */
  async setSource(text, lang) {
    await this.page.evaluate((given) => spillway.setSource(given.text, given.lang), { text, lang });
    await this.drawn();
  }

  report() {
    return this.page.evaluate(() => spillway.report());
  }

  /** Waits until the page has drawn all that follows from the input so far. */
  drawn() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /**
   * Waits for a widget to be in view.
   * @param {string} name
   */
  async rect(name) {
    const found = await this.page.waitForFunction((widget) => spillway.rect(widget), name);
    return (await found.jsonValue()) ?? assert.fail(`${name} is not in view`);
  }

  /**
   * Waits for each of some widgets to be in view.
   * @param {string[]} names
   */
  async expect(...names) {
    for (const name of names) await this.rect(name).catch(() => assert.fail(`${name} did not come into view`));
  }

  /** The view state in the link that Share would copy. */
  async view() {
    const link = await this.page.evaluate(() => spillway.link());
    return new URLSearchParams(new URL(String(link)).hash.slice(1));
  }

  /** @param {string} name */
  async shows(name) {
    await this.drawn();
    return (await this.page.evaluate((widget) => spillway.rect(widget), name)) !== null;
  }

  /** @param {string} name */
  async centreOf(name) {
    await this.drawn();
    const { x, y, width, height } = await this.rect(name);
    return /** @type {const} */ ([x + width / 2, y + height / 2]);
  }

  /**
   * The place of a column's left edge in the editor. Both count from 1.
   * @param {number} line
   * @param {number} column
   */
  async placeOf(line, column) {
    const cellWidth = 8;
    const [, y] = await this.centreOf(`line:${line}`);
    return /** @type {const} */ ([(await this.rect('text')).x + (column - 1) * cellWidth + 1, y]);
  }

  /**
   * The menu that a tab or an option must first be fetched from, if any.
   * @param {string} name
   */
  async #menuOf(name) {
    if (!/^(tab:[A-Z]|option:\w+$)/.test(name) || (await this.shows(name))) return [];
    if (name.startsWith('option:')) return ['options'];
    const results = (await this.shows('more:Errors')) ? 'more:Errors' : 'more:Tests';
    return [/^tab:(Tests|Errors|Variables|Output|Counters)$/.test(name) ? results : 'more:Encoding'];
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      for (const each of [...(await this.#menuOf(name)), name]) await this.page.mouse.click(...(await this.centreOf(each)));
    }
  }

  /** @param {string[]} names */
  async tap(...names) {
    for (const name of names) {
      for (const each of [...(await this.#menuOf(name)), name]) await this.page.touchscreen.tap(...(await this.centreOf(each)));
    }
  }

  /**
   * Moves a finger down from the middle of a widget, and lifts it once it has stopped.
   * @param {string} name
   * @param {number} distance
   */
  async swipe(name, distance) {
    const [x, y] = await this.centreOf(name);
    const devtools = await this.page.context().newCDPSession(this.page);
    // Sent together, since a finger that waits for a slow machine makes a long press. Its rest is only in the times.
    const now = Date.now() / 1000;
    const at = (/** @type {number} */ share) => [{ x, y: y + share * distance }];
    await Promise.all([
      devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0), timestamp: now }),
      devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(0.5), timestamp: now }),
      devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(1), timestamp: now }),
      devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: now + 1 }),
    ]);
  }

  /** @param {string} name */
  async pointAt(name) {
    await this.page.mouse.move(...(await this.centreOf(name)));
  }

  /**
   * @param {readonly [number, number]} from
   * @param {readonly [number, number]} to
   */
  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} text */
  type(text) {
    return this.page.keyboard.type(text);
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.press('ControlOrMeta+V');
  }

  /** @param {string} name */
  async picture(name) {
    const drawing = await this.page.evaluate(() => String(WebGL2RenderingContext.prototype.drawElements));
    assert.match(drawing, /native code/, 'a test that takes pictures needs hasPixels');
    await this.drawn();
    return this.page.screenshot({ clip: await this.rect(name) });
  }
}

/** @param {Tab} tab */
export async function assertAccessible(tab) {
  await tab.drawn();
  const { default: axe } = await import('axe-core');
  await tab.page.evaluate(axe.source);
  /** @type {import('axe-core').AxeResults} */
  const { violations, passes } = await tab.page.evaluate('axe.run()');
  assert.ok(passes.length > 0);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
  );
}

/**
 * @typedef {BrowserContextOptions & { beforeLoad?: () => void, isBlank?: boolean, hasPixels?: boolean }} Setting
 * @typedef {(title: string, body: (tab: Tab, address: string) => Promise<void>, setting?: Setting) => void} PageTest
 */

/**
 * A group of tests that share a server and a browser. Each gets a fresh tab, and fails on any error in the page.
 * Unless `isBlank`, the playground is in it, past its welcome and with `examples[0]`, which has more to see than `start`.
 * @param {string} name
 * @param {(test: PageTest) => void} define
 */
export function describePage(name, define) {
  describe(name, () => {
    /** @type {Browser} */
    let browser;
    /** @type {Awaited<ReturnType<typeof serve>>} */
    let server;
    before(async () => {
      server = await serve();
      browser = await launchChromium();
    });
    after(async () => {
      server?.stop();
      await browser?.close();
    });

    define((title, body, { beforeLoad, isBlank, hasPixels, ...options } = {}) => {
      it(title, async () => {
        const permissions = ['clipboard-read', 'clipboard-write'];
        const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
        /** @type {Error[]} */
        const errors = [];
        context.on('weberror', (report) => errors.push(report.error()));
        try {
          if (!hasPixels) await context.addInitScript(skipPixels);
          if (beforeLoad) await context.addInitScript(beforeLoad);
          const tab = new Tab(await context.newPage());
          if (!isBlank) {
            await tab.open(server.address);
            await tab.setSource(examples[0].source);
          }
          await body(tab, server.address);
          assert.deepEqual(errors, []);
        } finally {
          await context.close();
        }
      });
    });
  });
}
