// The module that Emscripten builds from web/exports.cpp.

import type { Browser } from './browser.js';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Playground {
  resize(width: number, height: number, pixelRatio: number): void;
  /** Returns whether there is more to show without further input. */
  paint(): boolean;
  rebuildGraphics(): void;
  /** Compiles, steps and tests for a few milliseconds. */
  work(): { hasNews: boolean; hasMore: boolean };

  takeInInput(): void;
  tapKey(imGuiName: string, ctrl: boolean, shift: boolean, alt: boolean, meta: boolean): void;
  holdShift(held: boolean): void;
  type(text: string): void;
  paste(text: string): void;
  copy(cut: boolean): string | null;
  clipboardAnswered(accepted: boolean): void;
  /** Takes what the server's api/run gave. */
  cpuAnswered(answer: unknown): void;
  cpuFailed(reason: string): void;

  /** Changes whenever the link would, and is far cheaper to ask for. */
  linkState(): string;
  source(): string;
  setSource(text: string): void;
  openLink(link: string): void;
  /** Null if the source is too large for a link. */
  link(): string | null;
  reportJson(): string;
  startRun(func: string, args: string[]): Run;
  rect(name: string): Rect | null;
}

export interface Run {
  /** Works for a few milliseconds. Returns whether the run is over. */
  advance(): boolean;
  /** Why the run could not start, or nothing. */
  error(): string;
  json(): string;
  delete(): void;
}

export interface Module {
  /** Null where the browser has no WebGL 2. */
  openPlayground(browser: Browser): Playground | null;
}

export default function loadModule(settings: {
  canvas: HTMLCanvasElement;
  printErr(line: string): void;
}): Promise<Module>;
