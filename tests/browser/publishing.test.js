// The playground away from its own page: in someone's notes, and as one file on disk.

import assert from 'node:assert/strict';
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

import { describePage, examples, hostSiteUnder, linkTo, native, siteFolder, start, Tab } from './harness.js';

/** @import { Frame, Page } from 'playwright-core' */

/** @param {Page} page */
async function startedFrame(page) {
  const frame = (await (await page.waitForSelector('iframe')).contentFrame()) ?? assert.fail('no frame');
  await frame.waitForFunction(() => 'spillway' in window && spillway.ready.then(() => true));
  return frame;
}

/**
 * @param {Frame} frame
 * @param {string} name
 */
async function clickIn(frame, name) {
  const found = await frame.waitForFunction((widget) => spillway.rect(widget), name);
  const { x, y, width, height } = (await found.jsonValue()) ?? assert.fail(`${name} is not in view`);
  await frame.click('canvas', { position: { x: x + width / 2, y: y + height / 2 } });
}

/** @param {Tab} tab */
async function assertShowsLicences(tab) {
  await tab.click('view', 'view:licences');
  const notices = tab.page.locator('#licences-text');
  await notices.getByText('Dear ImGui').waitFor();
  const text = await notices.innerText();
  for (const holder of [
    'Omar Cornut',
    'Sam Lantinga',
    'Florian Bernd',
    'Mark Adler',
    'Victor Zverovich',
    'Open Font',
    'Rich Felker',
  ]) {
    assert.ok(text.includes(holder), holder);
  }
  await tab.page.getByRole('button', { name: 'Close' }).click();
}

describePage('the playground elsewhere', (test) => {
  test("is embedded by Share's HTML, and leaves its host's focus, scrolling and drafts alone", async (tab, address) => {
    const { page } = tab;
    await assertShowsLicences(tab);
    await tab.setSource(examples[2].source);
    await tab.click('share', 'share:embed');
    await tab.expect('share:copied');
    const html = `<input autofocus>${await tab.clipboard()}<div style="height: 300vh"></div>`;
    const notes = new URL('notes.html', address).href;
    await page.route(notes, (route) => route.fulfill({ contentType: 'text/html', body: `<!doctype html>${html}` }));
    await page.goto(notes);
    const stored = await page.evaluate(() => JSON.stringify(localStorage));

    let frame = await startedFrame(page);
    await frame.waitForFunction(() => spillway.rect('tests:passed'));
    assert.equal(await frame.evaluate(() => spillway.getSource()), examples[2].source);
    const shown = (/** @type {string[]} */ names) => names.filter((name) => spillway.rect(name));
    assert.deepEqual(await frame.evaluate(shown, ['source', 'asm', 'frame', 'share']), ['source', 'asm', 'frame']);
    assert.equal(await page.evaluate(() => document.activeElement?.tagName), 'INPUT');

    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 20);
    await page.waitForFunction(() => scrollY === 20);
    await page.mouse.click(200, 200);
    await tab.type('; in the notes');
    await page.mouse.wheel(0, 300);
    await frame.waitForFunction(() => !spillway.rect('line:1'));
    assert.equal(await page.evaluate(() => scrollY), 20);

    const edited = await frame.evaluate(() => spillway.getSource());
    await page.reload();
    frame = await startedFrame(page);
    assert.equal(await frame.evaluate(() => spillway.getSource()), edited);
    assert.equal(await page.evaluate(() => JSON.stringify(localStorage)), stored);

    const opening = page.context().waitForEvent('page');
    await clickIn(frame, 'embed:open');
    const full = new Tab(await opening);
    await full.page.waitForFunction(() => 'spillway' in window && spillway.ready.then(() => true));
    await full.expect('share');
    assert.match(await full.source(), /; in the notes/);

    await clickIn(frame, 'notice:start');
    assert.equal(await frame.evaluate(() => spillway.getSource()), examples[2].source);
  });

  test(
    'starts in a sandboxed frame on a plain host, and offers its link if it may not open a tab',
    async (tab) => {
      const { page } = tab;
      const host = await hostSiteUnder('/play/');
      try {
        const src = linkTo('; in a sandbox', host.address).replace('#', '?embed#');
        await page.goto(`${host.address}licences.txt`);
        await page.evaluate(
          (html) => (document.body.innerHTML = html),
          `<iframe sandbox="allow-scripts" width="900" height="480" src="${src}"></iframe>`,
        );
        const frame = await startedFrame(page);
        await clickIn(frame, 'text');
        await tab.type(', edited');
        await frame.waitForFunction(() => spillway.rect('notice:unstored'));
        await clickIn(frame, 'embed:open');
        await frame.waitForFunction(() => spillway.rect('embed:refused'));
        await tab.press('ControlOrMeta+C');
        assert.match(native(['show', await tab.clipboard(), '--view', 'source']).stdout, /^; in a sandbox, edited/);
      } finally {
        host.stop();
      }
    },
    { isBlank: true },
  );

  test(
    'works from offline.html, alone in a folder and with no network, and shows other files nothing',
    async (tab) => {
      const folder = await mkdtemp(path.join(tmpdir(), 'spillway-'));
      try {
        const file = path.join(folder, 'offline.html');
        await copyFile(path.join(siteFolder, 'offline.html'), file);
        await tab.page.context().setOffline(true);
        await tab.open(pathToFileURL(file).href);
        await tab.type('; on a train\n');
        await tab.reload();
        assert.equal(await tab.source(), `; on a train\n${start.source}`);
        await tab.expect('tests:passed', 'sum');
        await assertShowsLicences(tab);
        await tab.expect('notice:unstored');

        const other = path.join(folder, 'other.html');
        await writeFile(other, '<!doctype html>');
        await tab.page.goto(pathToFileURL(other).href);
        assert.doesNotMatch(await tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /train/);

        await tab.open(`${pathToFileURL(file).href}?drafts=keep`);
        await tab.setSource('; trusting');
        await tab.hide();
        await tab.open(pathToFileURL(file).href);
        assert.equal(await tab.source(), '; trusting', 'what is stored already still opens');
      } finally {
        await rm(folder, { recursive: true });
      }
    },
    { isBlank: true },
  );
});
