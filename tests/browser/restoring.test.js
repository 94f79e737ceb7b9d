// Which of a tab's texts wins, for each way of coming to the page.

import assert from 'node:assert/strict';

import { describePage, examples, linkTo, Tab } from './harness.js';

const LESSON = `;; lesson: Doubling
func f(x: i32) -> i32 {
  ret x
}
test f(2) == 4
;; text: Make it double.
;; solution:
;; -   ret x
;; +   secret = add x, x
;; +   ret secret
`;

describePage('the text that a tab shows', (test) => {
  test('is the whole of a lesson that one wrote: after Back, once restored, and after a look at its link', async (tab, address) => {
    await tab.press('ControlOrMeta+A');
    await tab.paste(LESSON);
    const link = String(await tab.page.evaluate(() => spillway.link()));
    await tab.page.goto('about:blank');
    await tab.back();
    assert.equal(await tab.source(), LESSON);

    await tab.discard();
    const preview = await Tab.open(tab.page.context(), link);
    assert.doesNotMatch(await preview.source(), /secret/, 'the link shows what students get');
    await preview.open(address);
    assert.equal(await preview.source(), LESSON);
    await tab.back();
    assert.equal(await tab.source(), LESSON);
  });

  test('is the whole draft, and not the link in the address, in a tab that release 0.1.0 had open', async (tab, address) => {
    await tab.page.goto(new URL('licences.txt', address).href);
    await tab.page.evaluate(
      ([text, link]) => {
        localStorage.setItem('spillway-text:1-2', JSON.stringify({ version: 1, text, time: 1 }));
        sessionStorage.setItem('spillway-draft', '{"key":"spillway-text:1-2","isFree":true}');
        history.replaceState(null, '', link);
      },
      [LESSON, linkTo(LESSON.replace(/;; solution:.*/s, ''), address)],
    );
    await tab.reload();
    assert.equal(await tab.source(), LESSON);
    await tab.type('; on ');
    await tab.reload();
    assert.equal(await tab.source(), `; on ${LESSON}`);
  });

  test("is a link's, if the page is reloaded while that loads or has failed to", async (tab, address) => {
    const { page } = tab;
    await tab.type('; draft ');
    const draft = await tab.source();
    await page.goto('about:blank');
    await page.route('**/spillway.wasm', () => {});
    await page.goto(linkTo('; linked', address), { waitUntil: 'domcontentloaded' });
    await page.route('**/main.js', (route) => route.abort());
    await page.reload({ waitUntil: 'domcontentloaded' });
    await page.getByText('The playground could not start').waitFor();
    await page.unrouteAll();
    await tab.reload();
    assert.equal(await tab.source(), '; linked');
    assert.deepEqual(await tab.storedTexts(), [draft, '; linked']);

    await page.goto('about:blank');
    await tab.open(linkTo('; damaged', address).slice(0, -4));
    await tab.expect('notice:bad-link');
    assert.equal(await tab.source(), draft);
  });

  test('is its own after a discard, whatever the tab that it started from has done', async (first, address) => {
    await first.setSource('; both');
    await first.hide();
    const second = await Tab.open(first.page.context(), address);
    await first.press('ControlOrMeta+A');
    await first.type('; first');
    await first.hide();
    await second.discard();
    assert.deepEqual(await first.storedTexts(), ['; both', '; first']);
    await second.back();
    assert.equal(await second.source(), '; both');
  });

  test("is one's edit of a lesson, until one asks for its start", async (tab) => {
    await tab.click('lessons', 'lesson:03-loops');
    const start = await tab.source();
    await tab.press('Control+End');
    await tab.type('; mine');
    await tab.click('lessons', 'lesson:04-selection', 'lessons', 'lesson:03-loops');
    assert.equal(await tab.source(), `${start}; mine`);
    await tab.click('notice:start');
    assert.equal(await tab.source(), start);

    await tab.click('view', 'view:plain');
    await tab.page.getByRole('button', { name: 'Lessons' }).click();
    await tab.page.locator('[data-command="lesson:03-loops"]').click();
    assert.equal(await tab.source(), `${start}; mine`);
    await tab.page.getByRole('button', { name: 'Start again' }).click();
    assert.equal(await tab.source(), start);
  });

  test('is never put in the address, and cannot be had back once it is forgotten', async (tab, address) => {
    const { page } = tab;
    /** @type {string[]} */
    const fragments = [];
    page.on('framenavigated', (frame) => fragments.push(new URL(frame.url()).hash));
    await tab.type('; secret ');
    const link = linkTo('; linked', address);
    await page.goto(link);
    await tab.type('; secret ');
    await page.waitForFunction(() => location.hash === '');
    await tab.click('examples', `example:${examples[1].name}`);

    page.once('dialog', (question) => question.accept());
    await tab.click('file', 'history:forget');
    await page.waitForFunction(() => !JSON.stringify([localStorage, sessionStorage, history.state]).includes('secret'));
    await tab.press('ControlOrMeta+Z');
    await tab.back();
    await tab.reload();
    assert.equal(await tab.source(), examples[1].source);
    assert.deepEqual(new Set(fragments), new Set(['', new URL(link).hash]));
  });
});
