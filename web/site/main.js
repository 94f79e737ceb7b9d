// Starts the playground and joins it to the page.

import { createApi } from './api.js';
import { Browser } from './browser.js';
import { canvas } from './canvas_view.js';
import { raiseCurtain, showFailure } from './curtain.js';
import { byId } from './dom.js';
import { Faults } from './faults.js';
import { connectFiles, deliverDownloads } from './files.js';
import { Keeper } from './keeper.js';
import { Painter } from './painter.js';
import { isGuest } from './place.js';
import loadModule from './spillway.js';
import { Views } from './views.js';

/** @import { Playground } from './spillway.js' */

const faults = new Faults();
const browser = new Browser(byId('keyboard', HTMLTextAreaElement));

/**
 * @param {Playground} playground
 * @param {() => void} wake
 */
function connectServer(playground, wake) {
  browser.onCpuRun = (answer, stop) =>
    answer
      .then(
        (results) => stop.aborted || playground.cpuAnswered(results),
        (error) => stop.aborted || playground.cpuFailed(error.message),
      )
      .then(wake);
}

async function start() {
  const locateFile = () => byId('program', HTMLLinkElement).href;
  const module = await loadModule({ canvas, locateFile, printErr: (line) => faults.note(line) });
  const playground = new module.Playground(browser);
  const painter = new Painter(playground);
  const wake = () => painter.wake();
  const keeper = new Keeper(playground, browser, wake);
  faults.watch(playground, () => {
    painter.halt();
    keeper.stopAfterFault();
  });

  keeper.start();
  const views = new Views(playground, browser, wake);
  painter.framesToSettle = () => views.current.framesToSettle;
  painter.paint = () => {
    const hasMore = views.current.paint();
    keeper.followChanges();
    for (const contents of deliverDownloads(playground)) keeper.noteDownload(contents);
    return hasMore;
  };
  browser.settings.onChange = wake;
  browser.onClipboardAnswer = (isAccepted) => {
    playground.clipboardAnswered(isAccepted);
    wake();
  };
  browser.onForgetWanted = () => keeper.forgetEarlier();
  connectServer(playground, wake);
  connectFiles(playground, browser.isApple, wake);

  painter.paintNow();
  wake();
  raiseCurtain();
  if (!isGuest) views.current.focus();
  return { playground, painter, views };
}

const api = createApi(start(), (error) => faults.report(error));
api.ready.catch((error) => {
  if (!faults.report(error)) showFailure(`The playground could not start: ${error.message ?? error}.`);
});
Object.assign(window, { spillway: api });
