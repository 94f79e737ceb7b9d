// Keys, text and the clipboard, all taken from a hidden textarea. Text comes from its input events, never from keys,
// so that AltGr, dead keys and input methods work as in any other field.

/** @import { Playground } from './spillway.js' */

/** The keys that the page takes, by their names in the DOM and in Dear ImGui. All others stay the browser's. */
const EDITING_KEYS = new Map([
  ['ArrowLeft', 'LeftArrow'],
  ['ArrowRight', 'RightArrow'],
  ['ArrowUp', 'UpArrow'],
  ['ArrowDown', 'DownArrow'],
  ...['Home', 'End', 'PageUp', 'PageDown', 'Backspace', 'Delete', 'Enter', 'Tab', 'Escape'].map(
    (name) => /** @type {const} */ ([name, name]),
  ),
]);

/** With Ctrl or Cmd. Copy, cut and paste are absent: they come as clipboard events. */
const SHORTCUT_LETTERS = new Set(['A', 'Y', 'Z']);

/**
 * Whether the browser has its own use for an editing key with these modifiers.
 * @param {KeyboardEvent} event
 * @param {boolean} isApple
 */
function belongsToBrowser({ key, ctrlKey, shiftKey, altKey, metaKey }, isApple) {
  const switchesTab = ['Tab', 'PageUp', 'PageDown'].includes(key) && (ctrlKey || altKey || metaKey);
  const navigates = altKey && (!isApple || metaKey);
  const cuts = key === 'Delete' && shiftKey;
  return switchesTab || navigates || cuts;
}

/**
 * The letter of a shortcut. On a layout with no Latin letters, that is the one printed on the key in the US.
 * @param {KeyboardEvent} event
 */
function shortcutLetter({ key, code }) {
  return /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace(/^Key/, '');
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isApple
 * @returns {string | undefined}
 */
function imGuiKey(event, isApple) {
  if (event.isComposing) return undefined;
  if (EDITING_KEYS.has(event.key)) return belongsToBrowser(event, isApple) ? undefined : EDITING_KEYS.get(event.key);
  // Windows reports AltGr as Ctrl and Alt together.
  const isShortcut = (isApple ? event.metaKey : event.ctrlKey) && !event.altKey;
  const letter = shortcutLetter(event);
  return isShortcut && SHORTCUT_LETTERS.has(letter) ? letter : undefined;
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Playground} playground
 * @param {boolean} isApple
 */
function connectKeys(textarea, playground, isApple) {
  let previousKey = '';
  textarea.addEventListener('keydown', (event) => {
    // Tab indents, so Escape and then Tab is the keyboard's way out of the page.
    const leaves = event.key === 'Tab' && previousKey === 'Escape';
    if (event.key !== 'Shift') previousKey = event.key;
    const key = imGuiKey(event, isApple);
    if (!key || leaves) return;
    event.preventDefault();
    playground.tapKey(key, event.ctrlKey, event.shiftKey, event.altKey, event.metaKey);
  });
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Playground} playground
 */
function connectText(textarea, playground) {
  const takeText = () => {
    if (textarea.classList.contains('composing') || !textarea.value) return;
    playground.type(textarea.value);
    textarea.value = '';
  };
  textarea.addEventListener('input', takeText);
  textarea.addEventListener('compositionstart', () => textarea.classList.add('composing'));
  textarea.addEventListener('compositionend', () => {
    textarea.classList.remove('composing');
    takeText();
  });
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Playground} playground
 */
function connectClipboard(textarea, playground) {
  for (const type of /** @type {const} */ (['copy', 'cut'])) {
    // Without this, Safari sees an empty field and fires neither event.
    textarea.addEventListener(`before${type}`, (event) => event.preventDefault());
    textarea.addEventListener(type, (event) => {
      const text = playground.copy(type === 'cut');
      if (!text) return;
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    });
  }
  textarea.addEventListener('paste', (event) => {
    event.preventDefault();
    playground.paste(event.clipboardData?.getData('text/plain') ?? '');
  });
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Playground} playground
 * @param {boolean} isApple
 */
export function connectKeyboard(textarea, playground, isApple) {
  connectKeys(textarea, playground, isApple);
  connectText(textarea, playground);
  connectClipboard(textarea, playground);
  // An embedded playground must not take the focus from the page around it.
  if (window.parent === window) textarea.focus();
}
