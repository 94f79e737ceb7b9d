// SDL reads the pointer. This adds what a page needs besides.

/** @import { Playground } from './spillway.js' */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLTextAreaElement} textarea
 * @param {Playground} playground
 */
export function connectPointer(canvas, textarea, playground) {
  canvas.addEventListener('pointerdown', (event) => {
    // A drag goes on outside the window.
    canvas.setPointerCapture(event.pointerId);
    textarea.focus({ preventScroll: true });
    playground.holdShift(event.shiftKey);
  });
  canvas.addEventListener('mousedown', (event) => event.preventDefault());

  // These run after SDL's listeners. Acting within the event lets a button write to the clipboard.
  window.addEventListener('mousedown', () => playground.takeInInput());
  window.addEventListener('mouseup', () => {
    playground.holdShift(false);
    playground.takeInInput();
  });

  // Ctrl with the wheel, which is also how a pinch arrives, zooms the page. SDL would swallow it.
  window.addEventListener('wheel', (event) => event.ctrlKey && event.stopPropagation(), { capture: true });
}
