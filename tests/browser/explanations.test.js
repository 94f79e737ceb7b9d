import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { describePage } from './harness.js';

/** @param {string} name */
const inputNamed = (name) => readFileSync(new URL(`../inspect/inputs/${name}.sir`, import.meta.url), 'utf8');

const INLINED_IN_LOOP = `options opt=2
func square(x: i64) -> i64 {
  x = mul x, x
  ret x
}
func f(n: i64) -> i64 {
loop:
  n = call square(n)
  n = shr n, 3
  br n, loop, done
done:
  ret n
}
`;

describePage('the explanations of code', (test) => {
  test('call values and blocks by what the source has there', async (tab) => {
    await tab.setSource(inputNamed('inlined-name'));
    await tab.click('tab:Intervals', 'instruction:top:0', 'enlarge');
    await tab.expect('stay:total@rsp+0');
    assert.equal(await tab.shows('stay:r@rsp+0'), false);

    await tab.setSource('options locals=stack\nfunc f(a: i64) -> i64 {\n  b = add a, 1\n  ret b\n}\n');
    await tab.expect('stay:a@rsp+16', 'stay:b@rsp+8');

    await tab.setSource(INLINED_IN_LOOP);
    await tab.click('enlarge', 'instruction:f:0', 'tab:Graph');
    await tab.expect('block:loop=lines 8–10');
  });

  test('list a jump table, whose entries lead to their targets', async (tab) => {
    await tab.setSource(inputNamed('jump-table'));
    /** @type {import('../../web/site/outline.js').FunctionReport} */
    const { instructions } = (await tab.report()).functions[0];
    await tab.click('instruction:eg:0');
    await tab.press('End');
    await tab.click('entry:eg:0 → a');
    await tab.expect(`lit:instruction:eg:${instructions.findIndex(({ label }) => label === 'a')}`);
  });
});
