// What the C++ asks of the browser. platform/browser.h is the other side.

import { element } from './dom.js';
import { Drafts } from './drafts.js';
import { chooseFiles } from './files.js';
import { showLicences } from './licences.js';
import { isEmbedded, isGuest, isStorageExposed } from './place.js';
import { runOnServer, takeToken } from './server.js';
import { Settings } from './settings.js';
import { attempt, Store } from './storage.js';

/** @import { SourceFile } from './spillway.js' */

/** The address that links start with: a public one if the site was given one, else the page's own. */
function linkBase() {
  const configured = document.querySelector('meta[name="spillway-base"]')?.getAttribute('content');
  return configured || location.href.replace(/[?#].*/s, '');
}

/** Safari's engine is also that of every other browser on an iPhone. */
function storageLimit() {
  const isWebKit = navigator.vendor.startsWith('Apple');
  return isWebKit ? 'This browser deletes these after seven days without a visit. Save what you want to keep.' : '';
}

const FORGET_QUESTION =
  'Delete all earlier texts from this browser?\n\nThe one in the editor stays. To delete that too, choose New first. ' +
  'Close any other tab of the playground first, or it stores its text again.';

export class Browser {
  #token = takeToken();
  hasServer = this.#token !== null;
  isApple = /^(Mac|iP)/.test(navigator.platform);
  linkBase = linkBase();
  isEmbedded = isEmbedded;
  isPlainView = false;
  settings = new Settings(new Store(() => localStorage));
  drafts = new Drafts(new Store(() => (isGuest ? undefined : localStorage), !isStorageExposed));
  storageWarning = '';
  storageLimit = storageLimit();
  chooseFiles = chooseFiles;
  showLicences = showLicences;
  onPlainViewWanted = () => {};
  onForgetWanted = () => {};
  /** @type {(accepted: boolean) => void} */
  onClipboardAnswer = () => {};
  /** @type {(answer: Promise<unknown>, stop: AbortSignal) => void} */
  onCpuRun = () => {};

  #textarea;
  /** @type {AbortController | null} */
  #cpuRun = null;
  /** @type {CanvasRenderingContext2D | null} */
  #scratch = null;

  /** @param {HTMLTextAreaElement} textarea */
  constructor(textarea) {
    this.#textarea = textarea;
  }

  showPlainView() {
    this.onPlainViewWanted();
  }

  /** @param {string} link */
  openInNewTab(link) {
    // With `noopener` there would be no telling whether a sandbox has refused.
    const tab = attempt(() => window.open(link, '_blank'));
    if (tab) attempt(() => (tab.opener = null));
    return Boolean(tab);
  }

  /** @param {string} link */
  embedCode(link) {
    const hash = link.indexOf('#');
    const base = link.slice(0, hash);
    const src = `${base}${base.includes('?') ? '&' : '?'}embed${link.slice(hash)}`;
    // Out of the document, it loads nothing.
    const frame = element('iframe', { src, title: 'Spillway playground', width: '100%', height: '480' });
    frame.setAttribute('loading', 'lazy');
    frame.setAttribute('style', 'border: 0');
    return frame.outerHTML;
  }

  forgetEarlierTexts() {
    // The question must not be put in the middle of a frame.
    setTimeout(() => confirm(FORGET_QUESTION) && this.onForgetWanted());
  }

  /**
   * @param {SourceFile[]} files
   * @param {SourceFile[]} pinned
   */
  runOnCpu(files, pinned) {
    this.#cpuRun = new AbortController();
    const { signal } = this.#cpuRun;
    this.onCpuRun(runOnServer(files, pinned, this.#token ?? '', signal), signal);
  }

  /** The server ends a run when its connection closes. */
  stopCpu() {
    this.#cpuRun?.abort();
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
