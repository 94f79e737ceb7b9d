// Programs in other languages, and of several files.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { assertAccessible, describePage, native, PHONE, Tab } from './harness.js';

const DRIVER = 'func f(x: i64) -> i64 {\n  y = call twice(x)\n  ret y\n}\ntest f(4) == 8\n';
const TWICE = '.globl twice\ntwice:\n\tleaq (%rdi,%rdi), %rax\n\tret\n#: test twice(1) == 2\n';
const BOTH = [
  { name: 'main.sir', lang: 'sir', text: DRIVER },
  { name: 'twice.s', lang: 'gas', text: TWICE },
];
const BRIL_JSON = '{"functions": [{"name": "main", "instrs": [{"op": "nop"}]}]}';

/**
 * @param {Tab} tab
 * @param {{ name: string, text: string }[]} files
 */
async function drop(tab, files) {
  const dataTransfer = await tab.page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, text } of all) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await tab.page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** @param {Tab} tab */
const namesIn = async (tab) => (await tab.files()).map(({ name }) => name);

describePage('a program of several files', (test) => {
  test('is dropped, stepped, run on the CPU, shared and saved', async (tab, address) => {
    await drop(tab, BOTH);
    await tab.expect('lit:source:main.sir', 'passed:5', 'passed:twice.s:5');
    await tab.click('cpu');
    await tab.expect('cpu:passed:5', 'cpu:passed:twice.s:5');
    await tab.press('Escape');

    await tab.click('source:twice.s', 'margin:4', 'source:main.sir', 'debug:5');
    await tab.press('c');
    await tab.expect('lit:source:twice.s', 'here:line:4', 'lit:margin:4');
    const link = String(await tab.page.evaluate(() => spillway.link()));
    assert.equal(native(['run', link, 'f', '21']).stdout, '42\n');
    const other = await Tab.open(tab.page.context(), address.replace(/\?.*/, '?embed') + new URL(link).hash);
    assert.deepEqual(await other.files(), BOTH);
    await other.expect('lit:source:twice.s', 'here:line:4');
    await other.page.close();

    /** @type {import('playwright-core').Download[]} */
    const downloads = [];
    const both = tab.page.waitForEvent('download', (each) => downloads.push(each) === BOTH.length);
    await tab.click('file', 'file:save');
    await both;
    for (const { name, text } of BOTH) {
      const download = downloads.find((each) => each.suggestedFilename() === name) ?? assert.fail(`no ${name}`);
      assert.equal(await readFile(await download.path(), 'utf8'), text);
    }
  });

  test('is typed, with help in each language, and loses nothing', async (tab) => {
    await tab.setSource(DRIVER);
    await tab.click('files:add', 'files:add=nasm');
    await tab.paste(TWICE);
    await tab.click('notice:switch', 'files:menu', 'files:rename');
    await tab.expect('lit:files:name');
    await tab.type('twice\n');
    await tab.expect('lit:source:twice.s', 'tests:passed');
    await tab.type('other:\nmovz');
    await tab.click('completion:movzbl');
    await tab.type(' %dil, %eax');
    await tab.press('ControlOrMeta+/');
    assert.equal(await tab.source(), `${TWICE}other:\n\t# movzbl %dil, %eax`);
    await tab.page.mouse.move(...(await tab.placeOf(3, 6)));
    await tab.expect('tooltip');

    const typed = await tab.files();
    await tab.click('files:menu', 'files:remove');
    assert.deepEqual(await namesIn(tab), ['program.sir']);
    await tab.click('notice:undo');
    await tab.reload();
    assert.deepEqual(await tab.files(), typed);
    await tab.expect('lit:source:twice.s');

    await tab.click('file', 'file:new', 'language', 'language=bril');
    await tab.paste(BRIL_JSON);
    assert.match(await tab.source(), /^@main {\n {2}nop;/);
    await tab.press('ControlOrMeta+Z', 'ControlOrMeta+Z');
    await tab.drawn();
    assert.deepEqual(await tab.files(), typed);
    await assert.rejects(tab.setSource('', 'cobol'), /no language is called/);
  });

  test(
    'works in the plain view, on a phone',
    async (tab, address) => {
      await tab.open(`${address}&view=plain`);
      await tab.page.evaluate((files) => spillway.setFiles(files), BOTH);
      const editor = tab.page.locator('#plain-editor');
      await tab.page.getByLabel('Shown file').selectOption({ label: 'twice.s' });
      await tab.drawn();
      assert.equal(await editor.inputValue(), TWICE);
      await editor.fill(`${TWICE}# more\n`);
      await tab.page.getByRole('button', { name: 'This file' }).click();
      await tab.page.getByRole('button', { name: 'Rename twice.s' }).click();
      await tab.page.getByLabel('The new name').fill('double');
      await assertAccessible(tab);
      await tab.page.getByRole('button', { name: 'Rename', exact: true }).click();
      assert.deepEqual(await tab.files(), [BOTH[0], { name: 'double.s', lang: 'gas', text: `${TWICE}# more\n` }]);
    },
    { ...PHONE, isBlank: true },
  );
});
