import assert from 'node:assert/strict';

import { describePage, exampleNamed, PHONE } from './harness.js';

/**
 * Points at a widget, and holds its tooltip to being whole on the screen and clear of it and of some others.
 * @param {import('./harness.js').Tab} tab
 * @param {string} subject
 * @param {string[]} others
 */
async function assertClear(tab, subject, ...others) {
  await tab.pointAt(subject);
  await tab.drawn();
  const tip = await tab.rect('tooltip');
  const screen = tab.page.viewportSize() ?? assert.fail();
  assert.ok(tip.x >= 0 && tip.y >= 0 && tip.x + tip.width <= screen.width && tip.y + tip.height <= screen.height);
  for (const name of [subject, ...others]) {
    const box = await tab.rect(name);
    const isBeside = tip.x >= box.x + box.width || box.x >= tip.x + tip.width;
    const isAboveOrBelow = tip.y >= box.y + box.height || box.y >= tip.y + tip.height;
    assert.ok(isBeside || isAboveOrBelow, `the tooltip of ${subject} covers ${name}`);
  }
}

const LONG_NAME = 'a_variable_whose_name_is_far_too_long_for_any_column_of_any_panel';
const CROWDED = `func f(${LONG_NAME}: i32, b: i32) -> i32 {\n  ret b\n}\n`;
const CONVENTION = `tooltip:${LONG_NAME} in rdi, b in rsi; result in rax`;

describePage('a tooltip', (test) => {
  test('covers nothing that it explains, and gives way to the keys', async (tab) => {
    await tab.setSource(exampleNamed('spill'));
    await tab.click('tab:Intervals', 'enlarge');
    await assertClear(tab, 'spill:next', 'spill:0', 'forwards:Over');
    await assertClear(tab, 'stay:sum@rsp+0', 'spill:0');
    await assertClear(tab, 'forwards:Step', 'forwards:Over', 'backwards:Over');

    await tab.setSource(CROWDED);
    await tab.pointAt('function:f');
    await tab.expect(CONVENTION);
    await tab.press('ArrowDown');
    assert.equal(await tab.shows('tooltip'), false);
  });

  test(
    'has the whole of a text that is cut short, for a finger too',
    async (tab) => {
      await tab.setSource(CROWDED);
      await tab.tap('card:Code', 'function:f');
      await tab.expect(CONVENTION);
    },
    PHONE,
  );
});
