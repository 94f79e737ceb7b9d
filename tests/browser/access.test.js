// The page for everyone: themes, text size, the keyboard alone, and a phone.

import assert from 'node:assert/strict';

import { describePage, exampleNamed, examples, PHONE } from './harness.js';

/** @import { Tab } from './harness.js' */

/**
 * Presses a key until a control has the focus.
 * @param {Tab} tab
 * @param {string} key
 * @param {string} name
 */
async function reach(tab, key, name) {
  for (let presses = 0; presses < 50; presses++) {
    await tab.press(key);
    if (await tab.page.evaluate((widget) => spillway.rect(widget), `focus:${name}`)) return;
  }
  assert.fail(`${key} never reached ${name}`);
}

/** @param {Tab} tab */
const focusedId = (tab) => tab.page.evaluate(() => document.activeElement?.id);

describePage('the page for everyone', (test) => {
  test(
    "follows the system's theme until one is chosen, and remembers that and the text size",
    async (tab) => {
      const light = await tab.picture('frame');
      await tab.page.emulateMedia({ colorScheme: 'dark' });
      await tab.page.waitForSelector('[data-theme=dark]', { state: 'attached' });
      assert.ok(!light.equals(await tab.picture('frame')));
      await tab.click('view', 'theme:light');
      await tab.pointAt('view');
      assert.ok(light.equals(await tab.picture('frame')));

      const { height } = await tab.rect('line:1');
      await tab.click('view', 'size:150');
      await tab.reload();
      assert.equal((await tab.rect('line:1')).height, 1.5 * height);
      await tab.click('view');
      await tab.expect('lit:theme:light', 'lit:size:150');
      await tab.press('Escape');
      await tab.click('options', 'option:regs', 'option:regs=5');
      assert.match(await tab.source(), /regs=5/);
    },
    { hasPixels: true },
  );

  test('is all within reach of the keyboard', async (tab) => {
    await tab.press('Escape');
    await reach(tab, 'Shift+Tab', 'option:opt');
    await tab.press('Enter');
    await reach(tab, 'ArrowDown', 'option:opt=2');
    await tab.press('Space');
    await tab.expect('focus:option:opt');
    const edited = await tab.source();
    assert.match(edited, /opt=2/);

    await reach(tab, 'Tab', 'splitter:source');
    const { width } = await tab.rect('source');
    await tab.press('ArrowRight');
    await tab.drawn();
    assert.ok((await tab.rect('source')).width > width);

    // Tab passes through the editor, and the arrows find what there is to click in a panel.
    await reach(tab, 'Tab', 'entries');
    await tab.press('ArrowDown', 'ArrowRight', 'Enter');
    await tab.expect('step:0');
    await reach(tab, 'Tab', 'asm');
    await reach(tab, 'Tab', 'tab:strip');
    await tab.press('Home', 'ArrowRight');
    await tab.expect('lit:tab:Intervals');
    await reach(tab, 'Tab', 'call');
    await reach(tab, 'Tab', 'forwards:Step');
    await tab.press('Enter', 'Enter');
    await tab.expect('step:2');
    await reach(tab, 'Tab', 'timeline');
    await tab.press('Home');
    await tab.expect('step:0');
    assert.equal(await tab.source(), edited);

    await reach(tab, 'Shift+Tab', 'file');
    await tab.press('Shift+Tab');
    assert.equal(await focusedId(tab), 'to-plain');
    await tab.press('Tab');
    await tab.expect('focus:file');
    await tab.press('Shift+Tab', 'Enter');
    assert.equal(await focusedId(tab), 'plain-editor');
    assert.equal(await tab.page.inputValue('#plain-editor'), edited);
  });

  test(
    'works by touch on a phone',
    async (tab) => {
      assert.notEqual(await focusedId(tab), 'keyboard', 'the on-screen keyboard waits to be asked for');
      await tab.setSource(`${exampleNamed('spill')}${'; more\n'.repeat(200)}`);
      await tab.swipe('editor', -300);
      assert.equal(await tab.shows('line:1'), false);
      assert.notEqual(await focusedId(tab), 'keyboard');

      await tab.tap('examples');
      await tab.swipe(`example:${examples[10].name}`, -400);
      await tab.tap(`example:${examples[20].name}`);
      assert.equal(await tab.source(), examples[20].source);

      await tab.setSource('func f(x: i32) -> i32 {\n  ret x\n}\ntest f(2) == 2');
      await tab.tap('editor');
      assert.equal(await focusedId(tab), 'keyboard');
      // Such a keyboard names no keys.
      await tab.page.evaluate(() => {
        const erasing = new InputEvent('beforeinput', { inputType: 'deleteContentBackward', cancelable: true });
        document.activeElement?.dispatchEvent(erasing);
      });
      await tab.page.keyboard.insertText('3');
      await tab.expect('tests:failed');

      await tab.tap('card:Frame');
      await tab.expect('frame');
      assert.notEqual(await focusedId(tab), 'keyboard');
      await tab.tap('card:Details', 'tab:more', 'tab:Kinds');
      await tab.expect('lit:tab:Kinds');
      await tab.tap('card:Tests', 'debug:4', 'forwards:Step');
      await tab.expect('asm', 'step:1');
      for (const name of ['share', 'cpu', 'card:Variables', 'stride', 'forwards:Run', 'close']) {
        const { x, width, height } = await tab.rect(name);
        assert.ok(x + width < PHONE.viewport.width && height >= 24, name);
      }
    },
    PHONE,
  );
});
