// The texts that have been in the editor, in any tab: what File lists as the history. Each is a record under a key of
// its own.
//
// Later releases must read these records, so members may be added, but none may change its meaning.

import { filesIn, holds, lengthOf, membersFor } from './programs.js';
import { freshId } from './storage.js';

/** @import { Draft, SourceFile } from './spillway.js' */
/** @import { Store } from './storage.js' */

/**
 * @typedef {object} TextRecord
 * @property {number} version
 * @property {string} text with the next three, the files, as programs.js has them
 * @property {string} [lang]
 * @property {string} [name]
 * @property {SourceFile[]} [with]
 * @property {number} time
 * @property {boolean} [isOpened] it came from a link or a file, and was not edited
 * @property {boolean} [isFaulty] it brought the program down
 * @property {string} [goal] that it is held to, as a lesson that was handed out; after an empty line, its hidden notes
 * @property {string} [stamp] of the last write, until a second tab relies on the record
 *
 * @typedef {{ key: string, stamp: string }} Claim the right to write the next edit over a record
 */

const VERSION = 1;
const PREFIX = 'spillway-text:';
const FORGOTTEN_KEY = 'spillway-forgotten';
const LONGEST_TITLE = 60;

/** Of typed texts, and again of opened ones, so that no number of links can push out the user's work. */
const MOST_RECORDS = 100;
/** Browsers store about five million characters for a site. */
const MOST_OPENED_CHARACTERS = 1_000_000;

/** @param {string} text */
function titleOf(text) {
  const line = /[^\s;#].*/.exec(text)?.[0] ?? 'Untitled';
  return [...line.slice(0, 2 * LONGEST_TITLE)].slice(0, LONGEST_TITLE).join('');
}

/** @param {TextRecord} record */
function detailOf(record) {
  const when = new Date(record.time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const files = filesIn(record);
  const lines = files.reduce((sum, { text }) => sum + text.trimEnd().split('\n').length, 0);
  const kind = files.length > 1 ? ` in ${files.length} files` : record.lang ? ` of ${files[0].lang}` : '';
  return `${when}; ${lines} ${lines === 1 ? 'line' : 'lines'}${kind}`;
}

export class Drafts {
  /**
   * Every write changes the stamp, so of two tabs with one claim, as after a duplication, only the first can use it.
   * @type {Claim | undefined}
   */
  claim;

  #store;
  /** The key of the record that has the editor's text, if any. */
  #present = '';
  #lastTime = 0;

  /** @param {Store} store shared by all tabs */
  constructor(store) {
    this.#store = store;
  }

  /** When the user last had the history forgotten, in any tab. */
  get forgottenAt() {
    return Number(this.#store.get(FORGOTTEN_KEY)) || 0;
  }

  /**
   * The text that a new tab starts from.
   * @returns {Pick<Draft, 'files' | 'isTyped'> | undefined}
   */
  newest() {
    const records = this.#records();
    const found = records.find(({ isOpened }) => !isOpened) ?? records.at(0);
    return found && !found.isFaulty ? { files: filesIn(found), isTyped: !found.isOpened } : undefined;
  }

  /**
   * Stores the editor's text, over the edit before it if this tab still has the claim to that.
   * @param {Draft} draft
   * @param {boolean} isNews the user has just brought it about, which makes it the newest
   * @param {string} goal a record that has this text already keeps its own, so an author's never gets one
   */
  save({ files, isTyped, isStock }, isNews, goal) {
    if (isStock) return this.close();
    const claimed = this.#claimed();
    if (claimed) {
      const isKept = holds(claimed, files) && !this.#store.refusedKeys().includes(claimed.key);
      this.#present = claimed.key;
      if (!isKept) this.#writeAndClaim(claimed.key, files, isTyped, goal);
      return;
    }
    const twin = this.#records().find((record) => holds(record, files));
    if (twin) return this.#share(twin, isTyped, isNews);
    this.#writeAndClaim(PREFIX + freshId(), files, isTyped, goal);
    this.#trim();
  }

  /** Leaves the present record to the history. */
  close() {
    this.claim = undefined;
    this.#present = '';
  }

  /** A text that brought the program down must not be opened again unasked. */
  markFaulty() {
    const record = this.#read(this.#present);
    if (record) this.#write(this.#present, { ...record, isFaulty: true });
  }

  /** The history, newest first. */
  earlier() {
    const present = this.#read(this.#present);
    const seen = present ? [filesIn(present)] : [];
    return this.#records()
      .filter((record) => !seen.some((files) => holds(record, files)) && seen.push(filesIn(record)))
      .map((record) => ({ id: record.key, title: titleOf(record.text), detail: detailOf(record) }));
  }

  /** @param {string} id */
  filesOf(id) {
    return filesIn(this.#read(id) ?? { text: '' });
  }

  /** @param {string} text */
  goalOf(text) {
    const goal = this.#records().find((record) => record.text === text)?.goal;
    return typeof goal === 'string' ? goal : '';
  }

  /** The newest first. */
  typedPrograms() {
    return this.#records().flatMap((record) => (record.isOpened || record.isFaulty ? [] : [filesIn(record)]));
  }

  /** The typed texts that would end with the page. */
  unstoredTexts() {
    const records = this.#store.refusedKeys().map((key) => this.#read(key));
    return records.flatMap((record) => (record && !record.isOpened ? filesIn(record).map(({ text }) => text) : []));
  }

  forgetEarlier() {
    for (const key of this.#store.keysStartingWith(PREFIX)) {
      if (key !== this.#present) this.#store.remove(key);
    }
    this.#store.set(FORGOTTEN_KEY, String(Date.now()));
  }

  #claimed() {
    const { claim } = this;
    const record = claim && this.#read(claim.key);
    return record && record.stamp === claim.stamp ? { ...record, key: claim.key } : undefined;
  }

  /**
   * Relies on a record that is there already. Without its stamp, the tab that wrote it can no longer write over it.
   * @param {TextRecord & { key: string }} twin
   * @param {boolean} isTyped
   * @param {boolean} isNews
   */
  #share({ key, stamp, ...record }, isTyped, isNews) {
    this.claim = undefined;
    this.#present = key;
    if (isTyped) delete record.isOpened;
    if (isNews) this.#write(key, { ...record, time: this.#now() });
    else if (stamp) this.#write(key, record);
  }

  /**
   * @param {string} key
   * @param {SourceFile[]} files
   * @param {boolean} isTyped
   * @param {string} goal
   */
  #writeAndClaim(key, files, isTyped, goal) {
    const stamp = freshId();
    this.claim = { key, stamp };
    this.#present = key;
    const marks = { ...(!isTyped && { isOpened: true }), ...(goal && { goal }) };
    this.#write(key, { version: VERSION, ...membersFor(files), time: this.#now(), stamp, ...marks });
  }

  /**
   * @param {string} key
   * @param {TextRecord} record
   */
  #write(key, record) {
    const openedKeys = () => this.#records().flatMap((each) => (each.isOpened ? [each.key] : []));
    this.#store.squeeze(key, JSON.stringify(record), () => (record.isOpened ? [] : openedKeys().reverse()));
  }

  #trim() {
    const records = this.#records();
    const typed = records.filter(({ isOpened }) => !isOpened);
    const opened = records.filter(({ isOpened }) => isOpened);
    const surplus = new Set([...typed.slice(MOST_RECORDS), ...opened.slice(MOST_RECORDS)]);
    let room = MOST_OPENED_CHARACTERS;
    for (const record of opened) {
      if (lengthOf(record) <= room) room -= lengthOf(record);
      else surplus.add(record);
    }
    for (const { key } of surplus) this.#store.remove(key);
  }

  /** Texts that are stored within one millisecond still keep their order. */
  #now() {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    return this.#lastTime;
  }

  /**
   * @param {string} key
   * @returns {TextRecord | undefined}
   */
  #read(key) {
    const record = this.#store.getJson(key);
    return typeof record?.text === 'string' && new Date(record.time).getTime() === record.time ? record : undefined;
  }

  #records() {
    const records = this.#store.keysStartingWith(PREFIX).flatMap((key) => {
      const record = this.#read(key);
      return record ? [{ ...record, key }] : [];
    });
    return records.sort((a, b) => b.time - a.time);
  }
}
