// An internal fault aborts the WebAssembly program. This says so, and hands the user their text.

import { showFailure } from './curtain.js';

/** @import { Playground } from './spillway.js' */

/** @param {Playground} playground */
function textToRescue(playground) {
  const files = playground.files();
  return files.length === 1 ? files[0].text : files.map(({ name, text }) => `==> ${name} <==\n${text}`).join('\n');
}

export class Faults {
  /** @type {{ playground: Playground, onFault: () => void } | undefined} */
  #page;
  #cause = '';
  #isShown = false;

  /**
   * @param {Playground} playground
   * @param {() => void} onFault
   */
  watch(playground, onFault) {
    this.#page = { playground, onFault };
    window.addEventListener('error', ({ error }) => this.report(error));
    window.addEventListener('unhandledrejection', ({ reason }) => this.report(reason));
  }

  /**
   * Takes a line of the program's standard error, where it names a fault before it aborts.
   * @param {string} line
   */
  note(line) {
    console.error(line);
    this.#cause = /internal fault(: .*)/.exec(line)?.[1] ?? this.#cause;
  }

  /**
   * Returns whether the error was a fault.
   * @param {unknown} error
   */
  report(error) {
    if (!this.#page || !(error instanceof WebAssembly.RuntimeError)) return false;
    if (this.#isShown) return true;
    this.#isShown = true;
    this.#page.onFault();
    const advice = 'Copy your source from here, then open the page again, without any part of its address after #.';
    showFailure(`Spillway met an internal fault${this.#cause}. ${advice}`, textToRescue(this.#page.playground));
    return true;
  }
}
