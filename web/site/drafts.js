// The texts that the user has worked on. Each is a record under a key of its own, and only one tab ever edits a record,
// so tabs cannot overwrite each other. A tab's own record is its draft; all the others are its history.
//
// Later releases must read these records, so members may be added, but none may change its meaning.

/** @import { Store } from './storage.js' */
/** @typedef {{ version: number, text: string, time: number, isFaulty?: boolean }} TextRecord */

const VERSION = 1;
const PREFIX = 'spillway-text:';
const MOST_RECORDS = 100;
const LONGEST_TITLE = 60;

/** In the tab's own storage: which record is its draft. */
const TAB_KEY = 'spillway-draft';

/** @param {string} text */
function titleOf(text) {
  const line = /[^\s;].*/.exec(text)?.[0] ?? 'Untitled';
  return [...line.slice(0, 2 * LONGEST_TITLE)].slice(0, LONGEST_TITLE).join('');
}

/** @param {TextRecord} record */
function detailOf({ text, time }) {
  const when = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const lines = text.trimEnd().split('\n').length;
  return `${when}; ${lines} ${lines === 1 ? 'line' : 'lines'}`;
}

export class Drafts {
  /** Whether the draft is in memory only. */
  isAtRisk = false;

  #shared;
  #ofTab;
  /** The key of the record that has the editor's text, if any. Another tab may be the one that edits it. */
  #key = '';
  #isOwner = false;
  #hasFaulted = false;

  /**
   * @param {Store} shared by all tabs
   * @param {Store} ofTab outlasts a reload, and is copied when the tab is duplicated
   */
  constructor(shared, ofTab) {
    this.#shared = shared;
    this.#ofTab = ofTab;
  }

  get warning() {
    return this.isAtRisk
      ? 'This text is not being stored in the browser. Save it to a file, or share it as a link.'
      : '';
  }

  /**
   * Takes up this tab's draft, and returns its text.
   * @param {boolean} mayTakeNewest of any tab, if this one had none
   */
  resume(mayTakeNewest) {
    const left = this.#ofTab.getJson(TAB_KEY);
    const records = this.#records();
    const found = records.find(({ key }) => key === left?.key) ?? (mayTakeNewest ? records[0] : undefined);
    if (!found || found.isFaulty) return undefined;
    this.#point(found.key, found.key === left?.key && left.isFree === true && found.version === VERSION);
    return found.text;
  }

  /** The page is going. A duplicate of a live tab never finds this said, and so starts a record of its own. */
  suspend() {
    this.#ofTab.set(TAB_KEY, JSON.stringify({ key: this.#key, isFree: this.#isOwner }));
    this.#isOwner = false;
  }

  /** @param {string} text empty if there is nothing worth keeping */
  save(text) {
    if (!text) return this.close();
    const twin = this.#isOwner ? undefined : this.#records().find((record) => record.text === text);
    if (twin) return this.#point(twin.key, false);
    const isNew = !this.#isOwner;
    if (isNew) this.#point(PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('-'), true);
    this.#write({ version: VERSION, text, time: Date.now() });
    if (isNew) this.#forgetFrom(MOST_RECORDS);
  }

  /** Leaves the draft to the history. */
  close() {
    this.isAtRisk = false;
    this.#point('', false);
  }

  /** A text that brought the program down must not be opened again unasked. */
  markFaulty() {
    this.#hasFaulted = true;
    const record = this.#read(this.#key);
    if (record) this.#write(record);
  }

  /** The history, newest first. */
  earlier() {
    const seen = new Set([this.#read(this.#key)?.text]);
    return this.#records()
      .filter(({ text }) => !seen.has(text) && seen.add(text))
      .map((record) => ({ id: record.key, title: titleOf(record.text), detail: detailOf(record) }));
  }

  /** @param {string} id */
  textOf(id) {
    return this.#read(id)?.text ?? '';
  }

  forgetEarlier() {
    this.#forgetFrom(0);
  }

  /** @param {number} first */
  #forgetFrom(first) {
    for (const { key } of this.#records().slice(first)) {
      if (key !== this.#key) this.#shared.remove(key);
    }
  }

  /**
   * @param {string} key
   * @param {boolean} isOwner
   */
  #point(key, isOwner) {
    this.#key = key;
    this.#isOwner = isOwner;
    this.#ofTab.set(TAB_KEY, JSON.stringify({ key }));
  }

  /** @param {TextRecord} record */
  #write(record) {
    const marked = this.#hasFaulted ? { ...record, isFaulty: true } : record;
    this.isAtRisk = !this.#shared.set(this.#key, JSON.stringify(marked));
  }

  /**
   * @param {string} key
   * @returns {TextRecord | undefined}
   */
  #read(key) {
    const record = this.#shared.getJson(key);
    return typeof record?.text === 'string' && new Date(record.time).getTime() === record.time ? record : undefined;
  }

  #records() {
    const records = this.#shared.keysStartingWith(PREFIX).flatMap((key) => {
      const record = this.#read(key);
      return record ? [{ ...record, key }] : [];
    });
    return records.sort((a, b) => b.time - a.time);
  }
}
