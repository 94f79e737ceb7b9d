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
    /** @type {import('./report.js').FunctionReport} */
    const { instructions } = (await tab.report()).functions[0];
    await tab.click('instruction:eg:0');
    await tab.press('End');
    await tab.click('entry:eg:0 → a');
    const target = `instruction:eg:${instructions.findIndex(({ label }) => label === 'a')}`;
    await tab.expect(target);
    await tab.pointAt('share');
    await tab.expect(`lit:${target}`);
  });

  test('copy an instruction, and keep the run’s arrow clear of a breakpoint', async (tab) => {
    await tab.setSource('func f(a: i64) -> i64 {\n  a = mul a, a\n  ret a\n}\ntest f(3)');
    const [{ instructions }] = (await tab.report()).functions;
    await tab.click('instruction:f:1');
    await tab.press('ControlOrMeta+C');
    assert.equal(await tab.clipboard(), instructions[1].text);

    await tab.click('margin:2', 'margin:f:0', 'forwards:Run');
    for (const [arrow, margin] of [
      ['arrow:source', 'lit:margin:2'],
      ['arrow:code', 'lit:margin:f:0'],
    ]) {
      const dotEnd = (await tab.rect(margin)).x + 16;
      assert.ok((await tab.rect(arrow)).x > dotEnd, arrow);
    }
  });

  test('scroll sideways to the spill that is explained', async (tab) => {
    const names = Array.from({ length: 24 }, (_, index) => `value${index}`);
    const made = names.map((name, index) => `  ${name} = xor n, ${index + 1}\n`).join('');
    const used = names.map((name) => `  n = mul n, ${name}\n`).join('');
    await tab.setSource(`options regs=4\nfunc f(n: i64) -> i64 {\n${made}${used}  ret n\n}\n`);
    await tab.click('tab:Intervals');
    await tab.expect('spill:0', 'spill:bar', 'lane:n');
    await tab.click('spill:previous');
    assert.equal(await tab.shows('lane:n'), false);
    await tab.expect('spill:bar');
  });
});
