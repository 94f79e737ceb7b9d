// The module that Emscripten builds from the bindings in web/app.

import type { Browser } from './browser.js';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface SourceFile {
  /** Empty stands for the usual one of its language. */
  name: string;
  lang: string;
  text: string;
}

export interface Draft {
  files: SourceFile[];
  /** It is the user's work, and not just as it was opened. */
  isTyped: boolean;
  /** It is blank or comes with the playground, so there is no need to keep it. */
  isStock: boolean;
}

export interface Screen {
  resize(width: number, height: number, pixelRatio: number): void;
  setLook(textScale: number, isDark: boolean): void;
  /** Returns whether there is more to show without further input. */
  paint(isBlank: boolean): boolean;
  rebuildGraphics(): void;
  rect(name: string): Rect | null;
  words(): (Rect & { text: string })[];

  takeInInput(): void;
  holdShift(isHeld: boolean): void;
  /** Returns false for a Tab that leaves the page. */
  tapKey(imGuiName: string, ctrl: boolean, shift: boolean, alt: boolean, meta: boolean): boolean;
  type(text: string): void;
  paste(text: string): void;
  copy(cut: boolean): string | null;
  focusFirst(): void;

  /** Returns whether what is there is to be dragged, rather than scrolled. */
  beginTouch(x: number, y: number): boolean;
  moveFinger(x: number, y: number): void;
  pressFinger(isDown: boolean): void;
  pan(x: number, y: number): void;
  /** Whether the pointer is on something to type in. */
  isOnText(): boolean;
  revealCaret(): void;
}

/** In bytes of UTF-8. */
export interface Selection {
  anchor: number;
  caret: number;
}

/** web/plain/plain_page.h says what these do. */
export interface PlainPage {
  json(): string;
  press(feature: string, id: string, value: string, isEntered: boolean): void;
  open(panel: string): void;

  edit(text: string, isTyping: boolean): void;
  undo(isRedo: boolean): void;
  selection(): Selection;
  select(selection: Selection): void;
  takeCallToEditor(): boolean;
  takeSlotToReveal(): string;
}

export interface Playground {
  /** Null where the browser has no WebGL 2. */
  openScreen(): Screen | null;
  openPlainPage(): PlainPage;
  /** Compiles, steps and tests for a few milliseconds. */
  work(): { hasNews: boolean; hasMore: boolean };

  /** Takes what the server's api/run gave. */
  cpuAnswered(answer: unknown): void;
  cpuFailed(reason: string): void;
  clipboardAnswered(isAccepted: boolean): void;

  /** Changes whenever `view` would, and is far cheaper to ask for. */
  viewState(): string;
  /** The text of the file whose tab is open. */
  source(): string;
  /** Changes whenever `source` does. */
  shownRevision(): number;
  files(): SourceFile[];
  /** Changes whenever `files` does. */
  sourceRevision(): number;
  open(files: SourceFile[], isTyped: boolean): void;
  /** The same for a script, whose file may leave its language to its name. Returns why not, or nothing. */
  setFiles(files: SourceFile[]): string;
  /** Whether a text is a link to open, when it comes after that start of a line. */
  isLink(text: string, lineBefore: string): boolean;
  /** Returns whether it opened. If not, a notice says why. */
  openLink(link: string): boolean;
  /** Null if the source is too large for a link. */
  link(): string | null;
  reportJson(): string;
  startRun(func: string, args: string[]): Run;

  /** Whether a file is small enough to be read. If not, a notice says so. */
  admitFile(name: string, size: number): boolean;
  openFiles(files: { name: string; bytes: Uint8Array }[], toAdd: boolean): void;
  refuse(notice: string): void;
  saveSource(): void;
  takeDownloads(): { name: string; mediaType: string; contents: string }[];

  draft(): Draft;
  /** The goal that the text came with, if it is a handed-out lesson. */
  handedOutGoal(): string;
  /** Those that have gone from the editor as a whole since the last call, the oldest first. */
  takeLeftDrafts(): Draft[];
  /** All that a link keeps but the text, for `resume`. */
  view(): string;
  resume(files: SourceFile[], isTyped: boolean, view: string): void;
  /** Says that the text is an earlier edit of a link's, and offers to go back to that. */
  offerStart(link: string): void;
  forgetEdits(): void;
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
  Playground: new (browser: Browser) => Playground;
}

export default function loadModule(settings: {
  canvas: HTMLCanvasElement;
  locateFile(name: string): string;
  printErr(line: string): void;
}): Promise<Module>;
