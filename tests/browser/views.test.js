import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { describePage, exampleNamed, native } from './harness.js';

const IRREDUCIBLE = `func f(n: i32) -> i32 {
  br n, ping, pong
ping:
  n = sub n, 3
  br n, pong, done
pong:
  n = shr n, 1
  br n, ping, done
done:
  ret n
}
`;

describePage('the views', (test) => {
  test('draw intervals with their spills, and graphs with their loops', async (tab) => {
    await tab.click('tab:Intervals', 'enlarge');
    await tab.expect('stay:n@rdi', 'stay:sum@rsp+0', 'pressure:vector=2/16', 'spill:0');
    await tab.click('lane:sum');
    await tab.expect('lit:slot:0');

    await tab.setSource(exampleNamed('pressure'));
    await tab.click('spill:next');
    await tab.expect('spill:1');
    await tab.click('option:regs', 'option:regs=all');
    await tab.expect('spill:none');

    await tab.setSource(exampleNamed('spill'));
    await tab.click('tab:Graph', 'block:loop');
    await tab.expect('loop:loop', 'edge:loop>loop', 'lit:line:10', 'lit:line:14');
    await tab.press('Home');
    await tab.expect('lit:block:entry');
    await tab.click('forwards:Step');
    await tab.expect('here:block:entry');

    await tab.setSource(IRREDUCIBLE);
    await tab.expect('edge:ping>pong', 'edge:pong>ping');
    assert.ok((await tab.shows('irreducible:ping')) || (await tab.shows('irreducible:pong')));
    /** @type {import('./report.js').FunctionReport} */
    const { instructions } = (await tab.report()).functions[0];
    const jump = instructions.findIndex(({ text }) => text.startsWith('j'));
    const target = instructions.findIndex(({ offset }) => offset === Number(instructions[jump].text.split(' ')[1]));
    await tab.click('enlarge', `instruction:f:${jump}`);
    await tab.expect(`lit:jump:f:${jump}=${target}`);

    const steps = Array.from({ length: 12 }, (_, step) => `s${step}:\n  n = sub n, 1\n  br n, s${step + 1}, s0\n`);
    await tab.setSource(`func f(n: i32) {\n${steps.join('')}s12:\n}\n`);
    assert.equal(await tab.shows('block:s12'), false);
    await tab.click('overview');
    await tab.expect('block:s0', 'block:s12');
  });

  test('step live sets to their fixed point, and show a block with its frontier and phis', async (tab) => {
    await tab.setSource(exampleNamed('analyses'));
    await tab.click('tab:Liveness', 'alone', 'live:start', 'live:step', 'live:step');
    assert.equal(await tab.shows('line:1'), false);
    await tab.expect('lit:block:next', 'lit:fact:next=in  {steps}', 'fact:next=out {}');
    await tab.click('live:round', 'live:step', 'live:step');
    await tab.expect('lit:fact:next=out {n, steps}');
    assert.equal((await tab.view()).get('visits'), '9');
    await tab.click('live:back-round', 'show', 'show=table');
    await tab.expect('lit:sets:entry');

    await tab.open(String(await tab.page.evaluate(() => spillway.link())));
    await tab.reload();
    await tab.expect('lit:sets:entry');
    assert.equal(await tab.shows('line:1'), false);

    await tab.click('tab:Dominators', 'node:up');
    await tab.expect('frontier:node:next', 'frontier:block:next', 'idom:body>up');
    await tab.click('node:next');
    await tab.expect('phi:n@next', 'fact:next=phi for n');
    await tab.click('alone');
    await tab.expect('lit:line:21');

    await tab.click('tab:Graph', 'stage', 'stage=machine');
    await tab.expect('lit:block:next');
    assert.equal((await tab.view()).get('stage'), 'machine');
  });

  test('explain words and pasted bytes in either syntax, and save the frame', async (tab) => {
    const source = await tab.source();
    await tab.page.mouse.move(...(await tab.placeOf(11, 10)));
    await tab.expect('help:x = add a, b');
    await tab.click('syntax', 'syntax=att');
    await tab.pointAt('instruction:mean_square:0');
    await tab.expect('explained:push %rbx');
    await tab.pointAt('word:push');
    await tab.expect('help:push');
    await tab.pointAt('word:rbx');
    await tab.expect('help:rbx: a general register');

    await tab.click('bytes');
    await tab.paste('   0:\tc5 f8 77   \tvzeroupper\n   3:\t62 f1 7c c9 58 c1\tvaddps\n');
    await tab.expect('explained:vzeroupper', 'field:vex');
    await tab.click('pasted:1');
    await tab.expect('field:evex');
    await tab.paste('   0x10 <f>:\tpush   %rbp\n   0x11 <f+1>:\tret\n');
    await tab.expect('bytes:problem');
    await tab.paste('48 89 e5\n'.repeat(400));
    await tab.expect('explained:mov %rsp, %rbp', 'pasted:1', 'bytes:problem');
    await tab.click('bytes:clear', 'bytes');
    await tab.type('c3 06');
    await tab.expect('explained:ret', 'bytes:problem');
    assert.equal(await tab.source(), source);

    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.click('svg')]);
    const svg = await readFile(await download.path(), 'utf8');
    assert.equal(svg, native(['show', '-', '--view', 'frame', '--func', 'mean_square', '--svg'], source).stdout);
    const root = await tab.page.evaluate((text) => {
      const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
      return picture.querySelector('parsererror')?.textContent ?? picture.documentElement.localName;
    }, svg);
    assert.equal(root, 'svg');
  });

  test('compare with a pinned result, which a link keeps', async (tab, address) => {
    await tab.setSource(exampleNamed('pressure'));
    const [before] = (await tab.report()).functions;
    await tab.click('pin', 'option:regs', 'option:regs=all');
    const [after] = (await tab.report()).functions;
    const bytes = `measure:bytes=${before.code.length / 2}>${after.code.length / 2}`;
    await tab.expect('lit:tab:Compare', bytes, 'added', 'removed');

    const view = await tab.view();
    await tab.click('unpin');
    assert.equal(await tab.shows(bytes), false);
    view.set('code', '000000');
    await tab.open(`${address.split('#')[0]}#${view}`);
    await tab.expect(bytes, 'notice:code-differs');
  });

  test('complete, find, comment and go to errors', async (tab) => {
    await tab.setSource('func f(count: i32) -> i32 {\n  \n  ret count\n}\n');
    await tab.click('line:2');
    await tab.type('count = po');
    await tab.expect('lit:completion:popcnt');
    await tab.press('Tab', 'Space', 'Control+Space', 'Enter', 'Enter');
    await tab.type('x = su');
    await tab.press('ArrowDown');
    await tab.expect('lit:completion:sub_sat');
    await tab.click('completion:sub');
    assert.match(await tab.source(), /\n {2}count = popcnt count\n {2}x = sub\n/);

    await tab.press('ControlOrMeta+Home', 'F8', 'ControlOrMeta+/');
    assert.match(await tab.source(), /\n {2}; x = sub\n/);
    await tab.expect('tests:none');

    await tab.press('ControlOrMeta+F');
    await tab.type('count');
    await tab.expect('find:4 of 4');
    await tab.press('Enter', 'Enter', 'Shift+Enter');
    await tab.expect('find:1 of 4');
    await tab.click('find:next');
    await tab.press('Escape');
    await tab.type('y');
    assert.match(await tab.source(), /\n {2}y = popcnt count\n/);
    assert.equal(await tab.shows('find'), false);
  });
});
