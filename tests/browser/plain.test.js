// The plain view: the features' sheets as HTML, for a screen reader, a keyboard and a phone.

import assert from 'node:assert/strict';

import { assertAccessible, describePage, exampleNamed, native, PHONE } from './harness.js';

/** @import { Tab } from './harness.js' */

const WITHOUT_WEBGL = {
  beforeLoad: () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  },
};

/**
 * @param {Tab} tab
 * @param {(string | RegExp)[]} names
 */
async function pressButtons({ page }, ...names) {
  for (const name of names) await page.getByRole('button', { name }).click();
}

/** @param {Tab} tab */
const focusedText = ({ page }) => page.evaluate(() => document.activeElement?.textContent);

/**
 * Waits for a screen reader to be told something.
 * @param {Tab} tab
 * @param {string | RegExp} words
 */
const heard = ({ page }, words) => page.getByRole('status').getByText(words).waitFor({ state: 'attached' });

describePage('the plain view', (test) => {
  test(
    'opens where there is no WebGL, shows what the command line does, and keeps text as text',
    async (tab) => {
      const { page } = tab;
      await page.getByText('no WebGL 2').waitFor();
      await pressButtons(tab, 'Examples', 'Inlining and a virtual object');
      await heard(tab, '2 passed');
      await page.getByLabel('Function').selectOption({ label: 'product' });
      await pressButtons(tab, 'More options');
      await page.getByRole('combobox', { name: 'abi' }).selectOption({ label: 'win64' });
      await page.getByText('q in rcx').waitFor();
      const { functions } = JSON.parse(native(['show', '-', '--json'], await tab.source()).stdout);
      const shown = await page.locator('[data-feature=code] td:nth-child(2)').allInnerTexts();
      assert.deepEqual(
        shown.map((text) => text.replace(/^\S+: /, '')),
        functions[1].instructions.map((/** @type {{ text: string }} */ { text }) => text),
      );
      assert.match(await page.getByRole('region', { name: 'Frame' }).innerText(), /return address/);
      await assertAccessible(tab);

      const markup = '<img src=x onerror=alert(1)>';
      await page.fill('#plain-editor', `; ${markup} é😀\nfunc f() {\n  print "${markup}"\n  ret\n}\ntest f()\n`);
      await page.locator('[data-feature=tests] pre').getByText(markup).waitFor();
      assert.equal(await page.locator('#plain img').count(), 0);

      await tab.type('test g()');
      await page.getByText('from before the error').first().waitFor();
      await pressButtons(tab, 'line 7');
      await tab.type('!');
      assert.match(await tab.source(), /test !g\(\)$/);
      await pressButtons(tab, 'View', 'Dark', 'Share');
      await assertAccessible(tab);
    },
    WITHOUT_WEBGL,
  );

  test(
    'keeps the focus and the scrolling as it changes, and says only what is news',
    async (tab) => {
      const { page } = tab;
      // The page opens on one test, and the same verdict again would be no news.
      const tests = 'test f(2) == 2\ntest f(3) == 3\n';
      await tab.setSource(`func f(x: i32) -> i32 {\n${'  print x\n'.repeat(120)}  ret x\n}\n${tests}`);
      await heard(tab, '2 passed');
      const listing = page.locator('[data-feature=code] .scrolls').first();
      assert.equal(await listing.locator('tbody tr').count(), 200);
      assert.equal(await listing.locator('tr:not([aria-current]) button:not([tabindex])').count(), 0);
      await listing.locator('[aria-current] button').first().focus();
      await tab.press('End', 'ArrowUp', 'Enter');
      assert.equal(await listing.locator('tr:nth-last-child(2)[aria-current] :focus').count(), 1);

      await page.evaluate(() => document.querySelector('#plain-news')?.replaceChildren());
      await page.getByRole('tab', { name: 'Encoding' }).press('ArrowRight');
      assert.equal(await page.innerText(':focus[aria-selected=true]'), 'Intervals');
      assert.ok((await listing.evaluate((table) => table.scrollTop)) > 1000);
      await page.locator('#plain-editor').press('Control+End');
      await tab.type('; the verdict stays');
      await tab.press('Control+Enter', 's', 'ArrowRight');
      await heard(tab, /^Step 2\./);
      assert.doesNotMatch(await page.getByRole('status').innerText(), /passed/);

      await pressButtons(tab, 'Close');
      assert.equal(await page.getByRole('region', { name: 'Stepping' }).locator(':focus').count(), 1);
      await page.getByRole('navigation').getByRole('button', { name: 'Frame' }).click();
      assert.equal(await focusedText(tab), 'Frame');
      await page.locator('#plain-editor').press('F1');
      assert.equal(await page.getByRole('region', { name: 'Help' }).locator('input:focus').count(), 1);
      await page.getByRole('button', { name: 'File' }).press('Enter');
      await tab.press('ArrowDown');
      assert.match(String(await focusedText(tab)), /^New/);
      await tab.press('Escape');
      assert.equal(await page.innerText(':focus[aria-expanded=false]'), 'File');
    },
    WITHOUT_WEBGL,
  );

  test(
    'undoes an example, forgets its history, and copies a link with its warnings',
    async (tab) => {
      const { page } = tab;
      await page.fill('#plain-editor', '; mine');
      await pressButtons(tab, 'Examples', 'Recursion');
      await heard(tab, 'Your text was replaced.');
      await tab.press('ControlOrMeta+Z');
      assert.equal(await page.inputValue('#plain-editor'), '; mine');
      await tab.press('ControlOrMeta+Shift+Z');
      assert.equal(await page.inputValue('#plain-editor'), exampleNamed('recursion'));

      await pressButtons(tab, 'Share');
      await heard(tab, 'The link is copied.');
      await page.locator('.menu').getByText('only on this machine').waitFor();
      assert.equal(await tab.clipboard(), await page.evaluate(() => spillway.link()));
      assert.equal(await page.inputValue(':focus'), await tab.clipboard());

      page.once('dialog', (question) => question.accept());
      assert.deepEqual(await tab.storedTexts(), ['; mine']);
      await pressButtons(tab, 'File', 'Forget these');
      await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.startsWith('spillway-text:')));
    },
    WITHOUT_WEBGL,
  );

  test(
    "opens at a lesson's top on a phone, names that lesson after a reload, and clips no table",
    async (tab, address) => {
      const { page } = tab;
      await tab.open(`${address}&view=plain`);
      await pressButtons(tab, 'Lessons', /^7\./);
      await tab.reload();
      await tab.drawn();
      assert.match(String(await focusedText(tab)), /^7\./);
      assert.equal(await page.evaluate(() => scrollY), 0);
      await pressButtons(tab, 'Lessons');
      assert.match(await page.innerText('.menu [aria-current]'), /^7\./);

      await page.setViewportSize({ width: 320, height: 640 });
      await tab.drawn();
      const tooWide = await page.$$eval('html, .scrolls', (all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel ?? 'the page'),
      );
      assert.deepEqual(tooWide, []);
      await assertAccessible(tab);
    },
    { ...PHONE, isBlank: true },
  );

  test('goes to the other view and back with its text, and a reload undoes neither', async (tab, address) => {
    await assertAccessible(tab);
    await tab.click('view', 'view:plain');
    await tab.page.fill('#plain-editor', '; plain');
    await tab.reload();
    await pressButtons(tab, 'graphical view');
    await tab.type('; drawn ');
    assert.equal(await tab.source(), '; drawn ; plain');

    await tab.open(`${address}&view=plain`);
    await pressButtons(tab, 'graphical view');
    await tab.reload();
    await tab.expect('editor');
  });
});
