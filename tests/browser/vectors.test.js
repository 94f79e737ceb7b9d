import assert from 'node:assert/strict';

import { describePage, exampleNamed } from './harness.js';

const spilled = `func f(v: i32x8) -> i32x8 {
  call g()
  v = add v, v
  ret v
}
func g() noinline {
  print 1
}
test f([1, 2, 3, 4, 5, 6, 7, -8])
`;

const byAddress = `options abi=win64
func f(v: i64x4, a: i8x4) -> i64x4 {
  w = call g(a, v)
  w = add w, v
  ret w
}
func g(a: i8x4, v: i64x4) -> i64x4 {
  v = add v, v
  ret v
}
test f([1, 2, 3, -4], [5, 6, 7, 8]) == [3, 6, 9, -12]
`;

describePage('vectors', (test) => {
  test('go by address or as integers under Win64', async (tab) => {
    await tab.setSource(byAddress);
    await tab.click('forwards:Step');
    await tab.expect('register:rdx', 'lane:a[3]=8');
    await tab.click('margin:8', 'forwards:Run');
    await tab.expect('cell:rsp+64=-4');
    const [f] = (await tab.report()).functions;
    assert.deepEqual([f.parameters[0].location, f.parameters[1].location, f.result], ['memory at rdx', 'r8', 'memory at rcx']);
  });

  test('are lanes in a register and in a slot', async (tab) => {
    await tab.setSource(spilled);
    await tab.click('forwards:Step');
    await tab.expect('register:ymm0', 'lane:v[0]=1', 'lane:v[7]=-8');
    await tab.click('margin:3', 'forwards:Run');
    await tab.expect('variable:v[0]=1', 'variable:v[7]=-8');
    await tab.type('c');
    await tab.expect('lane:result[7]=-16');
    await tab.type('h');
    await tab.expect('lane:result[7]=0xfffffff0');
  });

  test('have masks as bits, and EVEX explained', async (tab) => {
    await tab.setSource(exampleNamed('masks'));
    /** @type {{ text: string }[]} */
    const instructions = (await tab.report()).functions[0].instructions;
    const masked = instructions.findIndex(({ text }) => text.includes('{k1}'));
    await tab.click(`margin:leaky:${masked}`, 'forwards:Run');
    await tab.expect('register:k1', 'lane:negative[0]=0', 'lane:negative[1]=1', 'lane:negative[15]=1');
    await tab.click('tab:Encoding');
    await tab.expect('field:evex');
  });

  test('are compiled for each level, side by side', async (tab) => {
    await tab.setSource(exampleNamed('vectors'));
    await tab.click('tab:Levels', 'enlarge');
    await tab.expect('level:v2:pcmpgtd', 'level:v3:vpcmpgtd', 'lit:level:v3');
    await tab.click('level:v4');
    await tab.expect('lit:level:v4');
    assert.match(await tab.source(), /cpu=v4/);

    await tab.setSource(spilled);
    await tab.expect('level:v2:refused', 'level:v3:vpaddd', 'level:v4:vpaddd');
    await tab.click('level:v2');
    assert.equal(await tab.source(), spilled);
  });

  test('are among the 33 kinds', async (tab) => {
    await tab.setSource(exampleNamed('vectors'));
    await tab.click('tab:Kinds', 'enlarge');
    await tab.expect('lit:kind:DWORD', 'lit:kind:V128_DWORD', 'kind:BYTE');
    assert.equal(await tab.shows('lit:kind:BYTE'), false);
    await tab.pointAt('kind:BYTE');
    await tab.page.mouse.wheel(0, 2000);
    await tab.expect('kind:MASK64');
  });
});
