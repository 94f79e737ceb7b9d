// What the user has chosen or achieved: the theme, the text size, the view, the lessons that are done. Each has a key
// of its own in the storage, so that two tabs never undo each other's.

import { parameters } from './place.js';
import { attempt } from './storage.js';

/** @import { Store } from './storage.js' */

const PREFIX = 'spillway-setting:';

/** The address may set these for one page, as in `?embed&theme=light`. */
const IN_ADDRESS = ['theme', 'size', 'view'];

/**
 * Or a reload would undo what the user has chosen since.
 * @param {string} key
 */
function dropFromAddress(key) {
  const address = new URL(location.href);
  const kept = address.search.slice(1).split('&');
  address.search = kept.filter((parameter) => parameter.split('=')[0] !== key).join('&');
  attempt(() => history.replaceState(history.state, '', address));
}

export class Settings {
  onChange = () => {};

  #store;
  #fromAddress = new Map([...parameters].filter(([key]) => IN_ADDRESS.includes(key)));
  #systemIsDark = matchMedia('(prefers-color-scheme: dark)');

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#systemIsDark.addEventListener('change', () => this.#apply());
    window.addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && this.#apply());
    this.#apply();
  }

  /** @param {string} key */
  recall(key) {
    return this.#fromAddress.get(key) ?? this.#store.get(PREFIX + key) ?? '';
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  remember(key, value) {
    if (this.#fromAddress.delete(key)) dropFromAddress(key);
    this.#store.set(PREFIX + key, value);
    this.#apply();
  }

  get isDark() {
    const theme = this.recall('theme');
    return theme === 'dark' || (theme !== 'light' && this.#systemIsDark.matches);
  }

  get textScale() {
    const percent = Number(this.recall('size'));
    return percent >= 100 && percent <= 200 ? percent / 100 : 1;
  }

  #apply() {
    const root = document.documentElement;
    root.dataset.theme = this.isDark ? 'dark' : 'light';
    root.style.fontSize = `${100 * this.textScale}%`;
    this.onChange();
  }
}
