// What the C++ asks of the browser. platform/browser.h is the other side.

import { runOnServer, takeToken } from './server.js';

/** The address that links start with: a public one if the site was given one, else the page's own. */
function linkBase() {
  const configured = document.querySelector('meta[name="spillway-base"]')?.getAttribute('content');
  return configured || location.href.replace(/[?#].*/s, '');
}

export class Browser {
  #token = takeToken();
  hasServer = this.#token !== null;
  isApple = /^(Mac|iP)/.test(navigator.platform);
  linkBase = linkBase();
  /** @type {(accepted: boolean) => void} */
  onClipboardAnswer = () => {};
  /** @type {(answer: Promise<unknown>) => void} */
  onCpuRun = () => {};

  #textarea;
  /** @type {CanvasRenderingContext2D | null} */
  #scratch = null;

  /** @param {HTMLTextAreaElement} textarea */
  constructor(textarea) {
    this.#textarea = textarea;
  }

  /** @param {string} source */
  runOnCpu(source) {
    this.onCpuRun(runOnServer(source, this.#token ?? ''));
  }

  /** @param {string} text */
  writeClipboard(text) {
    // A page that came over plain HTTP has no navigator.clipboard.
    const written = navigator.clipboard?.writeText(text) ?? Promise.reject(new Error('no clipboard'));
    written.then(
      () => this.onClipboardAnswer(true),
      () => this.onClipboardAnswer(false),
    );
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  placeCaret(x, y, height) {
    const css = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
    Object.assign(this.#textarea.style, { left: css(x), top: css(y), height: css(height), lineHeight: css(height) });
  }

  /**
   * @param {number} code
   * @param {number} width
   * @param {number} height
   */
  drawGlyph(code, width, height) {
    this.#scratch ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    const context = this.#scratch;
    if (!context) return new Uint8ClampedArray(4 * width * height);
    Object.assign(context.canvas, { width, height });
    Object.assign(context, { font: `${0.8 * height}px sans-serif`, fillStyle: 'white', textAlign: 'center' });
    context.fillText(String.fromCodePoint(code), width / 2, 0.78 * height, width);
    return context.getImageData(0, 0, width, height).data;
  }
}
