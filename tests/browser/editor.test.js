import assert from 'node:assert/strict';

import { describePage, examples } from './harness.js';

describePage('the editor', (test) => {
  test('takes typing, indents it, and undoes it', async (tab) => {
    await tab.click('editor');
    await tab.press('ControlOrMeta+A');
    await tab.type('func f() {\nloop:\njump loop\n}');
    assert.equal(await tab.source(), 'func f() {\nloop:\n  jump loop\n}');

    await tab.press('ControlOrMeta+Z', 'ControlOrMeta+Z', 'ControlOrMeta+Z');
    assert.equal(await tab.source(), 'func f() {\nloop:\n  jump');
    await tab.press('ControlOrMeta+Shift+Z');
    assert.equal(await tab.source(), 'func f() {\nloop:\n  jump loop');
  });

  test('selects with keys, and uses the system clipboard', async (tab) => {
    await tab.setSource('größe = add x, 1\nret');
    await tab.press('Control+Shift+ArrowRight', 'ControlOrMeta+C');
    assert.equal(await tab.clipboard(), 'größe');

    await tab.press('End', 'Shift+ArrowLeft', 'ControlOrMeta+X');
    assert.equal(await tab.clipboard(), '1');
    await tab.paste('変数\r\n😀');
    await tab.press('Backspace');
    assert.equal(await tab.source(), 'größe = add x, 変数\n\nret');
  });

  test('selects with the pointer', async (tab) => {
    await tab.setSource('one two three\nfour five\nsix');
    const selected = () => tab.press('ControlOrMeta+C').then(() => tab.clipboard());

    await tab.drag(await tab.placeOf(2, 5), await tab.placeOf(1, 9));
    assert.equal(await selected(), 'three\nfour');
    await tab.page.mouse.dblclick(...(await tab.placeOf(1, 6)));
    assert.equal(await selected(), 'two');
    await tab.page.mouse.click(...(await tab.placeOf(2, 2)), { clickCount: 3 });
    assert.equal(await selected(), 'four five\n');

    await tab.page.keyboard.down('Shift');
    await tab.page.mouse.click(...(await tab.placeOf(3, 3)));
    await tab.page.keyboard.up('Shift');
    assert.equal(await selected(), 'four five\nsi');
  });

  test('shifts lines with Tab, and lets go of the keyboard after Escape', async (tab) => {
    await tab.setSource('a\nb');
    await tab.press('ControlOrMeta+A', 'Tab', 'Tab', 'Shift+Tab', 'Escape', 'Tab');
    assert.equal(await tab.source(), '  a\n  b');
    await tab.expect('focus:tab:strip');
  });

  test('takes composed text once, when it is committed', async (tab) => {
    await tab.setSource('');
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send('Input.imeSetComposition', { text: 'へんすう', selectionStart: 4, selectionEnd: 4 });
    assert.equal(await tab.source(), '');
    await devtools.send('Input.insertText', { text: '変数' });
    assert.equal(await tab.source(), '変数');
  });

  test('takes AltGr as text, not as a shortcut', async (tab) => {
    await tab.setSource('x');
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const ctrlAndAlt = 3;
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'ą', code: 'KeyA', modifiers: ctrlAndAlt });
    await devtools.send('Input.insertText', { text: 'ą' });
    assert.equal(await tab.source(), 'ąx');
  });

  test(
    'follows the conventions of macOS, where a key pressed with Cmd never comes up',
    async (tab) => {
      await tab.setSource('one two');
      await tab.page.keyboard.down('Meta');
      await tab.page.keyboard.down('ArrowRight');
      await tab.page.keyboard.up('Meta');
      await tab.press('Alt+ArrowLeft');
      await tab.drawn();
      await tab.type('and ');
      assert.equal(await tab.source(), 'one and two');
    },
    { beforeLoad: () => Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }) },
  );

  test('scrolls a long file to its caret, and with the wheel', async (tab) => {
    await tab.setSource('; a comment\n'.repeat(5000));
    await tab.press('Control+End');
    assert.deepEqual([await tab.shows('line:1'), await tab.shows('line:5001')], [false, true]);
    await tab.pointAt('editor');
    await tab.page.mouse.wheel(0, -1000);
    await tab.page.waitForFunction(() => !spillway.rect('line:5001'));
  });

  test('brings back typed text that an example replaced', async (tab) => {
    await tab.press('ControlOrMeta+A');
    await tab.type('; mine');
    await tab.click('examples', `example:${examples[2].name}`);
    assert.equal(await tab.source(), examples[2].source);
    await tab.press('ControlOrMeta+Z');
    assert.equal(await tab.source(), '; mine');
  });
});
