// The claims that the page has its own C library, clock or field for.

import assert from 'node:assert/strict';

import { assertAccessible, describePage } from './harness.js';

const halves = String.raw`func half(x: i32) -> i32 {
  ret (shr x, 1)
}
func model(x: i32) -> i32 {
  ret (div x, 2)
}
test half(any) like model
expect half matches "^sar\b e\w+, 0x[\d]$"
expect half matches "\b,\b"
`;

const echo = String.raw`func main() -> i32 {
  call putchar((call getchar()))
  call fputs("over\n", (ptr: read (addr stderr)))
  ret 0
}
`;

describePage('claims', (test) => {
  test('are judged as the command line judges them, and lead to the simplest failing call', async (tab) => {
    await tab.setSource(halves);
    await tab.expect('failed:7', 'passed:8', 'failed:9');
    await tab.click('debug:7');
    await tab.expect('step:0');
    assert.equal((await tab.view()).get('run'), 'half(-1)');
  });

  test('take standard input from a field, which a link keeps', async (tab, address) => {
    await tab.setSource(echo);
    await tab.click('tab:Output', 'input');
    await tab.type('yes\\n');
    await tab.press('Enter');
    await tab.click('forwards:Run');
    await tab.expect('printed:1');
    const link = String(await tab.page.evaluate(() => spillway.link()));
    await tab.open(`${address.split(/[?#]/)[0]}?view=plain${link.slice(link.indexOf('#'))}`);
    await tab.page.getByRole('tab', { name: 'Output' }).click();
    assert.equal(await tab.page.getByRole('textbox', { name: 'Standard input' }).inputValue(), 'yes\\n');
    await assertAccessible(tab);
  });
});
