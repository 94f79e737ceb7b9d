// The usual view: Dear ImGui on a canvas.

import { byId } from './dom.js';
import { connectKeyboard } from './keyboard.js';
import { isTouchScreen } from './place.js';
import { connectPointer } from './pointer.js';
import { connectTouch } from './touch.js';

/** @import { Browser } from './browser.js' */
/** @import { Playground, Screen } from './spillway.js' */

/** Text is not enlarged so far that less than this is left of the page's width, in units of the normal size. */
const NARROWEST = 360;

const POINTER_EVENTS = ['pointerdown', 'pointerup', 'pointermove', 'pointerleave', 'wheel'];

export const canvas = byId('canvas', HTMLCanvasElement);
const root = byId('drawn', HTMLElement);
const textarea = byId('keyboard', HTMLTextAreaElement);

/**
 * ImGui asks for WebGL's state before each frame, to put it back afterwards. For these parts, the page would wait
 * until the graphics card has caught up. Nothing else draws here, so the first answers will do for good.
 * @param {WebGL2RenderingContext} gl
 */
function stopWaitingForAnswers(gl) {
  const blending = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
  const slow = [gl.VIEWPORT, gl.SCISSOR_BOX, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA, ...blending];
  const ask = gl.getParameter.bind(gl);
  /** @type {Map<number, unknown>} */
  const answers = new Map(slow.map((name) => [name, ask(name)]));
  gl.getParameter = (name) => answers.get(name) ?? ask(name);
}

export class CanvasView {
  root = root;
  /** Dear ImGui lays some things out from the frame before, and one panel answers to what was pointed at in another. */
  framesToSettle = 3;
  screen;

  #settings;
  #wake;
  #hasContext = true;
  #isBlank = true;

  /**
   * Null where the browser has no WebGL 2.
   * @param {Playground} playground
   * @param {Browser} browser
   * @param {() => void} wake
   */
  static open(playground, browser, wake) {
    // SDL measures the canvas.
    root.hidden = false;
    const screen = playground.openScreen();
    root.hidden = !screen;
    if (!screen) return null;
    stopWaitingForAnswers(/** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2')));
    return new CanvasView(screen, browser, wake);
  }

  /**
   * @param {Screen} screen
   * @param {Browser} browser
   * @param {() => void} wake
   */
  constructor(screen, browser, wake) {
    this.screen = screen;
    this.#settings = browser.settings;
    this.#wake = wake;
    // Input needs a frame to have been laid out.
    this.paint();
    connectKeyboard(textarea, screen, browser.isApple);
    connectPointer(canvas, textarea, screen);
    connectTouch(canvas, textarea, screen, wake);
    for (const type of POINTER_EVENTS)
      window.addEventListener(type, () => root.hidden || wake(), { capture: true, passive: true });
    this.#watchPixelRatio();
    this.#watchContext();
    this.#watchOnScreenKeyboard();
  }

  focus() {
    if (!isTouchScreen()) textarea.focus({ preventScroll: true });
  }

  paint() {
    if (!this.#hasContext) return false;
    this.#fit();
    const hasMore = this.screen.paint(this.#isBlank);
    this.#isBlank = false;
    return hasMore;
  }

  #fit() {
    const box = canvas.getBoundingClientRect();
    const width = Math.max(1, Math.round(box.width * devicePixelRatio));
    const height = Math.max(1, Math.round(box.height * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#isBlank = true;
    }
    this.screen.resize(width, height, devicePixelRatio);
    this.screen.setLook(Math.min(this.#settings.textScale, Math.max(1, box.width / NARROWEST)), this.#settings.isDark);
  }

  /** A move to another screen changes the ratio with no resize event. */
  #watchPixelRatio() {
    const onChange = () => {
      this.#wake();
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, { once: true });
  }

  #watchContext() {
    // SDL sets the canvas's size on this event, which clears it.
    window.addEventListener('resize', () => (this.#isBlank = true));
    canvas.addEventListener('webglcontextlost', (event) => {
      // This asks the browser to give the context back.
      event.preventDefault();
      this.#hasContext = false;
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#hasContext = true;
      this.screen.rebuildGraphics();
      this.#wake();
    });
  }

  /** Safari lays its keyboard over the page, where other browsers make the page shorter. */
  #watchOnScreenKeyboard() {
    const viewport = window.visualViewport;
    viewport?.addEventListener('resize', () => {
      const covered = Math.round(innerHeight - viewport.height * viewport.scale);
      this.root.style.bottom = `${covered > 1 ? covered : 0}px`;
      if (document.activeElement === textarea && isTouchScreen()) this.screen.revealCaret();
      this.#wake();
    });
  }
}
