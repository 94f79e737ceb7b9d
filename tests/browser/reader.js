// Uses the page as one who knows only what it says: no names for `rect`, no ids, no files.

import assert from 'node:assert/strict';

/** @import { Tab } from './harness.js' */

/**
 * @typedef {object} Reader
 * @property {() => Promise<string>} text all that is written, with single spaces
 * @property {(label: string) => Promise<void>} press
 * @property {(line: number, text: string) => Promise<void>} retype writes over a line of the source, as it is numbered
 */

/**
 * Waits for the page to say something.
 * @param {Reader} reader
 * @param {RegExp} pattern
 */
export async function read(reader, pattern) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resume) => setTimeout(resume, 50))) {
    const text = await reader.text();
    const match = pattern.exec(text);
    if (match) return match;
    if (Date.now() > deadline) assert.match(text, pattern);
  }
}

/**
 * @param {Tab} tab
 * @returns {Reader}
 */
export function canvasReader(tab) {
  const words = async () => {
    await tab.drawn();
    return tab.page.evaluate(() => spillway.words());
  };
  /** @param {string} label */
  const find = async (label) => {
    const found = (await words()).filter(({ text }) => text.trim() === label);
    assert.ok(found.length > 0, `nothing says "${label}"`);
    return found;
  };
  return {
    async text() {
      const spaced = (await words()).map(({ text, x, y }, index, all) => {
        const last = all[index - 1];
        const runsOn = last && Math.abs(last.x + last.width - x) < 2 && Math.abs(last.y - y) < 6;
        return runsOn ? text : ` ${text}`;
      });
      return spaced.join('').replace(/\s+/g, ' ');
    },
    async press(label) {
      const [{ x, y, width, height }] = await find(label);
      await tab.page.mouse.click(x + width / 2, y + height / 2);
    },
    async retype(line, text) {
      const [{ x, y, height }] = (await find(String(line))).sort((a, b) => a.x - b.x);
      await tab.page.mouse.click(x + 250, y + height / 2);
      await tab.press('End', 'Shift+Home');
      await tab.type(text);
    },
  };
}

/**
 * @param {Tab} tab
 * @returns {Reader}
 */
export function plainReader({ page }) {
  return {
    text: async () => (await page.innerText('body')).replace(/\s+/g, ' '),
    press: (label) => page.getByRole('button', { name: label, exact: true }).first().click(),
    async retype(line, text) {
      await page.getByRole('textbox', { name: /source/i }).click();
      const keys = ['ControlOrMeta+Home', ...Array(line - 1).fill('ArrowDown'), 'End', 'Shift+Home'];
      for (const key of keys) await page.keyboard.press(key);
      await page.keyboard.type(text);
    },
  };
}
