import assert from 'node:assert/strict';

import { assertAccessible, describePage, linkTo, native, PHONE, Tab } from './harness.js';

const TEACHERS = `;; lesson: <b>Doubling</b>
func f(x: i32) -> i32 {
  ret x
}
test f(2) == 4
;; text: Make it double.
;; hint: Add.
;; solution:
;; -   ret x
;; +   secret = add x, x
;; +   ret secret
`;

describePage('lessons', (test) => {
  test('one is finished by typing, and that is remembered', async (tab) => {
    await tab.click('lessons', 'lesson:01-bytes');
    await tab.expect('lesson:text', 'lesson:unmet', 'line:8', 'failed:7');
    await tab.click('lesson:show-answer');
    await tab.expect('lesson:answer');
    await tab.click('lesson:fold', 'line:3');
    assert.equal(await tab.shows('lesson:text'), false);
    await tab.press('Backspace');
    await tab.type('42');
    await tab.expect('lesson:met');
    await tab.click('lesson:next');
    await tab.expect('lesson:unmet');
    assert.match(await tab.source(), /^;; lesson: 2\./);

    await tab.reload();
    await tab.click('lessons');
    await tab.expect('finished:01-bytes', 'lit:lesson:02-branches');
    assert.equal(await tab.shows('finished:02-branches'), false);
  });

  test("a teacher's has its card, and its solution stays out of links but not out of the draft", async (tab) => {
    await tab.setSource(TEACHERS);
    await tab.click('lesson:show-hint', 'share');
    await tab.expect('lesson:show-solution', 'share:unsolved', 'share:copied');
    const link = await tab.clipboard();
    await tab.reload();
    assert.equal(await tab.source(), TEACHERS);
    assert.equal(native(['test', link, '--engine', 'interp']).status, 1);

    await tab.paste(link);
    await tab.click('lesson:show-hint');
    assert.doesNotMatch(await tab.source(), /secret/);
    assert.equal(await tab.shows('lesson:show-solution'), false);
  });

  test('Share warns of a solution that the link would give away, in either view', async (tab) => {
    const assertWarns = async () => {
      await tab.click('share');
      await tab.expect('share:solved');
      assert.equal(await tab.shows('share:unsolved'), false);
      await tab.press('Escape');
    };
    await tab.setSource(TEACHERS);
    await tab.click('lesson:show-hint', 'lesson:show-solution', 'lesson:solve');
    await assertWarns();
    await tab.click('pin');
    await tab.press('ControlOrMeta+Z');
    assert.equal(await tab.source(), TEACHERS);
    await assertWarns();
    await tab.setSource(TEACHERS.replace('solution:', 'soluton:'));
    await assertWarns();

    await tab.click('view', 'view:plain');
    await tab.page.getByRole('button', { name: 'Share' }).click();
    assert.match(await tab.page.innerText('[data-name="share:solved"]'), /solution/);
    await tab.page.fill('#plain-editor', TEACHERS);
    await tab.page.getByRole('button', { name: 'Share' }).click();
    await tab.page.locator('.menu').getByText("leaves out the lesson's solution").waitFor();
    assert.equal(await tab.page.getByLabel('Link', { exact: true }).inputValue(), await tab.page.evaluate(() => spillway.link()));
  });

  test('a handed-out one is not met without its failing test, even after a reload or in a new tab', async (tab) => {
    const handout = TEACHERS.replace('test f(2)', 'test f(0) == 0\ntest f(2)').replace(/;; solution:.*/s, '');
    await tab.setSource(handout);
    await tab.click('share');
    const link = await tab.clipboard();
    await tab.press('Escape');
    await tab.setSource('');
    await tab.paste(link);
    await tab.click('line:6');
    await tab.press('Home');
    await tab.type('; ');
    await tab.expect('passed:5', 'lesson:unmet');
    await tab.reload();
    await tab.expect('passed:5', 'lesson:unmet');
    const other = await Tab.open(tab.page.context(), tab.page.url().split('#')[0]);
    assert.match(await other.source(), /; test f\(2\)/);
    await other.expect('passed:5', 'lesson:unmet');
  });

  test('its author is not held to the goal of a link that was only tried', async (tab) => {
    const own = TEACHERS.replace(/;; solution:.*/s, '');
    await tab.setSource(own);
    const preview = await Tab.open(tab.page.context(), String(await tab.page.evaluate(() => spillway.link())));
    await preview.expect('lesson:unmet');
    assert.ok((await preview.view()).has('goal'));
    await tab.reload();
    await tab.press('ControlOrMeta+A');
    await tab.paste(own.replace(/test f.*/, 'test f(0) == 0'));
    await tab.expect('lesson:met');
    assert.ok(!(await tab.view()).has('goal'), 'students get the new goal');
  });

  test('a goal goes with its text: back by undo, and away once that is forgotten', async (tab, address) => {
    const first = TEACHERS.replace(/;; solution:.*/s, '');
    await tab.open(linkTo(first, address));
    await tab.open(linkTo(first.replace('test f(2)', 'test f(3)'), address));
    assert.match(String((await tab.view()).get('goal')), /f\(3\)/);
    await tab.press('ControlOrMeta+Z');
    await tab.drawn();
    assert.match(String((await tab.view()).get('goal')), /f\(2\)/);

    tab.page.once('dialog', (question) => question.accept());
    await tab.click('file', 'file:new', 'file', 'history:forget');
    await tab.page.waitForFunction(() => !JSON.stringify([localStorage, sessionStorage]).includes('test f'));
  });

  test('a comment with ;; leaves the card alone, and a soft line break ends it', async (tab) => {
    await tab.click('lessons', 'lesson:01-bytes', 'line:3');
    await tab.paste('\n  ;; was 7\u2028  x = 42');
    await tab.expect('lesson:text', 'lesson:met');
  });

  test(
    'one is a tab on a phone, and can be finished in the plain view',
    async (tab) => {
      const { page } = tab;
      await tab.tap('lessons', 'lesson:01-bytes');
      await tab.expect('lit:card:Lesson', 'lesson:text', 'card:Tests');
      await tab.tap('view', 'view:plain');
      await page.locator('section').getByText('Goal: 0 of 2').waitFor();
      await page.fill('#plain-editor', (await tab.source()).replace('7', '7 ; as it was\v  x = 42'));
      await page.getByRole('button', { name: 'Next lesson' }).click();
      assert.match(await page.innerText(':focus'), /^2\./);
      await page.getByRole('button', { name: 'the hint' }).click();
      await page.getByRole('button', { name: 'the solution' }).click();
      await page.getByRole('button', { name: 'Put it in the editor' }).click();
      await page.getByRole('status').getByText('Goal met').waitFor();
      await page.getByRole('button', { name: 'Lessons' }).click();
      assert.equal(await page.getByRole('button', { name: '(done)' }).count(), 2);
      await assertAccessible(tab);

      await tab.setSource(TEACHERS);
      await page.getByRole('heading', { name: '<b>Doubling</b>' }).waitFor();
    },
    PHONE,
  );
});
