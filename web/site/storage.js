// The browser's storage, which may be blocked or full. What it refuses is kept in memory while the page lasts.

export class Store {
  /** @type {Storage | undefined} */
  #storage;
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {() => Storage | undefined} find may throw, as merely naming `localStorage` does where it is blocked */
  constructor(find) {
    this.#storage = attempt(find);
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? attempt(() => this.#storage?.getItem(key)) ?? null;
  }

  /**
   * Returns whether the value will outlast the page.
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    attempt(() => this.#storage?.setItem(key, value));
    const isStored = attempt(() => this.#storage?.getItem(key)) === value;
    if (isStored) this.#refused.delete(key);
    else this.#refused.set(key, value);
    return isStored;
  }

  /** @param {string} key */
  remove(key) {
    this.#refused.delete(key);
    attempt(() => this.#storage?.removeItem(key));
  }

  /** @param {string} prefix */
  keysStartingWith(prefix) {
    const stored = attempt(() => Object.keys(this.#storage ?? {})) ?? [];
    return [...new Set([...stored, ...this.#refused.keys()])].filter((key) => key.startsWith(prefix));
  }

  /**
   * Undefined if the value is missing or damaged.
   * @param {string} key
   * @returns {any}
   */
  getJson(key) {
    return attempt(() => JSON.parse(this.get(key) ?? '')) ?? undefined;
  }
}

/**
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
