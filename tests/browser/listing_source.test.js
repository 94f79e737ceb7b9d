import assert from 'node:assert/strict';

import { describePage } from './harness.js';

describePage('a listing', (test) => {
  test('can be copied as bytes, and edited as assembly, as can pasted bytes', async (tab) => {
    await tab.setSource('func next(n: i32) -> i32 {\n  ret (add n, 1)\n}\ntest next(1) == 2\n');
    await tab.click('copy-bytes', 'copy-bytes:function:0');
    assert.equal(await tab.clipboard(), '8d 47 01 c3');

    await tab.click('edit-as-assembly');
    await tab.expect('notice:replaced', 'tests:passed', 'explained:lea eax, [rdi+0x1]');
    assert.match(await tab.source(), /#: func next\(n: i32\) -> i32\n[^]*#: test next\(1\) == 2\n$/);

    await tab.click('bytes');
    await tab.paste('48 89 f8 c3');
    await tab.click('bytes:open');
    await tab.expect('instruction:pasted:1');
    assert.match(await tab.source(), /pasted:\n +mov rax, rdi /);
  });
});
