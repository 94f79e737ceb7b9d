// Decides when to draw: for a few frames after anything happens, and never while idle. Work that outlasts a frame goes
// on in slices between frames.

/** @import { Playground } from './spillway.js' */

/** Long work shows its progress this often. Where WebGL runs in software, drawing every frame would starve it. */
const PROGRESS_MS = 100;

const WAKING_EVENTS = [
  ...['keydown', 'beforeinput', 'input', 'compositionend', 'cut', 'paste'],
  ...['focus', 'blur', 'resize'],
];

export class Painter {
  /** Draws a frame, and returns whether there is more to show without further input. */
  paint = () => false;
  /** How many frames it takes to show all that follows from an event. */
  framesToSettle = () => 1;

  #playground;
  #framesOwed = 0;
  #isScheduled = false;
  #workTimer = 0;
  #paintedAt = 0;
  #isHalted = false;

  /** @param {Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    for (const type of WAKING_EVENTS)
      window.addEventListener(type, () => this.wake(), { capture: true, passive: true });
  }

  wake() {
    this.#framesOwed = this.framesToSettle();
    this.#schedule();
  }

  /** After a fault, the program's state cannot be trusted to draw or work again. */
  halt() {
    this.#isHalted = true;
    clearTimeout(this.#workTimer);
  }

  paintNow() {
    if (this.#isHalted) return;
    this.#work();
    if (this.paint()) this.#framesOwed = this.framesToSettle();
    this.#paintedAt = performance.now();
  }

  #work() {
    clearTimeout(this.#workTimer);
    const { hasNews, hasMore } = this.#playground.work();
    if (hasNews) this.wake();
    if (!hasMore) return;
    if (performance.now() - this.#paintedAt >= PROGRESS_MS) this.#schedule();
    this.#workTimer = window.setTimeout(() => this.#work());
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => {
      this.#framesOwed = Math.max(0, this.#framesOwed - 1);
      this.paintNow();
      this.#isScheduled = false;
      if (this.#framesOwed > 0) this.#schedule();
    });
  }
}
