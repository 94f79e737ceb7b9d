// Fingers. A tap clicks, a swipe scrolls, and a drag after a long press selects. Pinching is left to the browser.

import { isGuest } from './place.js';

/** @import { Screen } from './spillway.js' */

/** A finger that stays within this many CSS pixels has not moved. */
const SLOP = 8;
const LONG_PRESS_MS = 450;
/** A fling slows to a third of its speed in about this time. */
const GLIDE_MS = 300;
const SLOWEST_GLIDE = 0.05;

/** One finger, from when it comes down until what it flung has stopped. */
class Gesture {
  /** @type {'undecided' | 'dragging' | 'panning' | 'over'} */
  #state = 'undecided';
  #screen;
  #wake;
  #last;
  #velocity = { x: 0, y: 0 };
  #timer;

  /**
   * @param {Screen} screen
   * @param {PointerEvent} event
   * @param {() => void} wake
   */
  constructor(screen, event, wake) {
    this.#screen = screen;
    this.#wake = wake;
    this.#last = event;
    this.#timer = window.setTimeout(() => this.#beginDrag(), LONG_PRESS_MS);
    if (screen.beginTouch(event.clientX, event.clientY)) this.#beginDrag();
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (this.#state === 'dragging') return this.#screen.moveFinger(event.clientX, event.clientY);
    const x = event.clientX - this.#last.clientX;
    const y = event.clientY - this.#last.clientY;
    if (this.#state === 'undecided' && Math.hypot(x, y) > SLOP) this.#state = 'panning';
    if (this.#state !== 'panning') return;
    const time = Math.max(1, event.timeStamp - this.#last.timeStamp);
    this.#velocity = { x: x / time, y: y / time };
    this.#last = event;
    this.#screen.pan(x, y);
  }

  /**
   * Returns whether the finger pressed on something.
   * @param {PointerEvent} event
   */
  lift(event) {
    if (this.#state === 'undecided') this.#beginDrag();
    const hasPressed = this.#state === 'dragging';
    const isFlung = this.#state === 'panning' && event.timeStamp - this.#last.timeStamp < GLIDE_MS / 3;
    if (isFlung) this.#glide(performance.now());
    else this.end();
    return hasPressed;
  }

  end() {
    clearTimeout(this.#timer);
    if (this.#state === 'dragging') this.#screen.pressFinger(false);
    this.#state = 'over';
  }

  #beginDrag() {
    if (this.#state !== 'undecided') return;
    this.#state = 'dragging';
    this.#screen.pressFinger(true);
    this.#wake();
  }

  /** @param {number} since */
  #glide(since) {
    requestAnimationFrame(() => {
      const now = performance.now();
      const { x, y } = this.#velocity;
      if (this.#state !== 'panning' || Math.hypot(x, y) < SLOWEST_GLIDE) return;
      const kept = Math.exp((since - now) / GLIDE_MS);
      this.#screen.pan(x * GLIDE_MS * (1 - kept), y * GLIDE_MS * (1 - kept));
      this.#velocity = { x: x * kept, y: y * kept };
      this.#wake();
      this.#glide(now);
    });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 * @param {() => void} wake
 */
export function connectTouch(canvas, textarea, screen, wake) {
  /** @type {Gesture | undefined} */
  let gesture;
  /**
   * @param {'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel'} type
   * @param {(event: PointerEvent) => void} listener
   */
  const onFinger = (type, listener) =>
    canvas.addEventListener(type, (event) => event.pointerType !== 'mouse' && event.isPrimary && listener(event));

  onFinger('pointerdown', (event) => {
    gesture?.end();
    gesture = new Gesture(screen, event, wake);
  });
  onFinger('pointermove', (event) => event.buttons && gesture?.move(event));
  onFinger('pointercancel', () => gesture?.end());
  onFinger('pointerup', (event) => {
    if (!gesture?.lift(event)) return;
    // The on-screen keyboard comes when the field gains the focus, so it must lose it first.
    textarea.blur();
    if (screen.isOnText()) textarea.focus({ preventScroll: true });
    else if (isGuest) window.focus();
  });

  for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel']) {
    const keepFromSdl = (/** @type {Event} */ event) => {
      if (event.target !== canvas) return;
      event.stopPropagation();
      // Or the browser would repeat a tap as a click of the mouse.
      if (type === 'touchend' && event.cancelable) event.preventDefault();
    };
    window.addEventListener(type, keepFromSdl, { capture: true, passive: type !== 'touchend' });
  }
}
