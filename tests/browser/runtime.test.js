import assert from 'node:assert/strict';

import { describePage, exampleNamed } from './harness.js';

/** @import { Tab } from './harness.js' */

const hoard = `options heap=4096 tlab=512
class Node { next: Node }
func hoard() {
  head: Node = null
more:
  node = new Node
  set node, next, head
  head = node
  jump more
}
func sink(n: i32) -> i32 {
  guard 0, rare
  ret 0
rare:
  n = call bottomless(n)
  ret n
}
func bottomless(n: i32) -> i32 {
  n = call bottomless(n)
  n = add n, 1
  ret n
}
func fine() -> i32 {
  ret 7
}
test hoard() traps out_of_memory
test sink(1) traps stack_overflow
`;

/**
 * The first safepoint of a file's first function that names references, and the first of those.
 * @param {Tab} tab
 */
async function firstReference(tab) {
  /** @type {{ name: string, safepoints: { references: string[] }[] }[]} */
  const [{ name, safepoints }] = (await tab.report()).functions;
  const number = safepoints.findIndex(({ references }) => references.length > 0);
  return { row: `safepoint:${name}:${number}`, location: safepoints[number].references[0] };
}

describePage('the runtime', (test) => {
  test('marks a safepoint’s references in the frame and the registers', async (tab) => {
    const source = 'func f(a: i32[]) -> i32 {\n  collect\n  n = len a\n  ret n\n}\n';
    await tab.setSource(`${source}options locals=stack`);
    const inFrame = await firstReference(tab);
    const slot = `reference:slot:${inFrame.location.replace('rsp+', '')}`;
    assert.equal(await tab.shows(slot), false);
    await tab.click(inFrame.row);
    await tab.expect('lit:tab:Safepoint', `lit:${inFrame.row}`, `root:${inFrame.location}`, slot, 'state:f');

    await tab.setSource(source);
    const inRegister = await firstReference(tab);
    await tab.click('forwards:Step', inRegister.row);
    await tab.expect(`root:${inRegister.location}`);
    await tab.click('tab:Registers');
    await tab.expect(`reference:${inRegister.location}`);
  });

  test('moves objects and their roots in a collection, and back again', async (tab) => {
    await tab.setSource(exampleNamed('collector'));
    await tab.click('tab:Counters', 'forwards:collections');
    await tab.expect('lit:tab:Heap', 'counter:tlabSeqInit=5', 'counter:collections=1', 'heap:top=@4000060');
    await tab.expect('counters:Allocations=5');
    await tab.expect('moved:@80=@4000000', 'root:list=@4000000', 'object:@4000000:next=@4000020');
    await tab.press('ArrowLeft');
    await tab.expect('counter:collections=0', 'heap:top=@a0', 'root:list=@80', 'object:@80:next=@40');
    await tab.expect('object:@60:value=2');
  });

  test('leads from a counter to the instructions that raise it', async (tab) => {
    await tab.setSource(exampleNamed('collector'));
    await tab.click('tab:Counters', 'counter:tlabBulkInit');
    const [name, index] = String((await tab.view()).get('select')).split('.');
    await tab.expect(`lit:instruction:${name}:${index}`);
    const { instructions } = (await tab.report()).functions[1];
    assert.equal(name, 'zeros');
    assert.match(instructions[Number(index)].text, /^add qword ptr \[r15/);

    await tab.click('counter:stub');
    const first = (await tab.view()).get('select');
    await tab.click('counter:stub');
    await tab.drawn();
    assert.notEqual((await tab.view()).get('select'), first);
  });

  test('turns registers into the interpreter’s locals, and steps on through it', async (tab) => {
    await tab.setSource(exampleNamed('guard'));
    await tab.click('margin:16', 'tab:Counters', 'forwards:deopts');
    await tab.expect('remark:deoptimised', 'lit:tab:Safepoint', 'interpreted:1:collatz', 'variable:steps=100');
    await tab.expect('became:collatz:local:n=7', 'became:collatz:local:steps=100', 'became:collatz:stack:0=0');
    await tab.press('ArrowLeft');
    await tab.expect('held:collatz:local:n=7', 'held:collatz:stack:0=0');
    assert.equal(await tab.shows('interpreted:1:collatz'), false);

    await tab.type('sss');
    await tab.expect('interpreted:1:collatz', 'call:2:triple', 'cell:rsp+0=the interpreter');
    await tab.type('c');
    await tab.expect('remark:at a breakpoint', 'here:line:16', 'variable:n=21');
    await tab.type('sB');
    await tab.expect('here:line:17', 'lit:margin:17');
    await tab.type('c');
    await tab.expect('remark:returned 122');
  });

  test('carries a throw past a lock, into a caller’s handler', async (tab) => {
    await tab.setSource(exampleNamed('locks'));
    await tab.click('margin:21', 'forwards:Run');
    await tab.type('s');
    await tab.expect('interpreted:2:take', 'lock=Account @0', 'thrown=Overdrawn @18');
    await tab.click('tab:Heap');
    await tab.expect('object:@0:mark=1');
    await tab.type('s');
    await tab.expect('interpreted:1:spend', 'object:@0:mark=0');
  });

  test('draws pointers, and goes from an objection to what the machine does', async (tab) => {
    await tab.setSource(exampleNamed('pointers'));
    await tab.click('line:1');
    await tab.press('ControlOrMeta+End');
    await tab.click('margin:27', 'forwards:Run', 'forwards:Run');
    await tab.expect('freed:block 3', 'region:block 2', 'pointer:p=block 2', 'pointer:next=block 1');
    await tab.click('memory:block 2+8');
    await tab.expect('remark:this step wrote block 2+8, on line 9');

    await tab.setSource(exampleNamed('overrun'));
    await tab.click('tab:Tests');
    await tab.expect('passed:25');
    await tab.click('debug:25');
    await tab.expect('here:line:17', 'pointer:p=return address');
  });

  test('is still well after the heap and the stack have run out', async (tab) => {
    await tab.setSource(hoard);
    await tab.expect('passed:26', 'passed:27');
    await tab.click('debug:26', 'tab:Heap', 'forwards:Run');
    await tab.expect('remark:trapped out_of_memory on line 6', 'here:line:6', 'heap:top=@100ff0');
    await tab.click('tab:Tests', 'debug:27', 'forwards:Run');
    await tab.expect('remark:trapped stack_overflow on line 19', 'here:line:19');
    await tab.click('backwards:Run', 'tab:Counters', 'forwards:deopts');
    await tab.expect('remark:deoptimised', 'interpreted:1:sink');
    assert.equal((await tab.page.evaluate(() => spillway.run('fine', []))).value, '7');
  });
});
