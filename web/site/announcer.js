// Has a screen reader say the statuses that have changed. They share one live region, since a region that comes into
// the page together with its words is not heard.

import { element } from './dom.js';
import { wordsOf } from './sheet_html.js';

/** @import { Part } from './sheet.js' */

/** Steps that follow each other faster than this are announced as one. */
const PAUSE_MS = 150;
/** An announcement after every key would drown the typing. */
const TYPING_PAUSE_MS = 1000;

/**
 * @param {Part} part
 * @returns {Part[]}
 */
const statusesIn = (part) => (part.is === 'status' ? [part] : (part.parts ?? []).flatMap(statusesIn));

export class Announcer {
  #region;
  /** @type {Map<string, string> | undefined} what each status said when the user was last told */
  #told;
  /** @type {Map<string, string>} */
  #latest = new Map();
  #timer = 0;

  /** @param {HTMLElement} region */
  constructor(region) {
    this.#region = region;
  }

  /** @param {[name: string, sheet: Part][]} sheets all that are in the page */
  follow(sheets) {
    /** @type {Map<string, string>} */
    const latest = new Map();
    for (const [name, sheet] of sheets) {
      statusesIn(sheet).forEach((status, index) => {
        const key = `${name} ${index}`;
        latest.set(key, status.isBusy ? (this.#told?.get(key) ?? '') : wordsOf(status));
      });
    }
    const hasChanged = String([...latest]) !== String([...this.#latest]);
    this.#latest = latest;
    this.#told ??= latest;
    if (!hasChanged) return;
    const isTyping = document.activeElement?.matches('textarea, input:not([type=range])');
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#tell(), isTyping ? TYPING_PAUSE_MS : PAUSE_MS);
  }

  #tell() {
    const news = [...this.#latest].flatMap(([key, words]) => (words && words !== this.#told?.get(key) ? [words] : []));
    this.#told = this.#latest;
    if (news.length > 0) this.#region.replaceChildren(...[...new Set(news)].map((words) => element('p', {}, words)));
  }
}
