// Nothing typed is lost: drafts, the history, and files.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { describePage, examples, native, Tab } from './harness.js';

/**
 * @param {Tab} tab
 * @param {string} text
 */
async function rewrite(tab, text) {
  await tab.page.bringToFront();
  await tab.press('ControlOrMeta+A');
  await tab.page.keyboard.insertText(text);
}

/**
 * @param {Tab} tab
 * @returns {Promise<string[]>}
 */
function storedTexts(tab) {
  return tab.page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith('spillway-text:'))
      .map((key) => JSON.parse(localStorage[key]).text)
      .sort(),
  );
}

/**
 * @param {Tab} tab
 * @param {string} text
 */
const untilSourceIs = (tab, text) => tab.page.waitForFunction((source) => spillway.getSource() === source, text);

/**
 * Typing and the history work for as long as the page lasts, and the menu warns that they last no longer.
 * @param {Tab} tab
 */
async function workWithoutStorage(tab) {
  await rewrite(tab, '; mine');
  await tab.click('view', 'theme:dark', 'examples', `example:${examples[1].name}`, 'file', 'history:0');
  assert.equal(await tab.source(), '; mine');
  await tab.type(';');
  await tab.click('file');
  await tab.expect('history:warning');
}

describePage('what the user has typed', (test) => {
  test('outlasts a reload in each of two tabs, and whatever replaces it', async (first, address) => {
    await rewrite(first, '; first');
    await first.reload();
    assert.equal(await first.source(), '; first');

    const second = new Tab(await first.page.context().newPage());
    await second.open(address);
    assert.equal(await second.source(), '; first', 'a new tab starts from the newest text');
    await rewrite(second, '; second');
    await rewrite(first, '; first again');
    for (const tab of [first, second]) await tab.reload();
    assert.deepEqual([await first.source(), await second.source()], ['; first again', '; second']);
    assert.deepEqual(await storedTexts(first), ['; first again', '; second']);
    await second.page.close();

    await first.page.goto('about:blank');
    await first.open(native(['link', '-', '--base', address], '; linked').stdout.trim());
    await first.type('; and ');
    await first.click('examples', `example:${examples[1].name}`);
    assert.deepEqual(await storedTexts(first), ['; and ; linked', '; first again', '; second']);
    await first.click('file', 'history:0');
    assert.equal(await first.source(), '; and ; linked');

    first.page.once('dialog', (question) => question.accept());
    await first.click('file', 'file:new', 'file', 'history:forget');
    await first.page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith('spillway-text:')));
  });

  test('is read from records of this version and later ones, past any damaged ones', async (tab, address) => {
    await tab.page.evaluate(() => {
      const records = ['{"version":1,"text":"; old","time":1}', '{"version":9,"text":"; new","time":2,"more":0}'];
      const damaged = ['{"text":', 'null', '{"text":5,"time":3}', '{"text":"; when?","time":1e99}'];
      [...records, ...damaged].forEach((record, index) => localStorage.setItem(`spillway-text:${index}`, record));
      for (const key of ['theme', 'size', 'view']) localStorage.setItem(`spillway-setting:${key}`, '-1e9');
    });
    const next = new Tab(await tab.page.context().newPage());
    await next.open(address);
    assert.equal(await next.source(), '; new');
    await next.click('file', 'history:0');
    assert.equal(await next.source(), '; old');
  });

  test('comes to no harm from blocked storage', workWithoutStorage, {
    beforeLoad: () => {
      const get = () => {
        throw new DOMException('blocked', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
    },
  });

  test('comes to no harm from full storage', async (tab) => {
    await tab.page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
    await workWithoutStorage(tab);
  });

  test('is saved to a file, and opened from one that is chosen or dropped', async (tab) => {
    const text = '; größe\nfunc twice(x: i32) -> i32 {\n  y = add x, x\n  ret y\n}\n';
    const choosing = tab.page.waitForEvent('filechooser');
    await tab.click('file', 'file:open');
    const buffer = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    await (await choosing).setFiles({ name: 'notepad.sir', mimeType: 'text/plain', buffer });
    await untilSourceIs(tab, text);

    const downloading = tab.page.waitForEvent('download');
    await tab.press('ControlOrMeta+S');
    const download = await downloading;
    assert.equal(download.suggestedFilename(), 'twice.sir');
    assert.equal(await readFile(await download.path(), 'utf8'), text);

    const drop = async (/** @type {string} */ piece, count = 1) => {
      const dataTransfer = await tab.page.evaluateHandle(
        (file) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([file.piece.repeat(file.count)], 'dropped.sir'));
          return transfer;
        },
        { piece, count },
      );
      await tab.page.dispatchEvent('canvas', 'drop', { dataTransfer });
    };
    for (const [piece, count] of /** @type {const} */ ([
      ['\x7fELF\0', 1],
      [';', 2 ** 25 + 1],
    ])) {
      await drop(piece, count);
      await tab.expect('notice:bad-link');
      await tab.click('notice:dismiss');
      assert.equal(await tab.source(), text);
    }
    await drop('; dropped');
    await untilSourceIs(tab, '; dropped');
    await tab.click('file', 'history:0');
    assert.equal(await tab.source(), text);
  });
});
