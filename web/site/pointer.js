// SDL reads the mouse. This adds what a page needs besides.

import { isGuest } from './place.js';

/** @import { Screen } from './spillway.js' */

/** A guest lets the page around it scroll, until the user has clicked into it. */
function ownsScrolling() {
  return !isGuest || document.hasFocus();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} textarea
 * @param {Screen} screen
 */
export function connectPointer(canvas, textarea, screen) {
  canvas.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'mouse') return;
    // A drag goes on outside the window.
    canvas.setPointerCapture(event.pointerId);
    textarea.focus({ preventScroll: true });
    screen.holdShift(event.shiftKey);
  });
  canvas.addEventListener('mousedown', (event) => event.preventDefault());

  // These run after SDL's listeners. Acting within the event lets a button write to the clipboard.
  window.addEventListener('mousedown', () => screen.takeInInput());
  window.addEventListener('mouseup', () => {
    screen.holdShift(false);
    screen.takeInInput();
  });

  // SDL would swallow every turn of the wheel. With Ctrl, which is also how a pinch arrives, it zooms the page.
  window.addEventListener('wheel', (event) => (event.ctrlKey || !ownsScrolling()) && event.stopPropagation(), {
    capture: true,
  });
  const shareSwipes = () => canvas.classList.toggle('takes-swipes', ownsScrolling());
  for (const type of ['focus', 'blur']) window.addEventListener(type, shareSwipes);
  shareSwipes();
}
