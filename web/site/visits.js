// What the page showed at each stop of this tab's Back and Forward. That belongs to the tab alone, and the browser
// keeps it through a reload, a discard, and a duplicated or reopened tab.
//
// None of it goes into the address, from where the browser would copy it to a history that no page can clear.

import { isGuest, seatOfGuest } from './place.js';
import { lengthOf } from './programs.js';
import { attempt, freshId } from './storage.js';

/** @import { Claim } from './drafts.js' */
/** @import { StoredProgram } from './programs.js' */
/** @import { Store } from './storage.js' */
/** @typedef {StoredProgram & { isTyped: boolean, view: string, claim?: Claim, time: number }} Visit */

const PREFIX = isGuest ? 'spillway-embed:' : 'spillway-visit:';
const OLD_DRAFT_KEY = 'spillway-draft';

/** Firefox takes no more than 16 MiB as the state of a stop. */
const MOST_CHARACTERS_IN_STATE = 4_000_000;

/** Safari takes 100 changes of state in ten seconds, and ignores the rest. Half are left for saves on a timer. */
const MOST_EAGER_SAVES = 50;
const RATION_MS = 10_000;

/**
 * @param {any} value
 * @returns {value is Visit}
 */
const isVisit = (value) => typeof value?.text === 'string' && typeof value.view === 'string';

/**
 * @param {Visit} a
 * @param {Visit} b
 */
const newestFirst = (a, b) => b.time - a.time;

export class Visits {
  /** Whether the tab's storage took the present visit. If not, it lies in `history.state`. */
  isStored = true;

  #store;
  #forgottenAt;
  #id = '';
  /** @type {number[]} of the latest changes of state */
  #times = [];

  /**
   * @param {Store} store of this tab
   * @param {() => number} forgottenAt visits that were left before this time count as gone
   */
  constructor(store, forgottenAt) {
    this.#store = store;
    this.#forgottenAt = forgottenAt;
  }

  /** Whether the browser is still at the stop that was last entered. */
  get isPresent() {
    return history.state?.visit === this.#id;
  }

  /** A reload takes `history.state` as it was before the page heard of it, so an edit should go there without delay. */
  get wantsEditAtOnce() {
    return !this.isStored && performance.now() - (this.#times.at(-MOST_EAGER_SAVES) ?? -Infinity) > RATION_MS;
  }

  /** Takes up the stop that the browser is at, and returns what it showed, unless this is its first time. */
  enter() {
    // A frame loses its state when the page around it is reloaded.
    this.#id = isGuest ? seatOfGuest() : (history.state?.visit ?? freshId());
    if (!this.isPresent) attempt(() => history.replaceState({ visit: this.#id }, ''));
    return this.#newestOf([this.#store.getJson(PREFIX + this.#id), history.state?.saved]);
  }

  /** The last text that was typed in this tab, at any stop. */
  newestTyped() {
    return this.#newestOf(
      this.#keys()
        .map((key) => this.#store.getJson(key))
        .filter((visit) => visit?.isTyped),
    );
  }

  /** The key of the draft that release 0.1.0 had in this tab, unless the tab has been sent elsewhere. It is given once. */
  takeOldDraftKey() {
    const key = this.#store.getJson(OLD_DRAFT_KEY)?.key;
    this.#store.remove(OLD_DRAFT_KEY);
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    return typeof key === 'string' && navigation?.type !== 'navigate' ? key : '';
  }

  /** @param {Omit<Visit, 'time'>} shown */
  save(shown) {
    const visit = { ...shown, time: Date.now() };
    const key = PREFIX + this.#id;
    const json = JSON.stringify(visit);
    this.isStored = this.#store.squeeze(key, json, () =>
      this.#keys().filter((each) => !this.#store.getJson(each)?.isTyped),
    );
    if (!this.isStored) {
      // What the storage still has is older, and must not be taken for this.
      this.#store.remove(key);
      this.#store.set(key, json);
    }
    const needsState = !this.isStored && lengthOf(visit) <= MOST_CHARACTERS_IN_STATE;
    if (needsState || history.state?.saved) this.#setState(needsState ? visit : undefined);
  }

  dropPresent() {
    this.#store.remove(PREFIX + this.#id);
    this.#setState(undefined);
  }

  dropAll() {
    for (const key of this.#keys()) this.#store.remove(key);
  }

  /** @param {Visit | undefined} saved */
  #setState(saved) {
    this.#times = [...this.#times, performance.now()].slice(-MOST_EAGER_SAVES);
    if (this.isPresent) attempt(() => history.replaceState({ visit: this.#id, saved }, ''));
  }

  #keys() {
    return this.#store.keysStartingWith(PREFIX);
  }

  /** @param {unknown[]} found */
  #newestOf(found) {
    const forgottenAt = this.#forgottenAt();
    return found
      .filter(isVisit)
      .filter(({ time }) => time >= forgottenAt)
      .sort(newestFirst)
      .at(0);
  }
}
