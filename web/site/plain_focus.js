// Keeps the user's place in view while the plain view changes under them.

import { byId } from './dom.js';

/** Notes where the focus is. If its element then goes, the function that this returns gives it to what is nearest. */
export function keepFocus() {
  const focused = document.activeElement;
  const section = focused?.closest('#plain section');
  if (!focused || !section) return () => {};
  const stops = () => /** @type {HTMLElement[]} */ ([...section.querySelectorAll('h2, button, input, select, .scrolls')]);
  // What a link leads to is read from its start.
  const place = focused.matches('.action') ? 0 : stops().findIndex((stop) => stop === focused);
  return () => {
    if (focused.isConnected) return;
    const left = section.isConnected ? stops() : [];
    const nearest = left.at(Math.min(place, left.length - 1)) ?? document.getElementById('plain')?.querySelector('h2');
    nearest?.focus({ preventScroll: true });
  };
}

/**
 * What takes the focus must not be scrolled to beneath a part that sticks to the bottom of the window.
 * @param {HTMLElement} foot
 */
export function keepFocusClearOf(foot) {
  const measure = () => {
    const covered = getComputedStyle(foot).position === 'sticky' ? foot.offsetHeight : 0;
    document.documentElement.style.setProperty('--foot', `${covered}px`);
  };
  new ResizeObserver(measure).observe(foot);
}

/**
 * Takes the user to a section, from whose heading a screen reader reads on.
 * @param {string} headingId
 * @param {boolean} prefersField if the section starts with one, the user is to type there
 */
export function visit(headingId, prefersField = false) {
  const heading = byId(headingId, HTMLElement);
  const first = heading.parentElement?.querySelector('p, input');
  (prefersField && first instanceof HTMLInputElement ? first : heading).focus({ preventScroll: true });
  heading.parentElement?.scrollIntoView({ block: 'nearest' });
  heading.scrollIntoView({ block: 'nearest' });
}

/**
 * Selects the text that a menu has for copying, if any, so that the keys can copy it where a button may not.
 * @param {Element} menu
 */
export function offerCopy(menu) {
  const field = menu.querySelector('input');
  if (!field?.readOnly) return;
  field.focus();
  field.select();
}

/**
 * A menu hangs from its button, unless that would take it past the edge of the page.
 * @param {HTMLElement} root
 */
export function fitMenus(root) {
  for (const menu of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll('.menu > .group'))) {
    menu.style.right = '';
    if (menu.getBoundingClientRect().right > root.getBoundingClientRect().right) menu.style.right = '0';
  }
}

/** @type {WeakMap<Element, Element>} the row that each table was last scrolled to */
const revealed = new WeakMap();

/**
 * Scrolls each table to its current row, when that changes. The page itself stays where it is.
 * @param {HTMLElement} root
 */
export function revealCurrentRows(root) {
  for (const table of root.querySelectorAll('.scrolls')) {
    const row = table.querySelector('tr[aria-current]');
    if (!row || revealed.get(table) === row) continue;
    revealed.set(table, row);
    const [view, box] = [table.getBoundingClientRect(), row.getBoundingClientRect()];
    const isInView = box.top >= view.top + box.height && box.bottom <= view.bottom;
    if (!isInView) table.scrollTop += box.top - view.top - view.height / 3;
  }
}
