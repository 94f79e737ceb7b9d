// Chooses between the canvas and the plain view. Neither is set up until it is wanted.

import { CanvasView } from './canvas_view.js';
import { byId } from './dom.js';
import { PlainView } from './plain_view.js';

/** @import { Browser } from './browser.js' */
/** @import { Playground } from './spillway.js' */

export class Views {
  /** @type {CanvasView | PlainView} */
  current;

  #playground;
  #browser;
  #wake;
  /** @type {CanvasView | null | undefined} null without WebGL */
  #canvas;
  /** @type {PlainView | undefined} */
  #plain;

  /**
   * @param {Playground} playground
   * @param {Browser} browser
   * @param {() => void} wake
   */
  constructor(playground, browser, wake) {
    this.#playground = playground;
    this.#browser = browser;
    this.#wake = wake;
    this.current = this.#open();
    // The request comes in the middle of a frame, which must end first.
    browser.onPlainViewWanted = () => queueMicrotask(() => this.#choose('plain'));
    byId('to-canvas', HTMLButtonElement).addEventListener('click', () => this.#choose('canvas'));
    byId('to-plain', HTMLAnchorElement).addEventListener('click', (event) => {
      event.preventDefault();
      this.#choose('plain');
    });
  }

  /** @param {string} name */
  rect(name) {
    return this.current instanceof CanvasView ? this.current.screen.rect(name) : null;
  }

  words() {
    return this.current instanceof CanvasView ? this.current.screen.words() : [];
  }

  /** @param {'plain' | 'canvas'} name */
  #choose(name) {
    this.#browser.settings.remember('view', name);
    this.current = this.#open();
    this.current.focus();
    // The window may have changed while the canvas was hidden, and SDL measures it only on this event.
    window.dispatchEvent(new UIEvent('resize'));
  }

  #open() {
    const wantsPlain = this.#browser.settings.recall('view') === 'plain';
    const view = (wantsPlain ? null : this.#openCanvas()) ?? this.#openPlain();
    for (const each of [this.#canvas, this.#plain]) {
      if (each) each.root.hidden = each !== view;
    }
    this.#browser.isPlainView = view === this.#plain;
    byId('no-webgl', HTMLElement).hidden = this.#canvas !== null;
    byId('to-canvas', HTMLButtonElement).hidden = this.#canvas === null;
    return view;
  }

  #openCanvas() {
    if (this.#canvas === undefined) this.#canvas = CanvasView.open(this.#playground, this.#browser, this.#wake);
    return this.#canvas;
  }

  #openPlain() {
    return (this.#plain ??= new PlainView(this.#playground, this.#wake));
  }
}
