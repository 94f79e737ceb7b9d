// Keeps the drafts level with the editor.

/** @import { Drafts } from './drafts.js' */
/** @import { Playground } from './spillway.js' */

const INTERVAL_MS = 300;

function isReload() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  return navigation?.type === 'reload';
}

export class Autosave {
  #playground;
  #drafts;
  #onRiskChange;
  #revision = -1;
  #timer = 0;

  /**
   * @param {Playground} playground
   * @param {Drafts} drafts
   * @param {() => void} onRiskChange a save comes on a timer, when the page may have stopped drawing
   */
  constructor(playground, drafts, onRiskChange) {
    this.#playground = playground;
    this.#drafts = drafts;
    this.#onRiskChange = onRiskChange;
  }

  /**
   * Brings back the draft, unless the user has just followed a link. After a reload, the link in the address is the
   * page's own, and may be a few keys behind.
   * @param {boolean} hasLink
   */
  start(hasLink) {
    const text = hasLink && !isReload() ? undefined : this.#drafts.resume(!isReload());
    if (text !== undefined && text !== this.#playground.source()) this.#playground.setSource(text);
    this.#playground.takeReplacedDrafts();

    // A phone may end a hidden page without a word.
    document.addEventListener('visibilitychange', () => this.#timer && this.save());
    window.addEventListener('pagehide', () => {
      this.save();
      this.#drafts.suspend();
    });
  }

  /** Asks before the page closes on a text that neither the storage nor the address can hold. */
  guardAgainstLoss() {
    window.addEventListener('beforeunload', (event) => {
      this.save();
      if (this.#drafts.isAtRisk && this.#playground.link() === null) event.preventDefault();
    });
  }

  followChanges() {
    const revision = this.#playground.sourceRevision();
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#keepReplaced();
    this.#timer ||= window.setTimeout(() => this.#saveOnTimer(), INTERVAL_MS);
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#keepReplaced();
    this.#drafts.save(this.#playground.draft());
  }

  #saveOnTimer() {
    const wasAtRisk = this.#drafts.isAtRisk;
    this.save();
    if (this.#drafts.isAtRisk !== wasAtRisk) this.#onRiskChange();
  }

  #keepReplaced() {
    for (const text of this.#playground.takeReplacedDrafts()) {
      this.#drafts.save(text);
      this.#drafts.close();
    }
  }
}
