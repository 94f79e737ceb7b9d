// Where things are on the page, and what stays out of the way.

import assert from 'node:assert/strict';

import { describePage, exampleNamed, PHONE } from './harness.js';

/** @import { Rect } from '../../web/site/spillway.js' */

const TWO_FUNCTIONS = `func first() -> i32 {
  ret 1
}
func second(x: i32) -> i32 {
  cells = slot i32[2]
  store cells, 0, x
  y = load cells, 0
  ret y
}
`;

/**
 * @param {Rect} a
 * @param {Rect} b
 */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describePage('the arrangement', (test) => {
  test('has tabs and options wait under More, and covers no panel with a notice', async (tab) => {
    await tab.setSource(TWO_FUNCTIONS);
    for (const name of ['tab:Heap', 'tab:Counters', 'option:abi']) assert.ok(!(await tab.shows(name)), name);
    await tab.click('more:Encoding', 'tab:Heap', 'options', 'option:abi', 'option:abi=win64');
    await tab.expect('lit:tab:Heap', 'option:abi');
    assert.ok(!(await tab.shows('option:cpu')), 'the menu has closed');

    await tab.click('tab:Encoding');
    await tab.setSource(exampleNamed('spill'));
    for (const name of ['tab:Heap', 'option:abi']) assert.ok(!(await tab.shows(name)), name);
    for (const notice of ['notice:replaced', 'notice:undo', 'notice:dismiss']) {
      for (const other of ['source', 'tests', 'encoding', 'call']) {
        assert.ok(!overlap(await tab.rect(notice), await tab.rect(other)), `${notice} covers ${other}`);
      }
    }
  });

  test("shows another function's frame while the pointer rests on it, and no longer", async (tab) => {
    await tab.setSource(TWO_FUNCTIONS);
    assert.ok(!(await tab.shows('slot:8')));
    await tab.pointAt('line:6');
    await tab.expect('slot:8');
    await tab.pointAt('share');
    assert.ok(!(await tab.shows('slot:8')));
  });

  test(
    'has a top bar whose controls are all in view and apart, however narrow it is',
    async (tab) => {
      const names = ['file', 'examples', 'lessons', 'options', 'tests:passed', 'view', 'cpu', 'share', 'card:Source'];
      for (const width of [240, 320, 390, 640]) {
        await tab.page.setViewportSize({ width, height: 640 });
        await tab.drawn();
        /** @type {Map<string, Rect>} */
        const earlier = new Map();
        for (const name of names) {
          const rect = await tab.rect(name);
          assert.ok(rect.x > 0 && rect.x + rect.width < width, `${name} is cut short at ${width}`);
          for (const [other, its] of earlier) assert.ok(!overlap(rect, its), `${name} is on ${other} at ${width}`);
          earlier.set(name, rect);
        }
      }
    },
    PHONE,
  );
});
