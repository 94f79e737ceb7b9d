// The source in the plain view: a textarea that is kept level with the program's editor, whose undo it uses.

import { element } from './dom.js';
import { shortcutLetter } from './keyboard.js';

/** @import { PlainPage, Playground } from './spillway.js' */

const FEWEST_ROWS = 8;
const MOST_ROWS = 20;

// The program counts in bytes of UTF-8, and a textarea in units of UTF-16.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class PlainEditor {
  textarea = element('textarea', { id: 'plain-editor', wrap: 'off', spellcheck: false });
  #gutter = element('pre', { ariaHidden: 'true' });
  root = element('div', { className: 'editor' }, this.textarea, this.#gutter);

  #playground;
  #page;
  #shownRevision = -1;
  #lineCount = 0;
  /** As the program last knew it. */
  #selection = '';

  /**
   * @param {Playground} playground
   * @param {PlainPage} page
   * @param {() => void} wake
   */
  constructor(playground, page, wake) {
    this.#playground = playground;
    this.#page = page;
    const { textarea } = this;
    for (const name of ['autocapitalize', 'autocomplete', 'autocorrect']) textarea.setAttribute(name, 'off');
    textarea.addEventListener('input', (event) => this.#takeEdit(event));
    textarea.addEventListener('scroll', () => (this.#gutter.scrollTop = textarea.scrollTop));
    textarea.addEventListener('paste', (event) => this.#takeLink(event));
    textarea.addEventListener('keydown', (event) => this.#takeUndoKey(event));
    textarea.addEventListener('beforeinput', (event) => {
      if (event.inputType.startsWith('history')) this.#undo(event, event.inputType === 'historyRedo');
    });
    document.addEventListener('selectionchange', () => this.#takeSelection() && wake());
  }

  /** Shows what the program has done to the text or the caret. Returns whether it wants the user to go there. */
  follow() {
    const revision = this.#playground.shownRevision();
    const isWanted = this.#page.takeCallToEditor();
    if (revision !== this.#shownRevision || isWanted) this.#showText();
    this.#shownRevision = revision;
    return isWanted;
  }

  /** A browser scrolls to the caret only as the focus arrives. */
  visit() {
    this.textarea.blur();
    this.textarea.focus();
  }

  #showText() {
    const text = this.#playground.source();
    const bytes = encoder.encode(text);
    const { anchor, caret } = this.#page.selection();
    const [start, end] = [Math.min(anchor, caret), Math.max(anchor, caret)].map(
      (offset) => decoder.decode(bytes.subarray(0, offset)).length,
    );
    if (this.textarea.value !== text) this.textarea.value = text;
    this.textarea.setSelectionRange(start, end, caret < anchor ? 'backward' : 'forward');
    this.#selection = String([start, end]);
    this.#numberLines();
  }

  #numberLines() {
    const count = this.textarea.value.split('\n').length;
    if (count !== this.#lineCount) {
      this.#gutter.textContent = Array.from({ length: count }, (_, index) => index + 1).join('\n');
      this.textarea.rows = Math.min(Math.max(count + 1, FEWEST_ROWS), MOST_ROWS);
      this.root.style.setProperty('--digits', String(Math.max(2, String(count).length)));
    }
    this.#lineCount = count;
    this.#gutter.scrollTop = this.textarea.scrollTop;
  }

  /** @param {Event} event */
  #takeEdit(event) {
    this.#page.edit(this.textarea.value, event instanceof InputEvent && event.inputType === 'insertText');
    this.#shownRevision = this.#playground.shownRevision();
    this.#selection = '';
    this.#takeSelection();
    // The program mends what no text may hold, such as half of a surrogate pair.
    if (this.#playground.source() === this.textarea.value) this.#numberLines();
    else this.#showText();
  }

  /** Returns whether it had moved. */
  #takeSelection() {
    const { value, selectionStart, selectionEnd, selectionDirection } = this.textarea;
    const selection = [selectionStart, selectionEnd];
    const isCurrent = this.#shownRevision === this.#playground.shownRevision();
    if (!isCurrent || document.activeElement !== this.textarea || String(selection) === this.#selection) return false;
    this.#selection = String(selection);
    const [start, end] = selection.map((index) => encoder.encode(value.slice(0, index)).length);
    this.#page.select(selectionDirection === 'backward' ? { anchor: end, caret: start } : { anchor: start, caret: end });
    return true;
  }

  /** @param {ClipboardEvent} event */
  #takeLink(event) {
    const pasted = event.clipboardData?.getData('text/plain') ?? '';
    const before = this.textarea.value.slice(0, this.textarea.selectionStart);
    if (!this.#playground.isLink(pasted, before.slice(before.lastIndexOf('\n') + 1))) return;
    event.preventDefault();
    this.#playground.openLink(pasted);
  }

  /** @param {KeyboardEvent} event */
  #takeUndoKey(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const letter = shortcutLetter(event);
    if (letter === 'Z' || (letter === 'Y' && event.ctrlKey)) this.#undo(event, letter === 'Y' || event.shiftKey);
  }

  /**
   * The browser's own undo knows nothing of a text that an example or an option has replaced.
   * @param {Event} event
   * @param {boolean} isRedo
   */
  #undo(event, isRedo) {
    event.preventDefault();
    this.#page.undo(isRedo);
    this.follow();
  }
}
