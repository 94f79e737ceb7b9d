// Keeps the address bar and the page in step, so that a link opens, and a reload keeps the text and the run.

/** @import { Playground } from './spillway.js' */

/** Browsers limit how often a page may rewrite its address. */
const PAUSE_MS = 400;

export class Address {
  /** Whether the page was opened at a link. */
  hasLink;

  #playground;
  #state;
  #timer = 0;

  /**
   * @param {Playground} playground
   * @param {() => void} onOpen
   */
  constructor(playground, onOpen) {
    this.#playground = playground;
    this.#state = playground.linkState();
    this.hasLink = this.#open();
    window.addEventListener('hashchange', () => {
      this.#open();
      onOpen();
    });
    window.addEventListener('beforeunload', () => this.#timer && this.#write());
  }

  followChanges() {
    const state = this.#playground.linkState();
    if (state === this.#state) return;
    this.#state = state;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#write(), PAUSE_MS);
  }

  #open() {
    if (!/^#v\d+=/.test(location.hash)) return false;
    this.#playground.openLink(location.href);
    this.#state = this.#playground.linkState();
    return true;
  }

  #write() {
    this.#timer = 0;
    const link = this.#playground.link() ?? '#';
    history.replaceState(null, '', link.slice(link.indexOf('#')));
  }
}
