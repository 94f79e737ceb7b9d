// The HTML around a feature's sheet. Its `data-feature` is the feature to send a press to.

import { sketch } from './patch.js';
import { SheetHtml } from './sheet_html.js';

/** @import { Section } from './sheet.js' */

/** @param {Section} section */
export const isCard = ({ tabs }) => tabs !== undefined;

/** @param {Section} section */
export const headingIdOf = ({ slot }) => `plain-heading-${slot}`;

/**
 * @param {Section} section
 * @param {boolean} showsSpare
 */
function tabsOf({ name: open, slot, tabs = [] }, showsSpare) {
  const buttons = tabs
    .filter(({ isSpare }) => showsSpare || !isSpare)
    .map(({ name, title, purpose }) => {
      const state = { title: purpose, 'aria-selected': name === open, tabindex: name === open ? 0 : -1 };
      return sketch('button', { type: 'button', role: 'tab', 'data-id': name, 'data-tab': name, ...state }, title);
    });
  const more = sketch('button', { type: 'button', 'data-more': slot, 'aria-expanded': showsSpare }, 'More tabs');
  const list = sketch('div', { role: 'tablist' }, ...buttons);
  return sketch('div', { class: 'tabs' }, list, tabs.some(({ isSpare }) => isSpare) ? more : undefined);
}

/**
 * @param {Section} section
 * @param {HTMLElement} editor
 * @param {boolean} showsSpareTabs
 */
export function sectionOf(section, editor, showsSpareTabs) {
  const { name, title, region, slot, tabs = [], sheet } = section;
  const parts = new SheetHtml(editor, region === 'bar' ? 1 : 2).partsOf(sheet);
  const own = { 'data-id': name, 'data-feature': name };
  if (region === 'bar') return sketch('div', { ...own, class: 'controls' }, ...parts);
  if (parts.length === 0 && !isCard(section)) return sketch('div', { ...own, hidden: '' });

  const hasTabs = tabs.length > 1;
  const id = headingIdOf(section);
  const isTitled = isCard(section) && !hasTabs;
  const heading = sketch('h2', { id, tabindex: -1, dir: 'auto', class: isTitled ? undefined : 'unseen' }, title);
  const role = hasTabs ? { role: 'tabpanel', 'aria-labelledby': id } : {};
  const body = sketch('div', { ...own, ...role, class: 'group' }, ...parts);
  const strip = hasTabs ? tabsOf(section, showsSpareTabs) : undefined;
  return sketch('section', { 'data-id': slot, 'aria-labelledby': id }, heading, strip, body);
}

/**
 * Not a link, since the address's fragment is for programs.
 * @param {Section} section
 */
export function jumpTo(section) {
  const attributes = { type: 'button', class: 'action', 'data-id': section.slot, 'data-jump': headingIdOf(section) };
  return sketch('button', attributes, section.title);
}
