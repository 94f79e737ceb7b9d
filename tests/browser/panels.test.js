import assert from 'node:assert/strict';

import { describePage, examples } from './harness.js';

/**
 * @typedef {{ offset: number, size: number, role: string, values: string[] }} Slot
 * @typedef {{ text: string, line: number, fields: { name: string }[] }} Instruction
 * @typedef {{ name: string, instructions: Instruction[], frame: { slots: Slot[] } }} FunctionReport
 */

/**
 * @param {import('./harness.js').Tab} tab
 * @returns {Promise<FunctionReport>}
 */
const firstFunction = async (tab) => (await tab.report()).functions[0];

/** @param {FunctionReport} report */
const spillOf = (report) => report.frame.slots.find(({ role }) => role === 'spill') ?? assert.fail('nothing is spilled');

/** @param {FunctionReport} report */
function callOf({ name, instructions }) {
  const index = instructions.findIndex(({ text }) => text.startsWith('call'));
  assert.notEqual(index, -1);
  return { widget: `instruction:${name}:${index}`, line: instructions[index].line };
}

describePage('the panels', (test) => {
  test('open on a real frame, with a call and a spill in view', async (tab) => {
    const report = await firstFunction(tab);
    for (const name of ['editor', 'asm', 'frame', 'encoding', 'tests', 'sum', callOf(report).widget]) {
      assert.ok(await tab.shows(name), name);
    }
    assert.ok(await tab.shows(`lit:slot:${spillOf(report).offset}`));
  });

  test('show every example passing its tests', async (tab) => {
    assert.ok(examples.length >= 8);
    for (const { name, source } of examples) {
      await tab.click('examples', `example:${name}`);
      assert.equal(await tab.source(), source);
      await tab.drawn();
      await tab.rect('tests:passed');
    }
  });

  test('light a line and its instructions from either side', async (tab) => {
    const call = callOf(await firstFunction(tab));
    assert.equal(await tab.shows(`lit:${call.widget}`), false);
    await tab.page.mouse.move(...(await tab.placeOf(call.line, 40)));
    assert.ok(await tab.shows(`lit:${call.widget}`));

    await tab.pointAt('share');
    assert.equal(await tab.shows(`lit:line:${call.line}`), false);
    await tab.pointAt(call.widget);
    assert.ok(await tab.shows(`lit:line:${call.line}`));
  });

  test('light a variable’s slot, and a slot’s instructions', async (tab) => {
    const report = await firstFunction(tab);
    const spill = spillOf(report);
    const lines = examples[0].source.split('\n');
    const line = lines.findIndex((text) => text.startsWith(`  ${spill.values[0]} =`)) + 1;

    await tab.pointAt(callOf(report).widget);
    assert.equal(await tab.shows(`lit:slot:${spill.offset}`), false);
    await tab.page.mouse.move(...(await tab.placeOf(line, 4)));
    assert.ok(await tab.shows(`lit:slot:${spill.offset}`));

    await tab.pointAt(`slot:${spill.offset}`);
    await tab.drawn();
    const names = report.instructions.map((_, index) => `lit:instruction:${report.name}:${index}`);
    const lit = await tab.page.evaluate((widgets) => widgets.map((name) => spillway.rect(name) !== null), names);
    assert.deepEqual(
      lit,
      report.instructions.map(({ text }) => text.includes('[rsp')),
    );
  });

  test('explain the instruction that is clicked, or reached with the arrows', async (tab) => {
    await tab.setSource('func f(a: i64, i: i64) -> i64 {\n  o = mul i, 8\n  a = add a, o\n  a = add a, 24\n  ret a\n}');
    const fieldsInView = async () => {
      await tab.drawn();
      const kinds = ['rex', 'vex', 'opcode', 'modrm', 'sib', 'displacement', 'immediate'];
      return tab.page.evaluate((names) => names.filter((name) => spillway.rect(`field:${name}`)), kinds);
    };
    const [first, second] = (await firstFunction(tab)).instructions.map(({ fields }) => fields.map(({ name }) => name));
    assert.notDeepEqual(first, second);

    await tab.click('instruction:f:1');
    assert.deepEqual(await fieldsInView(), second);
    await tab.press('ArrowUp');
    assert.deepEqual(await fieldsInView(), first);
  });

  test(
    'draw the frame to scale, under the caller’s arguments',
    async (tab) => {
      const parameters = [...'abcdefg'].map((name) => `${name}: i32`).join(', ');
      await tab.setSource(`func f(${parameters}) -> i32 {\n  t = slot i32[10]\n  store t, a, g\n  x = load t, b\n  ret x\n}`);
      const { frame } = (await tab.report()).functions[0];
      /** @type {Slot[]} */
      const slots = [...frame.slots, ...frame.incoming];
      assert.equal(slots.at(-1)?.role, 'argument');

      const bars = await Promise.all(slots.map(({ offset }) => tab.rect(`bytes:${offset}`)));
      const bottom = bars[0].y + bars[0].height;
      const perByte = (bottom - bars[bars.length - 1].y) / (slots[slots.length - 1].offset + slots[slots.length - 1].size);
      slots.forEach(({ offset, size }, index) => {
        assert.ok(Math.abs(bottom - bars[index].y - (offset + size) * perByte) <= 1, `the slot at ${offset}`);
      });
    },
    { viewport: { width: 1920, height: 1080 } },
  );

  test('write an option into the text, as one step of undo', async (tab) => {
    await tab.click('option:abi', 'option:abi=win64', 'option:regs', 'option:regs=4');
    assert.match(await tab.source(), /^options abi=win64 regs=4$/m);
    assert.equal((await tab.report()).functions[0].parameters[0].location.slice(1), 'cx');
    await tab.press('ControlOrMeta+Z', 'ControlOrMeta+Z');
    assert.equal(await tab.source(), examples[0].source);
  });

  test('keep the last good code through an error, whose message leads to its place', async (tab) => {
    await tab.setSource('func f(x: i32) -> i32 {\n  ret x\n}');
    await tab.press('ArrowDown', 'End');
    await tab.type('y');
    await tab.press('Control+Home');
    await tab.rect('tests:errors');
    assert.ok(await tab.shows('instruction:f:0'));

    await tab.click('message:0');
    await tab.press('ArrowRight', 'Delete');
    await tab.rect('tests:none');
  });

  test('mark a failing test', async (tab) => {
    await tab.setSource('func one() -> i32 {\n  ret 1\n}\ntest one() == 1\ntest one() == 2');
    for (const name of ['tests:failed', 'passed:4', 'failed:5']) await tab.rect(name);
  });

  test('stay alive through an endless test, which can be stopped', async (tab) => {
    // Several, so that on a slow machine one is still running when the click comes.
    await tab.setSource('func spin() {\nagain:\n  jump again\n}' + '\ntest spin()'.repeat(4));
    await tab.rect('running:8');
    await tab.click('stop');
    await tab.rect('tests:skipped');
  });

  test('are resized by their splitters', async (tab) => {
    const before = await tab.rect('asm');
    const [x, y] = await tab.centreOf('splitter:frame');
    await tab.drag([x, y], [x - 100, y]);
    await tab.drawn();
    assert.ok(Math.abs((await tab.rect('asm')).width - (before.width - 100)) <= 1);
  });

  test('outlast an empty text and a tiny window', async (tab) => {
    await tab.page.setViewportSize({ width: 40, height: 30 });
    await tab.drawn();
    await tab.setSource('');
    await tab.page.setViewportSize({ width: 1280, height: 720 });
    await tab.rect('tests:none');
    assert.deepEqual((await tab.report()).functions, []);
  });
});
