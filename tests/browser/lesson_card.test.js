import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';

import { describePage, PHONE, Tab } from './harness.js';

const lessons = readdirSync(new URL('../../assets/lessons', import.meta.url)).map((file) => path.parse(file).name);

/**
 * Goes through the open lesson and asks for all that it can show, each of which must come into view.
 * @param {Tab} tab
 * @param {string} lesson
 */
async function readCard(tab, lesson) {
  const seen = new Set();
  const ways = ['lesson:show-answer', 'lesson:show-hint', 'lesson:show-solution'];
  const parts = ['lesson:text', 'lesson:answer', 'lesson:edit', 'lesson:solve'];
  for (;;) {
    await tab.drawn();
    const asked = [...ways, ...parts, 'lesson:on', 'lesson:scrolls'];
    const shown = await tab.page.evaluate((names) => names.filter((name) => spillway.rect(name)), asked);
    assert.ok(!shown.includes('lesson:scrolls'), `${lesson} scrolls with ${shown}`);
    for (const name of parts) if (shown.includes(name)) seen.add(name);
    const next = ways.find((name) => shown.includes(name));
    if (next) ways.splice(ways.indexOf(next), 1);
    else if (!shown.includes('lesson:on')) return assert.deepEqual(seen, new Set(parts), lesson);
    await tab.click(next ?? 'lesson:on');
  }
}

describePage("a lesson's card", (test) => {
  test('fits at 1280x720 without scrolling, whichever it is, and one that is too long is caught', async (tab) => {
    for (const lesson of lessons) {
      await tab.click('lessons', `lesson:${lesson}`);
      await tab.drawn();
      assert.ok((await tab.rect('source')).height > 250, `${lesson} leaves room for its program`);
      await readCard(tab, lesson);
    }
    await tab.setSource(`;; lesson: Long\n;; text: ${'Many words. '.repeat(200)}`);
    await assert.rejects(readCard(tab, 'it'), /it scrolls/);
  });

  test('earns a tick that another tab shows, and sends right-to-left text to the plain view', async (tab, address) => {
    const other = await Tab.open(tab.page.context(), address);
    await other.click('lessons');
    await tab.click('lessons', 'lesson:01-bytes', 'lesson:show-hint', 'lesson:show-solution', 'lesson:solve');
    await other.expect('finished:01-bytes');

    assert.equal(await tab.shows('lesson:right-to-left'), false);
    await tab.setSource(';; lesson: T\n;; text: שלום עולם');
    await tab.click('lesson:plain');
    const paragraph = tab.page.locator('p', { hasText: 'שלום עולם' });
    assert.equal(await paragraph.evaluate((element) => getComputedStyle(element).direction), 'rtl');
  });

  test(
    'keeps its goal clear of "Start again" on a phone',
    async (tab) => {
      await tab.setSource(';; lesson: 3. Loops and parallel moves\n; mine');
      await tab.tap('lessons', 'lesson:01-bytes', 'lessons', 'lesson:03-loops');
      await tab.expect('notice:start');
      // Both are read in one frame, and the layout may take more than one to settle.
      await tab.page.waitForFunction(() => {
        const [goal, notice] = [spillway.rect('lesson:unmet'), spillway.rect('notice:resumed')];
        return goal && notice && goal.y + goal.height <= notice.y;
      });
    },
    PHONE,
  );
});
