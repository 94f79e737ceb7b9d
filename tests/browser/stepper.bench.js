// Times the stepper in Chromium by the wall clock, so the pauses between slices and the drawing count too.

import { readFileSync } from 'node:fs';

import { hostSiteUnder, launchChromium, Tab } from './harness.js';

const TARGET_MILLIONS = 15;
const ROUNDS = 5;
const KERNELS = [
  { func: 'fib', args: ['28'] },
  { func: 'collatz', args: ['10000'] },
  { func: 'basel', args: ['1000000'] },
  { func: 'scatter', args: ['1000000', '1'] },
];

/** @param {() => Promise<number>} measure */
async function medianOf(measure) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) samples.push(await measure());
  return samples.sort((a, b) => a - b)[ROUNDS >> 1];
}

/**
 * The milliseconds that a call takes as a test or a script runs it.
 * @param {Tab} tab
 * @param {(typeof KERNELS)[number]} kernel
 */
function timePlainRun(tab, kernel) {
  return tab.page.evaluate(async ({ func, args }) => {
    const start = performance.now();
    const { status } = await spillway.run(func, args);
    if (status !== 'returned') throw new Error(`${func} ended as ${status}`);
    return performance.now() - start;
  }, kernel);
}

/**
 * The milliseconds from opening a link to a run's end until the page is there, checkpoints and progress included.
 * @param {Tab} tab
 * @param {string} call
 */
function timeTimeline(tab, call) {
  return tab.page.evaluate(async (run) => {
    const beyondTheEnd = `step=${Number.MAX_SAFE_INTEGER}`;
    spillway.setSource(spillway.getSource());
    const opened = new Promise((resume) => window.addEventListener('hashchange', resume, { once: true }));
    history.replaceState(null, '', '#');
    const start = performance.now();
    location.hash = `${new URL(String(spillway.link())).hash}&run=${encodeURIComponent(run)}&${beyondTheEnd}`;
    await opened;
    while (spillway.link()?.includes(beyondTheEnd)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  }, call);
}

/** @param {string[]} cells */
function printRow([call, ...figures]) {
  console.log(call.padEnd(22) + figures.map((figure) => figure.padStart(16)).join(''));
}

/** @param {Tab} tab */
async function timeKernels(tab) {
  await tab.setSource(readFileSync(new URL('../bench/stepper.sir', import.meta.url), 'utf8'));
  printRow(['Call', 'Steps', 'As a test', 'On a timeline']);
  for (const kernel of KERNELS) {
    const call = `${kernel.func}(${kernel.args.join(', ')})`;
    const onTimeline = await medianOf(() => timeTimeline(tab, call));
    const steps = Number((await tab.view()).get('step'));
    await tab.drawn();
    const plain = await medianOf(() => timePlainRun(tab, kernel));
    const rates = [plain, onTimeline].map((milliseconds) => (steps / milliseconds / 1000).toFixed(1));
    printRow([call, steps.toLocaleString('en'), ...rates]);
  }
}

const host = await hostSiteUnder('/');
const browser = await launchChromium();
try {
  const tab = new Tab(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
  await tab.open(host.address);
  console.log(`Millions of instructions a second in Chromium ${browser.version()}; the target is ${TARGET_MILLIONS}.`);
  await timeKernels(tab);
} finally {
  host.stop();
  await browser.close();
}
