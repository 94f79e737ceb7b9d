// Starts the playground and joins it to the page.

import { Address } from './address.js';
import { createApi } from './api.js';
import { Browser } from './browser.js';
import { raiseCurtain, showFailure } from './curtain.js';
import { Faults } from './faults.js';
import { connectKeyboard } from './keyboard.js';
import { Painter } from './painter.js';
import { connectPointer } from './pointer.js';
import loadModule from './spillway.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));
const textarea = /** @type {HTMLTextAreaElement} */ (document.getElementById('keyboard'));

const faults = new Faults();

async function start() {
  const module = await loadModule({ canvas, printErr: (line) => faults.note(line) });
  const browser = new Browser(textarea);
  const playground = module.openPlayground(browser);
  if (!playground) throw new Error('this browser has no WebGL 2, or has it turned off');

  const painter = new Painter(canvas, playground);
  faults.watch(playground, painter);
  const address = new Address(playground, () => painter.wake());
  painter.onPaint = () => address.followChanges();
  browser.onClipboardAnswer = (accepted) => {
    playground.clipboardAnswered(accepted);
    painter.wake();
  };
  browser.onCpuRun = (answer) =>
    answer
      .then(
        (results) => playground.cpuAnswered(results),
        (error) => playground.cpuFailed(error.message),
      )
      .then(() => painter.wake());

  painter.paintNow();
  painter.wake();
  connectKeyboard(textarea, playground, browser.isApple);
  connectPointer(canvas, textarea, playground);
  raiseCurtain();
  return { playground, painter };
}

const api = createApi(start(), (error) => faults.report(error));
api.ready.catch((error) => {
  if (!faults.report(error)) showFailure(`The playground could not start: ${error.message ?? error}.`);
});
Object.assign(window, { spillway: api });
