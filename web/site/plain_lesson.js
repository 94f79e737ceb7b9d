// The lessons, in the plain view.

import { byId, element, update } from './dom.js';

/** @import { CourseOutline, Notes } from './outline.js' */
/** @import { Playground } from './spillway.js' */

const menu = byId('plain-lessons', HTMLSelectElement);
const nextButton = byId('plain-next-lesson', HTMLButtonElement);

/** @param {string} text */
const paragraphs = (text) => text.split('\n').map((paragraph) => element('p', {}, paragraph));

/**
 * @param {string} heading
 * @param {string} text
 */
const section = (heading, text) => (text ? [element('h3', {}, heading), ...paragraphs(text)] : []);

/**
 * @param {string} label
 * @param {HTMLElement[]} contents
 */
const folded = (label, contents) => element('details', {}, element('summary', {}, label), ...contents);

export class PlainLesson {
  #playground;
  #wake;

  /**
   * @param {Playground} playground
   * @param {() => void} wake
   */
  constructor(playground, wake) {
    this.#playground = playground;
    this.#wake = wake;
    byId('plain-open-lesson', HTMLButtonElement).addEventListener('click', () => this.#open(menu.selectedIndex));
    nextButton.addEventListener('click', () => this.#open(Number(nextButton.value)));
  }

  paint() {
    /** @type {CourseOutline} */
    const { lessons, open } = JSON.parse(this.#playground.courseJson());
    const chosen = Math.max(0, menu.selectedIndex);
    update(menu.id, lessons, (all) =>
      all.map(({ title, isFinished }, index) =>
        element('option', { selected: index === chosen }, title, isFinished ? ' (done)' : ''),
      ),
    );
    byId('plain-lesson', HTMLElement).hidden = !open;
    if (!open) return;
    update('plain-lesson-heading', open.notes.title, (title) => [title]);
    update('plain-mistake', open.mistake, (mistake) => [mistake]);
    update('plain-notes', open.notes, (notes) => this.#drawNotes(notes));
    if (open.isChecking) return;
    update('plain-goal', open.isMet ? 'The goal is met.' : `Goal: ${open.goal}.`, (goal) => [goal]);
    Object.assign(nextButton, { hidden: !open.isMet || open.next === undefined, value: open.next });
  }

  /** @param {Notes} notes */
  #drawNotes({ text, question, answer, task, hint, solution }) {
    const solve = () => {
      this.#playground.solveLesson();
      this.#wake();
    };
    const solveButton = element('button', { type: 'button', onclick: solve }, 'Put it in the editor');
    return [
      ...paragraphs(text),
      ...section('Predict', question),
      ...(answer ? [folded('The answer', paragraphs(answer))] : []),
      ...section('Edit', task),
      ...(hint ? [folded('A hint', paragraphs(hint))] : []),
      ...(solution ? [folded('The solution', [element('pre', {}, solution), solveButton])] : []),
    ];
  }

  /**
   * The focus goes to the lesson's title, from where a screen reader reads on.
   * @param {number} index
   */
  #open(index) {
    this.#playground.openLesson(index);
    this.#playground.work();
    menu.selectedIndex = index;
    this.paint();
    byId('plain-lesson-heading', HTMLElement).focus();
    this.#wake();
  }
}
