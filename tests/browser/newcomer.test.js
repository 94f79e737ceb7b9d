import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

import { assertAccessible, describePage, linkTo, PHONE, siteFolder, start, Tab } from './harness.js';
import { canvasReader, plainReader, read } from './reader.js';

/** @import { Reader } from './reader.js' */

const VIEWS = /** @type {const} */ ([
  ['graphical', 'canvas', canvasReader],
  ['plain', 'plain', plainReader],
]);

/**
 * The views have the bytes on different sides of their instruction.
 * @param {string} bytes
 */
const movOf = (bytes) => new RegExp(`${bytes} mov eax|mov eax, \\w+ ${bytes}`);

/** @param {Reader} reader */
async function takeFirstLesson(reader) {
  await read(reader, /Source is a program in .* language.* Machine code is .* Frame is /);
  await reader.press((await read(reader, /Start lesson \d/))[0]);

  const [, before, present, tried] = await read(reader, /The bytes (.*?) put (\d+) in .* Which would put (\d+)/);
  await read(reader, movOf(before));
  await reader.press((await read(reader, /Show the \w+/))[0]);
  const [, predicted] = await read(reader, /Hide the answer ((?:\w\w ?)+)\./);
  assert.doesNotMatch(await reader.text(), movOf(predicted));
  await reader.press((await read(reader, /Show the \w+/))[0]);
  const [, line, code, wanted] = await read(reader, /Make line (\d+) read (.*?(\d+))\./);
  assert.notEqual(present, wanted);

  await reader.retype(Number(line), code.replace(wanted, tried));
  await read(reader, movOf(predicted));
  await read(reader, /Goal: 0 of \d checks passed/);
  await reader.retype(Number(line), code);
  await read(reader, /Goal met/);
  await reader.press((await read(reader, /Next lesson/))[0]);
  await read(reader, /2\. Branches/);
  await reader.press('Lessons');
  await read(reader, /The compiler: from source to bytes 1\. From a value to bytes \(done\) 2\./);
}

describePage('a newcomer', (test) => {
  for (const [name, view, readerOf] of VIEWS) {
    test(
      `gets through lesson 1 by what the screen says, in the ${name} view`,
      async (tab, address) => {
        await tab.open(`${address}&view=${view}`);
        await takeFirstLesson(readerOf(tab));
      },
      { isBlank: true },
    );

    test(
      `finds an example in Help with no network, and loses nothing by it, in the ${name} view`,
      async (tab) => {
        const reader = readerOf(tab);
        await tab.page.context().setOffline(true);
        await tab.open(`${pathToFileURL(path.join(siteFolder, 'offline.html')).href}?view=${view}`);
        await reader.retype(2, '; precious');
        const typed = await tab.source();
        await tab.press('F1');
        await read(reader, /Branches and loops/);
        await tab.type('%');
        await read(reader, /x = rem a, b What a signed division leaves/);
        await tab.press('Enter');
        await reader.press((await read(reader, /Open this example/))[0]);
        await read(reader, /1 passed/);
        assert.match(await tab.source(), /rem square, 10/);
        if (view === 'plain') await assertAccessible(tab);
        await reader.press((await read(reader, /Bring it back( \(.*?\))?/))[0]);
        await tab.drawn();
        assert.equal(await tab.source(), typed);
        await tab.press('F1');
        await tab.drawn();
        await tab.press('F1');
        await tab.drawn();
        assert.doesNotMatch(await reader.text(), /Open this example/);
      },
      { isBlank: true },
    );
  }

  test(
    'has the welcome above the code on a phone, until it is closed, and never with a link',
    async (tab, address) => {
      await tab.open(address);
      await tab.reload();
      await tab.expect('welcome:text', 'line:16');
      const { x, width } = await tab.rect('welcome:close');
      assert.ok(x + width < 320);
      await tab.tap('welcome:help');
      await tab.expect('help:title');
      await tab.tap('help:close', 'welcome:close');
      await tab.expect('line:1');
      assert.equal(await tab.shows('welcome'), false);
      assert.equal(await (await Tab.open(tab.page.context(), address)).shows('welcome'), false);

      await tab.page.evaluate(() => localStorage.clear());
      assert.equal(await (await Tab.open(tab.page.context(), linkTo(start.source, address))).shows('welcome'), false);
    },
    { ...PHONE, viewport: { width: 320, height: 760 }, isBlank: true },
  );
});
