import assert from 'node:assert/strict';

import { describePage } from './harness.js';

const source = `.intel_syntax noprefix
.globl f
f:
  push rbx
  mov ebx, 7
  mov r12, rbx
  pop rbx
  ret
#: test f() == 0
`;

describePage('the calling convention', (test) => {
  test('stops a run at a violation, steps back to its cause, and goes on', async (tab) => {
    await tab.setSource(source, 'gas');
    await tab.expect('failed:9');
    await tab.click('forwards:Run');
    await tab.expect('here:line:8', 'remark:breaks the rule callee_saved', 'notice:violation', 'register:r12=7');

    await tab.click('backwards:Step');
    await tab.expect('here:line:7', 'cell:rsp+0:saved rbx', 'cell:rsp+8=outside');
    assert.equal(await tab.shows('notice:violation'), false);

    await tab.click('forwards:Step');
    await tab.expect('notice:violation');
    await tab.click('forwards:Run');
    await tab.expect('remark:returned 0, after 1 violation');
  });
});
