// Keeps the address bar and the editor in step, so that a link opens, and a reload keeps what was typed.

/** @import { Playground } from './spillway.js' */

/** Browsers limit how often a page may rewrite its address. */
const PAUSE_MS = 400;

export class Address {
  #playground;
  #revision;
  #timer = 0;

  /**
   * @param {Playground} playground
   * @param {() => void} onOpen
   */
  constructor(playground, onOpen) {
    this.#playground = playground;
    this.#revision = playground.revision();
    this.#open();
    window.addEventListener('hashchange', () => {
      this.#open();
      onOpen();
    });
    window.addEventListener('beforeunload', () => this.#timer && this.#write());
  }

  followEdits() {
    if (this.#playground.revision() === this.#revision) return;
    this.#revision = this.#playground.revision();
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#write(), PAUSE_MS);
  }

  #open() {
    if (!/^#v\d+=/.test(location.hash)) return;
    this.#playground.openLink(location.href);
    this.#revision = this.#playground.revision();
  }

  #write() {
    this.#timer = 0;
    const link = this.#playground.link() ?? '#';
    history.replaceState(null, '', link.slice(link.indexOf('#')));
  }
}
