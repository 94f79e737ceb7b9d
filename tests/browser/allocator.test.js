import assert from 'node:assert/strict';

import { describePage, exampleNamed } from './harness.js';

describePage('the allocator', (test) => {
  test('steps a colouring through a spill and back, and sweeps over intervals', async (tab) => {
    await tab.setSource(exampleNamed('colouring'));
    await tab.click('tab:Allocator', 'enlarge');
    await tab.expect('alloc:at=0', 'node:c=degree 5', 'node:rax');
    await tab.click('alloc:spill');
    await tab.expect('alloc:did=potential spill', 'lit:node:c', 'node:c=may spill', 'node:a=degree 2');
    await tab.click('alloc:spill');
    await tab.expect('alloc:did=spill', 'node:c=spilled');
    await tab.click('alloc:end');
    await tab.expect("node:c'1", 'alloc:done');
    assert.equal(await tab.shows('node:c'), false);

    await tab.click('alloc:start', 'alloc:spill', 'alloc:spill', 'alloc:back');
    await tab.expect('node:c=may spill');
    await tab.click('alloc:start');
    await tab.expect('alloc:at=0', 'node:c=degree 5');

    await tab.click('alloc:allocator', 'alloc:allocator=linear', 'alloc:spill');
    await tab.expect('scan:at=3', 'scan:a=active', 'scan:c=in the frame', 'scan:g=unhandled');
  });

  test('is coloured by hand', async (tab) => {
    await tab.setSource(exampleNamed('colouring'));
    await tab.click('tab:Allocator', 'enlarge', 'alloc:hand', 'node:a', 'colour=rdx', 'node:b', 'colour=rdx');
    await tab.expect('node:a=rdx', 'node:b=rdx', 'alloc:conflicts');
    await tab.click('colour=spill');
    await tab.expect('node:b=spilled', 'alloc:verdict', 'alloc:code');
  });
});
