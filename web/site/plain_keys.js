// The plain view's keys: those that commands name, and the arrows among tabs, in a menu and in a table.

import { shortcutLetter } from './keyboard.js';

const TEXT_TAKERS = 'textarea, input:not([type]), select';

/**
 * As a command would name it: "S", "Shift+Left", "Ctrl+Enter". Cmd counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const key = event.key.length === 1 ? shortcutLetter(event) : event.key.replace(/^Arrow/, '');
  const modifiers = [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', event.shiftKey && 'Shift'];
  return [...modifiers.filter(Boolean), key].join('+');
}

/**
 * The control that a key is for, unless what has the focus has its own use for the key.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
export function controlForKey(root, event) {
  const name = nameOf(event);
  const focused = /** @type {Element} */ (event.target);
  const takers = event.key.startsWith('Arrow') ? `${TEXT_TAKERS}, input, .scrolls` : TEXT_TAKERS;
  const isNeverText = /^(Ctrl\+|Escape$|F\d)/.test(name);
  if (event.isComposing || (focused.matches(takers) && !isNeverText)) return undefined;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll('[data-keys]:not([aria-disabled])'));
  return [...controls].find(({ dataset }) => dataset.keys?.replace('Cmd+', 'Ctrl+').split(/,? or |, /).includes(name));
}

/**
 * The buttons that the arrows go among from one of them.
 * @param {HTMLElement} button
 */
function rangeAround(button) {
  const columnOf = (/** @type {Element} */ each) => (each.closest('td') ?? each.closest('th'))?.cellIndex;
  const buttons = button.closest('[role=tablist], .menu, tbody')?.querySelectorAll('button') ?? [];
  return [...buttons].filter((each) => columnOf(each) === columnOf(button));
}

/**
 * The tab, the menu's item or the button in another row that a key leads to.
 * @param {KeyboardEvent} event
 */
export function neighbourForKey({ target, key }) {
  if (!(target instanceof HTMLButtonElement)) return undefined;
  const buttons = rangeAround(target);
  const index = buttons.indexOf(target);
  const [back, on] = target.matches('[role=tab]') ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  const wanted = { [back]: index - 1, [on]: index + 1, Home: 0, End: -1 }[key];
  return wanted === undefined || index < 0 ? undefined : buttons.at(wanted % buttons.length);
}
