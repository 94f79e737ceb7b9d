import assert from 'node:assert/strict';

import { describePage, exampleNamed } from './harness.js';

describePage('the optimiser', (test) => {
  test('shows each pass’s difference, and sizes that end in the real ones', async (tab) => {
    await tab.setSource(exampleNamed('inlining'));
    await tab.click('tab:Passes', 'enlarge', 'pass:inlining');
    await tab.expect('lit:pass:inlining', 'added', 'removed');
    await tab.click('pass:as written');
    assert.equal(await tab.shows('added'), false);

    const [area] = (await tab.report()).functions;
    await tab.expect(`size:scalar replacement=${area.node_size}/${area.code.length / 2}`);
  });

  test('writes each decision on its line', async (tab) => {
    await tab.setSource(exampleNamed('inlining'));
    await tab.expect('note:10', 'note:13');
    await tab.click('tab:Passes', 'decisions', 'decision:13');
    await tab.expect('lit:line:13');
    await tab.click('option:opt', 'option:opt=1');
    assert.equal(await tab.shows('note:13'), false);
  });

  test('steps through the deoptimisation of an inlined frame with a virtual object', async (tab) => {
    await tab.setSource(exampleNamed('inlining'));
    await tab.click('tab:Counters', 'forwards:deopts');
    await tab.expect('interpreted:1:area', 'interpreted:2:product', 'variable:q=Point @0', 'counter:tlabSeqInit=0');
    await tab.expect('became:product:local:q=Point @0', 'became:area:local:h=7', 'became:virtual:0:field:y=7');
    await tab.click('tab:Heap');
    await tab.expect('object:@0=Point', 'object:@0:y=7', 'root:q=@0');

    await tab.press('ArrowLeft');
    await tab.expect('heap:top=@0', 'call:1:area');
    await tab.click('tab:Safepoint');
    await tab.expect('state:product:local:q@virtual:0', 'held:virtual:0:field:y=7', 'held:area:local:h=7');

    await tab.type('ss');
    await tab.expect('here:line:26');
    await tab.type('f');
    await tab.expect('here:line:14', 'variable:a=7');
    assert.equal(await tab.shows('interpreted:2:product'), false);
    await tab.type('c');
    await tab.expect('remark:returned 14');
  });
});
