import assert from 'node:assert/strict';

import { describePage, exampleNamed, native, PHONE } from './harness.js';

/** @import { Tab } from './harness.js' */

/**
 * @typedef {{ name: string, value: string | null, state: string, locations: string[] }} Variable
 * @typedef {{ function: string, line: number, kind: string, variables: Variable[] }} Frame
 * @typedef {{ step: number, line: number, frames: Frame[] }} Stop
 */

const TALL = { viewport: { width: 1280, height: 1400 } };

const WORDS_FOR_NO_VALUE = new Map([
  ['unassigned', 'not yet assigned'],
  ['perhaps_unassigned', 'perhaps not yet assigned'],
  ['optimised_away', 'optimised away'],
]);

// It has a vector, an array, a reference, an inlined call that is deoptimised, and a real call.
const mixed = `options opt=2
class Box { n: i32 }
func top(n: i32) -> i32 {
  v: i32x4 = splat n
  cells = slot i32[3]
  store cells, 1, n
  box = new Box
  r = call checked(box, n)
  last = extract v, 3
  print last, r
  ret r
}
func checked(box: Box, n: i32) -> i32 {
  small = lt n, 5
  guard small, large
  ret n
large:
  n = call twice(box, n)
  ret n
}
func twice(box: Box, n: i32) -> i32 noinline {
  set box, n, n
  sum = add n, n
  ret sum
}
test top(7) == 14
`;

const spilling = `func outer(kept: f64, n: i32) -> f64 {
  same = kept
  got = call inner(n)
  sum = add got, same
  ret sum
}
func inner(n: i32) -> f64 noinline {
  old = n
  print n
  x: f64 = itof old
  ret x
}
test outer(0.5, 3) == 3.5
`;

/**
 * What `rect` must know of, for the list to be that of a stop.
 * @param {Stop} stop
 */
function namesAt({ step, line, frames }) {
  const rows = frames.flatMap((frame, index) => {
    const depth = frames.length - index;
    return [
      `frame:${depth}:${frame.function}=${frame.kind}@${frame.line}`,
      ...frame.variables.flatMap(({ name, value, state, locations }) => [
        `value:${depth}:${name}=${value ?? WORDS_FOR_NO_VALUE.get(state)}`,
        `places:${depth}:${name}=${locations.join(',')}`,
      ]),
    ];
  });
  return { position: [`step:${step}`, `here:line:${line}`], rows };
}

/**
 * @param {Tab} tab
 * @param {Stop} stop
 */
async function assertListIs(tab, stop) {
  const { position, rows } = namesAt(stop);
  await tab.expect(...position);
  const tops = await tab.page.evaluate((names) => names.map((name) => spillway.rect(name)?.y ?? NaN), rows);
  assert.deepEqual(
    rows.filter((_, index) => Number.isNaN(tops[index])),
    [],
    `at step ${stop.step}`,
  );
  assert.deepEqual(
    tops,
    [...tops].sort((a, b) => a - b),
  );
}

/**
 * @param {Tab} tab
 * @param {string} source
 * @param {number} line
 */
async function runToLine(tab, source, line) {
  await tab.setSource(source);
  await tab.click(`margin:${line}`, 'forwards:Run');
  await tab.expect(`here:line:${line}`, 'lit:tab:Variables');
}

describePage('variables', (test) => {
  test(
    'are those of spillway trace at every line, forwards and backwards',
    async (tab) => {
      const kinds = new Set();
      for (const [source, ...call] of [
        [exampleNamed('variables'), 'sum_squares', '3'],
        [mixed, 'top', '7'],
      ]) {
        /** @type {Stop[]} */
        const stops = JSON.parse(native(['trace', '-', ...call, '--json'], source).stdout).stops;
        await tab.setSource(source);
        await tab.click('tab:Tests', `debug:${source.split('\n').findIndex((line) => line.startsWith('test')) + 1}`);
        if (await tab.shows('stride:instruction')) await tab.press('l');
        for (const stop of stops) {
          await tab.press('s');
          await assertListIs(tab, stop);
          for (const { kind } of stop.frames) kinds.add(kind);
        }
        for (const stop of stops.slice(-5, -1).reverse()) {
          await tab.press('Shift+S');
          await assertListIs(tab, stop);
        }
      }
      assert.deepEqual([...kinds].sort(), ['compiled', 'inlined', 'interpreted']);
    },
    TALL,
  );

  test('light their names, registers and slots, and say their values in the source', async (tab) => {
    await runToLine(tab, spilling, 9);
    await tab.expect('register:rdi:n=3', 'register:rdi:old=3', 'variable:kept=0.5', 'variable:same=0.5');
    await tab.pointAt('value:2:old');
    await tab.expect('lit:value:2:old', 'lit:register:rdi', 'lit:name:8:old', 'lit:name:10:old');
    await tab.pointAt('value:1:same');
    await tab.expect('lit:cell:rsp+16', 'lit:name:4:same');
    assert.equal(await tab.shows('lit:register:rdi'), false);

    await tab.page.mouse.move(...(await tab.placeOf(4, 20)));
    await tab.expect('help:same: f64 = 0.5', 'lit:value:1:same', 'lit:cell:rsp+16');
    await tab.page.mouse.move(...(await tab.placeOf(10, 3)));
    await tab.expect('help:x: f64 is not yet assigned');

    await tab.click('stride', 'forwards:Step', 'forwards:Step');
    await tab.expect('changed:2:x', 'value:2:x=3', 'printed:2');
    assert.equal(await tab.shows('changed:2:old'), false);
    await tab.click('variables:hex');
    await tab.expect('value:2:x=0x4008000000000000');
    await tab.reload();
    await tab.expect('stride:line', 'value:2:x=0x4008000000000000');
  });

  test('can be reached and chosen by the keyboard', async (tab) => {
    await runToLine(tab, spilling, 9);
    await tab.click('tab:Variables');
    for (let presses = 0; presses < 40 && !(await tab.shows('focus:variables')); presses++) await tab.press('Shift+Tab');
    await tab.expect('focus:variables');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown']) {
      await tab.press(key);
      await tab.drawn();
    }
    await tab.expect('lit:value:2:old', 'lit:register:rdi');
    await tab.press('Enter');
    await tab.drawn();
    assert.equal((await tab.view()).get('variable'), 'inner.1');
  });

  test(
    'have a card on a phone, and one that is tapped stays lit in the others',
    async (tab) => {
      await tab.setSource(spilling);
      await tab.tap('margin:9', 'card:Tests', 'forwards:Run', 'card:Variables', 'value:1:same', 'card:Stack');
      await tab.expect('lit:cell:rsp+16');
    },
    PHONE,
  );

  test('scroll through a very deep recursion, and follow a change among thousands', async (tab) => {
    await tab.setSource('func sink(n: i32) -> i32 {\n  r = call sink(n)\n  r = add r, n\n  ret r\n}\n');
    await tab.click('forwards:Run');
    const { x, y, width } = await tab.rect('variables:scrollbar');
    await tab.drag([x + width / 2, y + 6], [x + width / 2, 719]);
    await tab.expect('frame:1:sink', 'value:1:n=0', 'value:1:r=not yet assigned');

    const lines = Array.from({ length: 3000 }, (_, index) => `  v${index + 1} = mul v${index}, v0\n`);
    await tab.setSource(`func many(v0: i32) -> i32 {\n${lines.join('')}  ret v3000\n}\ntest many(1) == 1\n`);
    await tab.paste(`${await tab.page.evaluate(() => spillway.link())}&run=many(1)&step=2000`);
    await tab.expect('step:2000');
    await tab.press('s');
    await tab.expect('changed:1:v2000', 'value:1:v2001=not yet assigned');
  });
});
