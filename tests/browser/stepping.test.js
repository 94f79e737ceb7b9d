import assert from 'node:assert/strict';

import { assertAccessible, describePage, linkTo, PHONE } from './harness.js';

/** @import { Tab } from './harness.js' */

// No xmm register survives a call, so `kept` is spilled.
const source = `func outer(kept: f64, n: i32) -> f64 {
  got = call inner(n)
  sum = add got, kept
  ret sum
}
func inner(n: i32) -> f64 noinline {
  print n
  q = div 12, n
  x: f64 = itof q
  ret x
}
test outer(0.5, 3) == 4.5
test outer(1, 0) traps div_zero
`;

const endless = 'func spin() {\nagain:\n  jump again\n}\n';
const bottomless = 'func sink(n: i32) -> i32 {\n  n = call sink(n)\n  n = add n, 1\n  ret n\n}\n';

/** @param {Tab} tab */
const stepOf = async (tab) => Number((await tab.view()).get('step'));

/**
 * @param {Tab} tab
 * @param {number} line
 */
async function runToLine(tab, line) {
  await tab.setSource(source);
  await tab.click(`margin:${line}`, 'forwards:Run');
  await tab.expect(`here:line:${line}`, 'remark:at a breakpoint');
}

describePage('stepping', (test) => {
  test('steps both ways by buttons and keys, and the stack follows', async (tab) => {
    await tab.setSource(source);
    await tab.click('forwards:Step');
    await tab.expect('step:0', 'here:outer:0', 'register:xmm0=0.5', 'cell:rsp-8=never written');
    const rspAtEntry = await tab.rect('rsp');

    await tab.click('forwards:Step');
    await tab.expect('step:1', 'changed:rsp');
    assert.ok((await tab.rect('rsp')).y > rspAtEntry.y, 'rsp moves down');
    await tab.press('ArrowRight');
    await tab.expect('step:2', 'cell:rsp+0=0.5', 'written:rsp+0');
    await tab.press('h');
    await tab.expect('cell:rsp+0=0x3fe0000000000000');

    await tab.click('backwards:Step');
    await tab.expect('step:1', 'cell:rsp+0=never written');
    await tab.press('ArrowLeft', 's', 's', 'Shift+S');
    await tab.expect('step:1');
    assert.equal(await tab.source(), source, 'the keys did not reach the editor');
    await tab.press('q');
    await tab.expect('sum');
  });

  test('steps over and out of a call both ways, and the output follows', async (tab) => {
    await runToLine(tab, 8);
    await tab.expect('call:1:outer', 'call:2:inner', 'variable:kept=0.5', 'printed:2');
    await tab.press('f');
    await tab.expect('here:line:3', 'variable:got=4');
    const afterCall = await stepOf(tab);

    await tab.click('margin:8');
    await tab.press('Shift+N');
    await tab.expect('here:line:2', 'printed:0');
    const atCall = await stepOf(tab);
    await tab.press('n');
    await tab.expect(`step:${afterCall}`, 'printed:2');
    await tab.press('Shift+S', 'Shift+S', 'Shift+F');
    await tab.expect(`step:${atCall}`);
  });

  test('breakpoints on lines and instructions stop a run both ways', async (tab) => {
    await runToLine(tab, 3);
    await tab.click('margin:outer:1', 'backwards:Run');
    await tab.expect('here:outer:1');
    await tab.press('c', 'c');
    await tab.expect('remark:returned 4.5', 'variable:result=4.5');
    await tab.press('Shift+C');
    await tab.expect('here:line:3');
    await tab.press('Shift+B', 'Shift+C', 'b');
    await tab.expect('here:outer:1');
    assert.equal((await tab.view()).get('break'), null);
  });

  test('a slot and a register each go to the step that wrote them', async (tab) => {
    await runToLine(tab, 10);
    await tab.expect('flag:ZF=?');
    await tab.click('register:r15');
    await tab.expect('remark:no instruction has written r15', 'here:line:10');
    await tab.click('register:xmm0');
    await tab.expect('remark:this step wrote xmm0, on line 9', 'changed:xmm0');
    await tab.click('variable:kept=0.5');
    await tab.expect('step:2', 'written:rsp+0');
  });

  test('the timeline can be dragged to either end', async (tab) => {
    await tab.setSource(source);
    await tab.click('pick', 'pick:12');
    await tab.expect('step:0');
    const [x, y] = await tab.centreOf('timeline');
    await tab.drag([x, y], [1279, y]);
    await tab.expect('remark:returned 4.5');
    await tab.drag([x, y], [0, y]);
    await tab.expect('step:0');
  });

  test('takes typed arguments, and keeps them through an edit', async (tab) => {
    await tab.setSource(source);
    await tab.click('call');
    await tab.press('ControlOrMeta+A');
    await tab.type('outer(1)\n');
    await tab.expect('call:error');
    await tab.click('call');
    await tab.press('ControlOrMeta+A');
    await tab.type('outer(-2.25, 6)\n');
    await tab.expect('step:0');
    await tab.press('c');
    await tab.expect('remark:returned -0.25');
    assert.equal(await tab.source(), source);

    await tab.click('option:opt', 'option:opt=0', 'forwards:Run');
    await tab.expect('remark:returned -0.25');
  });

  test('a trap stops at its line, under its callers', async (tab) => {
    await tab.setSource(source);
    await tab.click('line:13');
    await tab.press('ControlOrMeta+Enter', 'c');
    await tab.expect('remark:trapped div_zero on line 8', 'here:line:8', 'call:1:outer', 'call:2:inner');
  });

  test('an overflowed stack scrolls from its last call to its first', async (tab) => {
    await tab.setSource(bottomless);
    await tab.click('forwards:Run');
    await tab.expect('remark:trapped stack_overflow on line 2', 'rsp');
    const { x, y, width, height } = await tab.rect('scrollbar');
    await tab.drag([x + width / 2, y + height - 10], [x + width / 2, 0]);
    await tab.expect('call:1:sink');
  });

  test('a link and a reload keep the run, its step and its breakpoints', async (tab) => {
    await runToLine(tab, 9);
    const step = await stepOf(tab);
    await tab.click('share');
    await tab.expect('share:copied');
    const link = await tab.clipboard();
    await tab.reload();
    await tab.expect(`step:${step}`, 'here:line:9', 'lit:margin:9', 'lit:tab:Registers', 'variable:q=4');

    await tab.paste(link.replace(/step=\d+/, 'step=-7&select=%00'));
    await tab.expect('step:0');

    await tab.paste(`${linkTo('\n'.repeat(100) + source)}&run=inner(3)`);
    await tab.expect('here:line:106');
    await tab.drawn();
    assert.ok(await tab.shows('here:line:106'), 'the source stays at the run, and does not go back to its caret');
  });

  test('while the text has an error, a link keeps the call, and Share says what it leaves out', async (tab) => {
    await runToLine(tab, 9);
    await tab.type('\n?');
    await tab.click('share');
    await tab.expect('share:run', 'share:copied');
    await tab.paste(await tab.clipboard());
    assert.equal(await tab.shows('timeline'), false);
    await tab.press('Delete');
    await tab.expect('step:0', 'register:xmm0=0.5');
  });

  test('shows no step while a run moves, and stops it at a breakpoint that is set meanwhile', async (tab) => {
    await tab.setSource(endless);
    await tab.click('forwards:Run');
    await tab.expect('moving');
    for (const name of ['here:line:3', 'here:spin:0', 'register:rax', 'call:1:spin', 'frame:1:spin']) {
      assert.equal(await tab.shows(name), false, name);
    }
    await tab.click('margin:3');
    await tab.expect('remark:at a breakpoint', 'here:line:3', 'here:spin:0', 'register:rax', 'call:1:spin', 'frame:1:spin');
    assert.ok((await stepOf(tab)) > 0);
  });

  test('a breakpoint on a line with no code says so, and stays there', async (tab) => {
    await tab.setSource('func f() {\n  jump next\nnext:\n  print 1\n}\ntest f()');
    await tab.click('margin:2');
    await tab.expect('notice:no-code', 'lit:margin:2', 'idle:2');
    await tab.click('forwards:Run');
    await tab.expect('remark:returned');
    await tab.reload();
    await tab.expect('idle:2');
    assert.equal(await tab.shows('lit:margin:4'), false);
  });

  test('an endless run shows its progress, stops, and steps back', async (tab) => {
    await tab.setSource(endless);
    await tab.click('forwards:Run');
    await tab.expect('moving');
    await tab.page.mouse.dblclick(...(await tab.centreOf('halt')));
    await tab.drawn();
    await tab.expect('remark:stopped');
    const step = await stepOf(tab);
    assert.ok(step > 0);
    await tab.press('ArrowLeft');
    await tab.expect(`step:${step - 1}`);
    await tab.press('c');
    await tab.expect('moving');
    await tab.press('Escape');
    await tab.expect('remark:stopped');
  });

  test('no button of the bar is covered by its tooltip, or moves when a run starts', async (tab) => {
    await tab.setSource(source);
    for (const width of [1280, 1024, 700]) {
      await tab.page.setViewportSize({ width, height: 720 });
      if (await tab.shows('card:Tests')) await tab.click('card:Tests');
      const before = await tab.centreOf('forwards:Over');
      await tab.click('forwards:Step');
      assert.deepEqual(await tab.centreOf('forwards:Over'), before);
      await tab.pointAt('forwards:Over');
      const tooltip = await tab.rect('tooltip:Step over');
      assert.ok(tooltip.y + tooltip.height <= (await tab.rect('forwards:Over')).y);
      await tab.click('close');
    }
  });

  test(
    'on a phone, steps a typed call of a text that has no test',
    async (tab) => {
      await tab.setSource('func twice(n: i32) -> i32 {\n  n = add n, n\n  ret n\n}\n');
      await tab.tap('card:Tests', 'call');
      await tab.expect('lit:call');
      assert.equal(await tab.page.evaluate(() => document.activeElement?.id), 'keyboard');
      await tab.press('ControlOrMeta+A');
      await tab.type('twice(21)');
      await tab.tap('forwards:Run');
      await tab.expect('remark:returned 42');
    },
    PHONE,
  );

  test(
    'in the plain view, steps both ways, says where it is, and keeps the focus',
    async (tab, address) => {
      const { page } = tab;
      const press = (/** @type {string} */ name) => page.getByRole('button', { name, exact: true }).click();
      const heard = (/** @type {RegExp} */ words) =>
        page.getByRole('status').getByText(words).waitFor({ state: 'attached' });
      const row = (/** @type {string} */ table, /** @type {RegExp} */ name) =>
        page.getByRole('table', { name: table }).getByRole('row', { name }).waitFor();
      await tab.open(`${address}&view=plain${linkTo(source, '')}`);

      await page.getByRole('button', { name: 'Other breakpoints' }).click();
      await page.getByLabel('Line for a breakpoint').fill('8');
      await tab.press('Enter');
      await heard(/Breakpoints: line 8/);
      await press('Run');
      await heard(/at a breakpoint. In inner, line 8: q = div 12, n/);
      await row('Variables of outer', /kept 0.5 f64 rsp\+/);
      await row('Stack of outer', /kept spill 0.5/);
      await row('Registers', /rdi n i32 3/);
      await assertAccessible(tab);

      await tab.press('l', 's');
      await heard(/line 9: x: f64 = itof q. Now q is 4/);
      await tab.press('Shift+F');
      await heard(/In inner, line 8/);
      assert.equal(await page.evaluate(() => document.activeElement?.textContent), 'Run');
      await page.getByRole('tab', { name: 'Output' }).click();
      await page.locator('[data-name=printed]').getByText('3').waitFor();
      await press('Breakpoint here');
      await press('Step back out');
      await heard(/In outer, line 2/);
      await page.getByRole('slider', { name: 'Timeline' }).press('End');
      await heard(/returned 4.5/);
    },
    { isBlank: true },
  );
});
