// The view for screen readers and for browsers without WebGL: each feature's sheet, in plain HTML. It knows no feature.

import { Announcer } from './announcer.js';
import { byId } from './dom.js';
import { patch } from './patch.js';
import { PlainEditor } from './plain_editor.js';
import { fitMenus, keepFocus, keepFocusClearOf, offerCopy, revealCurrentRows, visit } from './plain_focus.js';
import { controlForKey, neighbourForKey } from './plain_keys.js';
import { isTouchScreen } from './place.js';
import { headingIdOf, isCard, jumpTo, sectionOf } from './section_html.js';

/** @import { Section } from './sheet.js' */
/** @import { Playground } from './spillway.js' */

const REGIONS = /** @type {const} */ (['bar', 'top', 'left', 'aside', 'right', 'foot']);

const OPEN_MENU = '.menu > [aria-expanded=true]';

export class PlainView {
  root = byId('plain', HTMLElement);
  framesToSettle = 1;

  #page;
  #wake;
  #editor;
  #announcer = new Announcer(byId('plain-news', HTMLElement));
  #json = '';
  /** @type {Section[]} */
  #sections = [];
  /** @type {Set<string>} the slots whose spare tabs are shown */
  #widened = new Set();

  /**
   * @param {Playground} playground
   * @param {() => void} wake
   */
  constructor(playground, wake) {
    this.#page = playground.openPlainPage();
    this.#wake = wake;
    this.#editor = new PlainEditor(playground, this.#page, wake);
    this.root.addEventListener('click', (event) => this.#takeClick(event));
    this.root.addEventListener('input', (event) => this.#takeInput(event));
    this.root.addEventListener('paste', (event) => this.#takePaste(event));
    this.root.addEventListener('keydown', (event) => this.#takeKey(event));
    for (const type of ['click', 'focusin']) {
      document.addEventListener(type, (event) => this.#shutMenus(event.composedPath()));
    }
    window.addEventListener('resize', () => fitMenus(this.root));
    keepFocusClearOf(byId('plain-foot', HTMLElement));
  }

  /** The page starts at its top, where a welcome or a lesson comes before the source. */
  focus() {
    this.paint();
    const { textarea } = this.#editor;
    const heading = this.root.querySelector('main')?.querySelector('h2');
    const goesToEditor = heading?.parentElement?.contains(textarea) && !isTouchScreen();
    (goesToEditor ? textarea : heading)?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }

  paint() {
    // Only the user's own command moves the focus.
    this.#editor.follow();
    this.#page.takeSlotToReveal();
    this.#update();
    return false;
  }

  #update() {
    const json = this.#page.json();
    if (json === this.#json) return;
    this.#json = json;
    this.#sections = JSON.parse(json);
    this.#draw();
    this.#announcer.follow(this.#sections.map(({ name, sheet }) => [name, sheet]));
  }

  #draw() {
    const htmlOf = (/** @type {Section} */ section) =>
      sectionOf(section, this.#editor.root, this.#widened.has(section.slot));
    const jumps = [];
    const restoreFocus = keepFocus();
    for (const region of REGIONS) {
      const sections = this.#sections.filter((section) => section.region === region);
      patch(byId(`plain-${region}`, HTMLElement), sections.map(htmlOf));
      if (region !== 'bar') jumps.push(...sections.filter(({ sheet }) => sheet.parts).map(jumpTo));
    }
    patch(byId('plain-jumps', HTMLElement), jumps);
    restoreFocus();
    revealCurrentRows(this.root);
    fitMenus(this.root);
  }

  /**
   * @param {HTMLElement} control
   * @param {{ id?: string, value?: string, isEntered?: boolean }} [press]
   */
  #send(control, { id = control.dataset.command ?? '', value = '', isEntered = false } = {}) {
    const feature = control.closest('[data-feature]')?.getAttribute('data-feature') ?? '';
    this.#page.press(feature, id, value, isEntered);
    this.#wake();
  }

  /** @param {HTMLElement} button */
  #run(button) {
    const menu = button.closest('.menu');
    const opener = menu?.querySelector('button');
    const isInBar = button.closest('#plain-bar') !== null;
    // On a touch screen, the editor would call up the keyboard over a text that has only just been opened.
    const mayCallKeyboard = !isTouchScreen() || !isInBar;
    const before = this.#sections;
    this.#send(button);
    if (opener && button.matches('.item')) {
      this.#send(opener);
      opener.focus();
    }
    const wantsEditor = this.#editor.follow();
    this.#update();

    const destination = this.#destinationSince(before);
    if (destination) visit(headingIdOf(destination), isInBar && !isTouchScreen());
    else if (wantsEditor && mayCallKeyboard) this.#editor.visit();
    else if (menu) offerCopy(menu);
  }

  /**
   * The card that a command has asked for, or has brought onto the page. Another lesson counts as another card.
   * @param {Section[]} before
   */
  #destinationSince(before) {
    const asked = this.#page.takeSlotToReveal();
    const cards = this.#sections.filter(isCard);
    const isNew = (/** @type {Section} */ card) =>
      !before.some(({ slot, title }) => slot === card.slot && (card !== cards[0] || title === card.title));
    return cards.find(({ slot }) => slot === asked) ?? cards.find(isNew);
  }

  /** @param {MouseEvent} event */
  #takeClick({ target }) {
    const button = target instanceof Element ? target.closest('button') : null;
    if (!button || button.hasAttribute('aria-disabled')) return;
    const { command, tab, more, jump } = button.dataset;
    if (command) this.#run(button);
    if (jump) visit(jump);
    if (tab) {
      this.#page.open(tab);
      this.#update();
      this.#wake();
    }
    if (more) {
      if (!this.#widened.delete(more)) this.#widened.add(more);
      this.#draw();
    }
  }

  /** @param {Event} event */
  #takeInput({ target }) {
    if (target instanceof HTMLSelectElement) this.#send(target, { id: target.value });
    else if (target instanceof HTMLInputElement) this.#send(target, { value: target.value });
    else return;
    // Even if the program has not taken the value, the control must show what it has.
    this.#json = '';
  }

  /**
   * A field would join the lines of a paste, which its feature may want to read one by one.
   * @param {ClipboardEvent} event
   */
  #takePaste(event) {
    const value = event.clipboardData?.getData('text/plain') ?? '';
    if (!(event.target instanceof HTMLInputElement) || !value.trim().includes('\n')) return;
    event.preventDefault();
    this.#send(event.target, { value });
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const { key, target } = event;
    const opener = this.root.querySelector(OPEN_MENU);
    const neighbour = neighbourForKey(event);
    const control = opener ? undefined : controlForKey(this.root, event);
    if (key === 'Escape' && opener instanceof HTMLElement) {
      opener.focus();
      this.#run(opener);
    } else if (key === 'Enter' && target instanceof HTMLInputElement && !event.isComposing && !control) {
      this.#send(target, { value: target.value, isEntered: true });
    } else if (neighbour) {
      neighbour.focus();
      if (neighbour.dataset.tab) neighbour.click();
    } else if (control) {
      // Out of a text, so that the keys that follow are commands too.
      if (target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) control.focus();
      control.click();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {EventTarget[]} path of an event. The menus that it lies within stay open */
  #shutMenus(path) {
    if (this.root.hidden) return;
    const openers = /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(OPEN_MENU));
    const others = [...openers].filter(({ parentElement }) => parentElement && !path.includes(parentElement));
    for (const opener of others) this.#send(opener);
    if (others.length > 0) this.#update();
  }
}
