// Nothing typed is lost: drafts, the history, and files.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

import { describePage, examples, linkTo, Tab } from './harness.js';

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
 * @param {string} text
 */
const untilSourceIs = (tab, text) => tab.page.waitForFunction((source) => spillway.getSource() === source, text);

/**
 * The history works for as long as the page lasts, the text outlasts a reload, and the page says that it lasts no longer.
 * @param {Tab} tab
 */
async function workWithoutStorage(tab) {
  await rewrite(tab, '; mine');
  await tab.click('view', 'theme:dark', 'examples', `example:${examples[1].name}`, 'file', 'history:0');
  assert.equal(await tab.source(), '; mine');
  await tab.type(';');
  await tab.expect('notice:unstored');
  await tab.click('notice:dismiss', 'file');
  await tab.expect('history:warning');
  await tab.press('Escape');
  await tab.type('newer ');
  const asked = tab.page.waitForEvent('dialog').then((question) => question.accept());
  await Promise.all([asked, tab.reload()]);
  assert.equal(await tab.source(), ';newer ; mine');
}

describePage('what the user has typed', (test) => {
  test('outlasts a reload in each of two tabs, and whatever replaces it', async (first, address) => {
    await rewrite(first, '; first');
    await first.reload();
    assert.equal(await first.source(), '; first');

    const second = await Tab.open(first.page.context(), address);
    assert.equal(await second.source(), '; first', 'a new tab starts from the newest text');
    await rewrite(second, '; second');
    await rewrite(first, '; first again');
    for (const tab of [first, second]) await tab.reload();
    assert.deepEqual([await first.source(), await second.source()], ['; first again', '; second']);
    assert.deepEqual(await first.storedTexts(), ['; first', '; first again', '; second']);
    await second.page.close();

    await first.page.goto('about:blank');
    await first.open(linkTo('; linked', address));
    await first.type('; and ');
    await first.click('examples', `example:${examples[1].name}`);
    await first.drawn();
    assert.deepEqual(await first.storedTexts(), ['; and ; linked', '; first', '; first again', '; second']);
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
    const next = await Tab.open(tab.page.context(), address);
    assert.equal(await next.source(), '; new');
    await next.click('file', 'history:0');
    assert.equal(await next.source(), '; old');
  });

  test('is all in the history after it is undone', async (tab) => {
    await rewrite(tab, '; A');
    await tab.click('examples', `example:${examples[1].name}`);
    await tab.type('; B of several words\n');
    const edited = await tab.source();
    while ((await tab.source()) !== '; A') {
      await tab.press('ControlOrMeta+Z');
      await tab.hide();
    }
    assert.deepEqual(await tab.storedTexts(), ['; A', edited]);
    await tab.click('file', 'history:0');
    assert.equal(await tab.source(), edited);
  });

  test('outlasts any number of links, and large texts that were only opened', async (tab, address) => {
    await rewrite(tab, '; typed');
    const small = Array.from({ length: 101 }, (_, index) => `; link ${index}`);
    const large = Array.from({ length: 7 }, (_, index) => `;${index}`.padEnd(900_000, '\n;'.padEnd(1000)));
    /** @param {string[]} texts */
    const follow = (texts) =>
      tab.page.evaluate(
        (links) => links.forEach((link) => location.assign(link)),
        texts.map((text) => linkTo(text, address)),
      );
    await follow(small);
    await untilSourceIs(tab, small[100]);
    assert.deepEqual(await tab.storedTexts(), [...small.slice(1), '; typed'].sort());
    await follow(large);
    await untilSourceIs(tab, large[6]);
    await tab.type('; edited ');
    await tab.hide();
    const stored = await tab.storedTexts();
    assert.ok(stored.includes('; typed') && stored.includes(`; edited ${large[6]}`));
    assert.ok(stored.join('').length < 2_000_000);
  });

  test(
    'opens whole from what each release has stored',
    async (tab, address) => {
      /** @type {Record<string, string>} */
      const storage = {};
      for (const release of ['0.2.0', '0.5.0']) {
        const fixture = new URL(`../compatibility/${release}/drafts.json`, import.meta.url);
        Object.assign(storage, ...Object.values(JSON.parse(await readFile(fixture, 'utf8'))));
      }
      await tab.page.goto(new URL('licences.txt', address).href);
      await tab.page.evaluate((items) => Object.assign(localStorage, items), storage);
      await tab.open(address);

      const records = Object.values(storage).map((json) => JSON.parse(json));
      records.sort((a, b) => b.time - a.time);
      assert.equal(await tab.source(), records.find(({ isOpened }) => !isOpened).text);
      const shown = new Set([await tab.source()]);
      while (shown.size < records.length) {
        await tab.click('file', `history:${records.length - 2}`);
        assert.ok(!shown.has(await tab.source()));
        const [{ text, lang, name }, ...others] = await tab.files();
        const record = records.find((each) => each.text === text);
        assert.deepEqual([lang, name, others], [record.lang ?? 'sir', record.name ?? name, record.with ?? []]);
        shown.add(text);
      }
      assert.deepEqual(shown, new Set(records.map(({ text }) => text)));
    },
    { isBlank: true },
  );

  test(
    "comes with a word on Safari's seven days, there",
    async (tab) => {
      await tab.click('file');
      await tab.expect('history:limit');
      await tab.press('Escape');
      await tab.click('view', 'view:plain');
      await tab.page.getByRole('button', { name: 'File' }).click();
      await tab.page.getByText('after seven days').waitFor();
    },
    { beforeLoad: () => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }) },
  );

  test('comes to no harm from blocked storage', workWithoutStorage, {
    beforeLoad: () => {
      const get = () => {
        throw new DOMException('blocked', 'SecurityError');
      };
      for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
    },
  });

  test(
    'outlasts a reload after a key is held, with no storage and few changes of state allowed',
    async (tab) => {
      await tab.setSource('');
      await tab.page.evaluate(async () => {
        for (let count = 0; count < 120; count++) {
          document.execCommand('insertText', false, ';');
          await new Promise(requestAnimationFrame);
        }
      });
      await tab.hide();
      await tab.reload();
      assert.equal(await tab.source(), ';'.repeat(120));
    },
    {
      beforeLoad: () => {
        Storage.prototype.setItem = () => {};
        const replaceState = history.replaceState.bind(history);
        /** @type {number[]} */
        const times = [];
        history.replaceState = (state, unused, address) => {
          if (times.push(Date.now()) <= 100 || Date.now() - times[times.length - 101] > 10_000)
            replaceState(state, unused, address);
        };
      },
    },
  );

  test('comes to no harm from full storage', async (tab) => {
    await rewrite(tab, '; m');
    await tab.hide();
    await tab.page.evaluate(() => {
      for (const storage of [localStorage, sessionStorage]) {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
          try {
            storage.setItem(`filler ${size}`, 'x'.repeat(size));
          } catch {
            // A smaller piece may still fit.
          }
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
    assert.equal(download.suggestedFilename(), 'notepad.sir');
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
