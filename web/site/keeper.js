// Which of a tab's texts wins, and keeping it. There is one rule, for every way of coming to the page: a load, a
// reload, Back, Forward, a link, a restored tab. The text is the first of these that there is:
//
//   1. what the page last showed at this stop of the tab's Back and Forward
//   2. the link in the address
//   3. what is in the editor, if the page was open already
//   4. the last text that was typed in this tab, or else in any; or else the last that was opened
//   5. the first example

import { isGuest, isStorageExposed } from './place.js';
import { filesIn, holds, membersFor } from './programs.js';
import { attempt, Store } from './storage.js';
import { Visits } from './visits.js';

/** @import { Browser } from './browser.js' */
/** @import { Playground, SourceFile } from './spillway.js' */

const INTERVAL_MS = 300;

function warningOfLoss() {
  if (isGuest) return 'This frame may store nothing, so a reload loses your edit. Open it in full to keep it.';
  if (isStorageExposed) {
    return 'Any file on this computer could read what the browser stores for this one, so your text lasts only as long as the tab. Save it to a file.';
  }
  return "The browser's storage is full or blocked, so your text lasts only as long as the tab. Save it to a file, or share it as a link.";
}

export class Keeper {
  #playground;
  #browser;
  #drafts;
  #visits;
  #wake;

  #timer = 0;
  #isStopped = false;
  #seenState = '';
  #seenRevision = -1;
  #savedRevision = -1;
  /** For as long as the text has this revision, the link in the address is true of it. */
  #linkedRevision = -1;
  #leftAt = 0;
  /** Of the text that was last saved. By the time that it has left the editor, the playground has the next one's. */
  #goal = '';
  /** @type {Set<string>} */
  #downloaded = new Set();

  /**
   * @param {Playground} playground
   * @param {Browser} browser
   * @param {() => void} wake
   */
  constructor(playground, browser, wake) {
    this.#playground = playground;
    this.#browser = browser;
    this.#drafts = browser.drafts;
    this.#visits = new Visits(new Store(() => sessionStorage, !isStorageExposed), () => this.#drafts.forgottenAt);
    this.#wake = wake;
  }

  start() {
    this.#arrive(true);
    if (!isGuest) this.#resumeOldDraft();
    // A change of the address's fragment comes this way too.
    window.addEventListener('popstate', () => {
      this.#save();
      this.#arrive(false);
      this.#wake();
    });
    // A hidden page may be ended without a word.
    document.addEventListener('visibilitychange', () => document.hidden && this.#leave());
    window.addEventListener('pagehide', () => this.#leave());
    window.addEventListener('pageshow', ({ persisted }) => persisted && this.#comeBack());
    window.addEventListener('beforeunload', (event) => {
      this.#leave();
      if (this.#browser.storageWarning && !isGuest) event.preventDefault();
    });
  }

  /** To be called after every frame. */
  followChanges() {
    const revision = this.#playground.sourceRevision();
    const state = this.#playground.viewState();
    const isEdited = revision !== this.#seenRevision;
    if (!isEdited && state === this.#seenState) return;
    this.#seenRevision = revision;
    this.#seenState = state;
    this.#dropStaleLink();
    const hasLeftText = this.#keepLeftTexts();
    if (hasLeftText || (isEdited && this.#visits.wantsEditAtOnce)) this.#save();
    this.#timer ||= window.setTimeout(() => this.#save(), INTERVAL_MS);
  }

  /**
   * A text that is in a file is safe, whatever the storage did. The file may end in a lesson's hidden notes.
   * @param {string} text
   */
  noteDownload(text) {
    this.#downloaded.add(text);
    this.#save();
  }

  /** Forgets every text but the editor's: in the history, at the tab's other stops, and among the steps of undo. */
  forgetEarlier() {
    this.#save();
    this.#drafts.forgetEarlier();
    this.#visits.dropAll();
    this.#playground.forgetEdits();
    this.#save();
    this.#wake();
  }

  /** The text stays in the history, but a reload must not meet the same fault. */
  stopAfterFault() {
    this.#save();
    this.#isStopped = true;
    this.#drafts.markFaulty();
    this.#visits.dropPresent();
  }

  /** @param {boolean} isLoading */
  #arrive(isLoading) {
    const playground = this.#playground;
    const link = playground.isLink(location.href, '') ? location.href : '';
    const visit = this.#visits.enter();
    if (visit) {
      playground.resume(filesIn(visit), visit.isTyped, visit.view);
      if (isGuest && visit.isTyped && link) playground.offerStart(link);
    } else if (!(link && playground.openLink(link)) && isLoading && !isGuest) {
      const typed = this.#visits.newestTyped();
      const draft = typed ? { files: filesIn(typed), isTyped: true } : this.#drafts.newest();
      if (draft) playground.open(draft.files, draft.isTyped);
      // Opening has cleared the notice that says what is wrong with the link.
      if (link) playground.openLink(link);
    }
    this.#keepLeftTexts();
    if (visit) this.#drafts.claim = visit.claim;
    this.#linkedRevision = visit?.isTyped ? -1 : playground.sourceRevision();
    if (isLoading && (visit || !link)) this.#savedRevision = playground.sourceRevision();
    this.#save();
  }

  /** Release 0.1.0 left a link to its draft in the address, and that lacks a lesson's solution. */
  #resumeOldDraft() {
    const files = this.#drafts.filesOf(this.#visits.takeOldDraftKey());
    const isIt = (/** @type {SourceFile[]} */ other) => holds(membersFor(files), other);
    // One that brought the program down is not among the typed ones.
    if (isIt(this.#playground.draft().files) || !this.#drafts.typedPrograms().some(isIt)) return;
    this.#playground.open(files, true);
    this.#save();
  }

  /** Whoever copies the address must not get a text other than the one on the screen. A guest's is seen by nobody. */
  #dropStaleLink() {
    if (isGuest || !location.hash || this.#playground.sourceRevision() === this.#linkedRevision) return;
    const bare = location.href.replace(/#.*/s, '');
    if (this.#visits.isPresent) attempt(() => history.replaceState(history.state, '', bare));
  }

  /** Returns whether there were any. */
  #keepLeftTexts() {
    const drafts = this.#playground.takeLeftDrafts();
    for (const draft of drafts) {
      this.#drafts.save(draft, true, this.#goal);
      this.#drafts.close();
    }
    return drafts.length > 0;
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isStopped) return;
    this.#keepLeftTexts();
    const draft = this.#playground.draft();
    const revision = this.#playground.sourceRevision();
    this.#goal = this.#playground.handedOutGoal();
    this.#drafts.save(draft, revision !== this.#savedRevision, this.#goal);
    this.#savedRevision = revision;
    const { files, isTyped } = draft;
    this.#visits.save({ ...membersFor(files), isTyped, view: this.#playground.view(), claim: this.#drafts.claim });
    this.#warnOfLoss(isTyped);
  }

  /** @param {boolean} isTyped */
  #warnOfLoss(isTyped) {
    const isAtRisk = isGuest
      ? isTyped && !this.#visits.isStored
      : this.#drafts.unstoredTexts().some((text) => ![...this.#downloaded].some((file) => file.startsWith(text)));
    const warning = isAtRisk ? warningOfLoss() : '';
    if (warning === this.#browser.storageWarning) return;
    this.#browser.storageWarning = warning;
    this.#wake();
  }

  #leave() {
    this.#save();
    this.#leftAt = Date.now();
  }

  /** The browser has kept the whole page for Back, and with it a text that may have been forgotten meanwhile. */
  #comeBack() {
    if (this.#drafts.forgottenAt <= this.#leftAt) return;
    this.#isStopped = true;
    location.reload();
  }
}
