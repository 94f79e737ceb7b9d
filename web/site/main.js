// Starts the playground and joins it to the page.

import { Address } from './address.js';
import { createApi } from './api.js';
import { Browser } from './browser.js';
import { raiseCurtain, showFailure } from './curtain.js';
import { connectKeyboard } from './keyboard.js';
import { Painter } from './painter.js';
import { connectPointer } from './pointer.js';
import loadModule from './spillway.js';

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));
const textarea = /** @type {HTMLTextAreaElement} */ (document.getElementById('keyboard'));

/** @param {import('./spillway.js').Playground} playground */
function rescueSourceOnFault(playground) {
  window.addEventListener('error', ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    showFailure('Spillway met an internal fault. Copy your source from here, then reload.', playground.source());
  });
}

async function start() {
  const module = await loadModule({ canvas });
  const browser = new Browser(textarea);
  const playground = module.openPlayground(browser);
  if (!playground) throw new Error('this browser has no WebGL 2, or has it turned off');
  rescueSourceOnFault(playground);

  const painter = new Painter(canvas, playground);
  const address = new Address(playground, () => painter.wake());
  painter.onPaint = () => address.followEdits();
  browser.onClipboardAnswer = (accepted) => {
    playground.clipboardAnswered(accepted);
    painter.wake();
  };

  painter.paintNow();
  painter.wake();
  connectKeyboard(textarea, playground, browser.isApple);
  connectPointer(canvas, textarea, playground);
  raiseCurtain();
  return { playground, painter };
}

const api = createApi(start());
api.ready.catch((error) => showFailure(`The playground could not start: ${error.message ?? error}.`));
Object.assign(window, { spillway: api });
