// Measures the page in Chromium: its size, its start, its answers to keys and the wheel, its rest and its memory.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { countFrames, hostSiteUnder, launchChromium, siteFolder, Tab } from './harness.js';

/** @import { Browser } from 'playwright-core' */

const FRAME_MS = 1000 / 60;
const EDITS = 10_000;

/**
 * Runs before the page does. It notes the time that the page spends in each of its listeners, timers and frames, and
 * keeps hold of the program's memory.
 */
function instrument() {
  const probe = (window.probe = {
    costs: /** @type {number[]} */ ([]),
    memory: new WebAssembly.Memory({ initial: 0 }),
  });
  let sinceFrame = 0;
  const timed = (/** @type {Function} */ callback, endsFrame = false) =>
    /** @this {unknown} */
    function (/** @type {unknown[]} */ ...args) {
      const start = performance.now();
      callback.apply(this, args);
      sinceFrame += performance.now() - start;
      if (!endsFrame) return;
      probe.costs.push(sinceFrame);
      sinceFrame = 0;
    };
  const { addEventListener } = EventTarget.prototype;
  const { requestAnimationFrame, setTimeout } = window;
  const { instantiateStreaming } = WebAssembly;
  EventTarget.prototype.addEventListener = function (/** @type {Parameters<typeof addEventListener>} */ ...args) {
    const [type, listener, options] = args;
    addEventListener.call(this, type, typeof listener === 'function' ? timed(listener) : listener, options);
  };
  Object.assign(window, {
    requestAnimationFrame: (/** @type {Function} */ callback) => requestAnimationFrame(timed(callback, true)),
    setTimeout: (/** @type {Function} */ callback, /** @type {number} */ delay) => setTimeout(timed(callback), delay),
  });
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const made = await instantiateStreaming(response, imports);
    probe.memory =
      Object.values(made.instance.exports).find((each) => each instanceof WebAssembly.Memory) ?? probe.memory;
    return made;
  };
}

/**
 * A text of so many lines, in functions of 15 that each have a loop and a call. The first has a test.
 * @param {number} lines
 */
function programOf(lines) {
  const functionAt = (/** @type {number} */ index) => `func f${index}(n: i32) -> i32 {
  acc = 1
  i = 0
loop:
  more = lt i, n
  br more, body, done
body:
  t = mul acc, ${index + 3}
  acc = xor t, i
  i = add i, 1
  jump loop
done:
  ${index === 0 ? 'r = add acc, n' : `r = call f${index - 1}(acc)`}
  ret r
}
`;
  return `${Array.from({ length: Math.ceil(lines / 15) }, (_, index) => functionAt(index)).join('')}test f0(5)\n`;
}

/**
 * @param {number[]} samples
 * @param {number} share
 */
const quantile = (samples, share) => [...samples].sort((a, b) => a - b)[Math.floor(share * (samples.length - 1))];

/** @param {number[]} times */
const spread = (times) =>
  `median ${quantile(times, 0.5).toFixed(1)} ms, 95% within ${quantile(times, 0.95).toFixed(1)}`;

/**
 * @param {string} what
 * @param {string} figure
 * @param {string} target
 * @param {boolean} isMet
 */
function printRow(what, figure, target, isMet) {
  console.log(`${what.padEnd(26)}${figure.padEnd(52)}${target.padEnd(14)}${isMet ? 'met' : 'MISSED'}`);
}

function measureSize() {
  const files = readdirSync(siteFolder).filter((file) => file !== 'offline.html');
  const megabytes =
    files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(siteFolder, file))).length, 0) / 1e6;
  printRow('The site, gzipped', `${megabytes.toFixed(3)} MB`, '1.2 MB', megabytes <= 1.2);
}

/**
 * @param {Browser} browser
 * @param {string} address
 */
async function measureStart(browser, address) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      window.addEventListener('DOMContentLoaded', () => spillway.ready.then(() => performance.mark('ready')));
    });
    await new Tab(page).open(address);
    times.push(await page.evaluate(() => performance.getEntriesByName('ready')[0].startTime));
    await page.close();
  }
  const median = quantile(times, 0.5);
  printRow(
    'First frame, no cache',
    `median ${median.toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)}`,
    '1 s',
    median <= 1000,
  );
}

/** @param {Tab} tab */
async function takeLongestCost(tab) {
  await tab.page.waitForFunction(() => window.probe.costs.length > 0, undefined, { polling: 5 });
  return tab.page.evaluate(() => Math.max(...window.probe.costs.splice(0)));
}

/**
 * For each of some actions, the page's longest stretch of work up to a frame: the event, compiling, tests and drawing.
 * @param {Tab} tab
 * @param {string} what
 * @param {(round: number) => Promise<void>} act
 */
async function measureAnswers(tab, what, act) {
  const warmUps = 20;
  const times = [];
  for (let round = 0; round < warmUps + 100; round++) {
    await act(round);
    await tab.page.waitForTimeout(3 * FRAME_MS);
    times.push(await takeLongestCost(tab));
  }
  const warm = times.slice(warmUps);
  printRow(what, spread(warm), '16 ms', quantile(warm, 0.95) <= 16);
}

/**
 * Opens a program, and returns an edit that changes its code: a digit comes and goes after `acc = 1`.
 * @param {Tab} tab
 * @param {number} lines
 */
async function prepareEdits(tab, lines) {
  await tab.setSource(programOf(lines));
  await tab.expect('tests:passed');
  await tab.press('ArrowDown', 'End');
  return (/** @type {number} */ round) => tab.press(round % 2 ? 'Backspace' : '7');
}

/**
 * A text that is slow to compile waits for a pause in the typing, and then holds the page up for this long.
 * @param {Tab} tab
 * @param {(round: number) => Promise<void>} edit
 */
async function measurePause(tab, edit) {
  const times = [];
  for (let round = 0; round < 6; round++) {
    await edit(round);
    await tab.page.waitForTimeout(1000);
    times.push(await takeLongestCost(tab));
  }
  console.log(`${'  and in a pause after it'.padEnd(26)}median ${quantile(times, 0.5).toFixed(0)} ms, to compile`);
}

/** @param {Tab} tab */
async function measureRest(tab) {
  await tab.expect('tests:passed');
  await tab.page.waitForTimeout(1500);
  const before = await tab.framesAskedFor();
  await tab.page.waitForTimeout(3000);
  const frames = (await tab.framesAskedFor()) - before;
  printRow('Idle for 3 s', `${frames} frames`, 'none', frames === 0);
}

/**
 * The program's memory and JavaScript's, in MB. The undo history is full after 5,000 steps.
 * @param {Tab} tab
 */
async function measureMemory(tab) {
  const devtools = await tab.page.context().newCDPSession(tab.page);
  const megabytes = async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + (await tab.page.evaluate(() => window.probe.memory.buffer.byteLength))) / 1e6;
  };
  // report() compiles at once, where waiting for a frame after each edit would take minutes.
  const edit = (/** @type {number} */ count) =>
    tab.page.evaluate(async (edits) => {
      for (let round = 0; round < edits; round++) {
        if (round % 2) document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Backspace' }));
        else document.execCommand('insertText', false, '7');
        spillway.report();
        if (round % 20 === 0) await new Promise(requestAnimationFrame);
      }
      window.probe.costs.length = 0;
    }, count);

  await prepareEdits(tab, 30);
  await edit(500);
  const before = await megabytes();
  await edit(EDITS);
  const after = await megabytes();
  printRow(
    'Memory over 10,000 edits',
    `from ${before.toFixed(1)} MB to ${after.toFixed(1)}`,
    'flat',
    after <= 1.05 * before,
  );
}

const host = await hostSiteUnder('/');
const browser = await launchChromium();
try {
  console.log(`The page in Chromium ${browser.version()}, at 1280x720.`);
  measureSize();
  await measureStart(browser, host.address);
  const tab = new Tab(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
  for (const script of [instrument, countFrames]) await tab.page.addInitScript(script);
  await tab.open(host.address);
  await measureAnswers(tab, 'An edit in 150 lines', await prepareEdits(tab, 150));
  await measureRest(tab);
  // This comes before the long text, for which the memory grows enough to hide a leak.
  await measureMemory(tab);
  const editLongText = await prepareEdits(tab, 5000);
  await measureAnswers(tab, 'Typing in 5,000 lines', editLongText);
  await measurePause(tab, editLongText);
  await tab.pointAt('editor');
  await measureAnswers(tab, 'Scrolling 5,000 lines', () => tab.page.mouse.wheel(0, 600));
} finally {
  host.stop();
  await browser.close();
}
