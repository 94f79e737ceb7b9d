// Keys, text and the clipboard, all taken from a hidden textarea. Text comes from its input events, never from keys,
// so that AltGr, dead keys and input methods work as in any other field.

/** @import { Screen } from './spillway.js' */

/** The keys that the page takes, by their names in the DOM and in Dear ImGui. All others stay the browser's. */
const EDITING_KEYS = new Map([
  ['ArrowLeft', 'LeftArrow'],
  ['ArrowRight', 'RightArrow'],
  ['ArrowUp', 'UpArrow'],
  ['ArrowDown', 'DownArrow'],
  ...['Home', 'End', 'PageUp', 'PageDown', 'Backspace', 'Delete', 'Enter', 'Tab', 'Escape', 'F1', 'F3', 'F8'].map(
    (name) => /** @type {const} */ ([name, name]),
  ),
]);

/** With Ctrl or Cmd. Copy, cut and paste are absent: they come as clipboard events. */
const SHORTCUT_LETTERS = new Set(['A', 'F', 'G', 'Y', 'Z']);

/** An on-screen keyboard may name no key, and tell only what it is about to do. */
const KEYS_OF_INPUTS = new Map([
  ['deleteContentBackward', 'Backspace'],
  ['deleteContentForward', 'Delete'],
  ['insertLineBreak', 'Enter'],
]);

const ENDS_OF_COMPOSITION = [
  'pointerdown',
  'paste',
  'drop',
  'popstate',
  'visibilitychange',
  'beforeunload',
  'pagehide',
];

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
export function shortcutLetter({ key, code }) {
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
  if (isShortcut && event.key === '/') return 'Slash';
  if (event.ctrlKey && !event.altKey && event.key === ' ') return 'Space';
  const letter = shortcutLetter(event);
  return isShortcut && SHORTCUT_LETTERS.has(letter) ? letter : undefined;
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 * @param {boolean} isApple
 */
function connectKeys(textarea, screen, isApple) {
  textarea.addEventListener('keydown', (event) => {
    const key = imGuiKey(event, isApple);
    if (key && screen.tapKey(key, event.ctrlKey, event.shiftKey, event.altKey, event.metaKey)) event.preventDefault();
  });
  textarea.addEventListener('beforeinput', (event) => {
    const key = KEYS_OF_INPUTS.get(event.inputType);
    if (!key || event.isComposing) return;
    event.preventDefault();
    screen.tapKey(key, false, false, false, false);
  });
  // Tab comes here from the link to the plain view, which is all that goes before the first control.
  textarea.addEventListener(
    'focus',
    ({ relatedTarget }) => relatedTarget instanceof HTMLAnchorElement && screen.focusFirst(),
  );
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 */
function connectText(textarea, screen) {
  const takeText = () => {
    if (textarea.classList.contains('composing') || !textarea.value) return;
    screen.type(textarea.value);
    textarea.value = '';
  };
  textarea.addEventListener('input', takeText);
  textarea.addEventListener('compositionstart', () => textarea.classList.add('composing'));
  textarea.addEventListener('compositionend', () => {
    textarea.classList.remove('composing');
    takeText();
  });

  // A phone's keyboard composes every word. It belongs where it was typed, so it goes in before the caret or the text
  // can change, or the page can end.
  const commit = () => {
    if (!textarea.classList.contains('composing')) return;
    const hadFocus = document.activeElement === textarea;
    textarea.blur();
    textarea.classList.remove('composing');
    takeText();
    if (hadFocus) textarea.focus({ preventScroll: true });
  };
  for (const type of ENDS_OF_COMPOSITION) window.addEventListener(type, commit, { capture: true });
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 */
function connectClipboard(textarea, screen) {
  for (const type of /** @type {const} */ (['copy', 'cut'])) {
    // Without this, Safari sees an empty field and fires neither event.
    textarea.addEventListener(`before${type}`, (event) => event.preventDefault());
    textarea.addEventListener(type, (event) => {
      const text = screen.copy(type === 'cut');
      if (!text) return;
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    });
  }
  textarea.addEventListener('paste', (event) => {
    event.preventDefault();
    screen.paste(event.clipboardData?.getData('text/plain') ?? '');
  });
}

/**
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 * @param {boolean} isApple
 */
export function connectKeyboard(textarea, screen, isApple) {
  connectKeys(textarea, screen, isApple);
  connectText(textarea, screen);
  connectClipboard(textarea, screen);
}
