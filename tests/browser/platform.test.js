import assert from 'node:assert/strict';

import { countFrames, describePage, examples, hostSiteUnder, start } from './harness.js';

/** Plants a fault: the program calls its own `abort` when it next writes to the clipboard. */
function abortOnCopy() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (response, imports) => {
    // The imports' names are minified. It is the one that only calls Emscripten's abort, with no message.
    const all = Object.values(imports ?? {}).flatMap(Object.values);
    navigator.clipboard.writeText = all.find((each) => /\(\)(=>)?\{?[\w$]+\(""\)\}?$/.test(String(each)));
    return instantiateStreaming(response, imports);
  };
  window.addEventListener('error', (event) => event.preventDefault());
}

describePage('the page in a browser', (test) => {
  test(
    'works under any path, and asks for nothing outside it',
    async (tab) => {
      const host = await hostSiteUnder('/course/week-3/');
      try {
        /** @type {string[]} */
        const requests = [];
        tab.page.on('request', (request) => requests.push(request.url()));
        await tab.open(host.address);
        assert.equal(await tab.source(), start.source);
        assert.ok((await tab.page.evaluate(() => spillway.link()))?.startsWith(`${host.address}#v1=`));
        assert.ok(requests.includes(`${host.address}spillway.wasm`));
        assert.deepEqual(
          requests.filter((url) => !url.startsWith(host.address)),
          [],
        );
      } finally {
        host.stop();
      }
    },
    { isBlank: true },
  );

  test(
    'shows that it is loading, and says so if it cannot',
    async ({ page }, address) => {
      /** @type {(value?: unknown) => void} */
      let release = () => {};
      const released = new Promise((resolve) => (release = resolve));
      await page.route('**/spillway.wasm', (route) => released.then(() => route.abort()));
      await page.goto(address, { waitUntil: 'domcontentloaded' });
      await page.getByRole('progressbar').waitFor();
      release();
      await page.getByText('The playground could not start').waitFor();
    },
    { isBlank: true },
  );

  test(
    'paints nothing while idle',
    async (tab) => {
      await tab.rect('tests:passed');
      await tab.drawn();
      const atRest = await tab.framesAskedFor();
      await tab.page.waitForTimeout(500);
      assert.equal(await tab.framesAskedFor(), atRest);
      await tab.press('ArrowDown');
      assert.ok((await tab.framesAskedFor()) > atRest);
    },
    { beforeLoad: countFrames },
  );

  test(
    'after an internal fault, says so and hands back the text',
    async (tab, address) => {
      await tab.type('; precious ');
      const typed = await tab.source();
      await tab.click('share');
      assert.equal(await tab.page.inputValue('#curtain textarea'), typed);
      assert.match(await tab.page.innerText('#curtain-message'), /internal fault/);

      // The text that met the fault is kept, but must not stop the page from starting again.
      await tab.page.goto('about:blank');
      await tab.open(address);
      assert.equal(await tab.source(), start.source);
      await tab.click('file', 'history:0');
      assert.equal(await tab.source(), typed);
    },
    { beforeLoad: abortOnCopy },
  );

  test('leaves the browser its own keys, and its zoom', async (tab) => {
    await tab.page.evaluate(() => {
      const note = (/** @type {Event} */ event) =>
        setTimeout(() => (document.body.dataset.taken = String(event.defaultPrevented)));
      for (const type of ['keydown', 'wheel']) window.addEventListener(type, note, { capture: true });
    });
    const isTaken = async (/** @type {() => Promise<void>} */ act) => {
      await tab.page.evaluate(() => delete document.body.dataset.taken);
      await act();
      await tab.drawn();
      return JSON.parse(String(await tab.page.getAttribute('body[data-taken]', 'data-taken')));
    };

    for (const key of ['F5', 'F12', 'Control+R', 'Control+Equal', 'Control+L', 'Control+PageDown', 'Alt+Home']) {
      assert.equal(await isTaken(() => tab.press(key)), false, key);
    }
    assert.equal(await isTaken(() => tab.press('PageDown')), true);
    await tab.pointAt('editor');
    assert.equal(await isTaken(() => tab.page.mouse.wheel(0, 100)), true);
    await tab.page.keyboard.down('Control');
    await tab.drawn();
    assert.equal(await isTaken(() => tab.page.mouse.wheel(0, 100)), false);
  });

  test('takes a dead key with the letter after it, as one character', async (tab) => {
    await tab.setSource('');
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Dead', code: 'Equal' });
    await devtools.send('Input.imeSetComposition', { text: '´', selectionStart: 1, selectionEnd: 1 });
    await devtools.send('Input.insertText', { text: 'é' });
    assert.equal(await tab.source(), 'é');
  });

  test('draws in device pixels, and again when the zoom changes', async (tab) => {
    const before = await tab.rect('share');
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send('Emulation.setDeviceMetricsOverride', {
      width: 1000,
      height: 600,
      deviceScaleFactor: 2,
      mobile: false,
    });
    await tab.page.waitForFunction(() => document.querySelector('canvas')?.width === 2000);
    await tab.drawn();
    // Had the fonts and lengths not been made anew, the button would now be half as tall.
    assert.equal((await tab.rect('share')).height, before.height);
    await tab.click('examples', `example:${examples[1].name}`);
    assert.equal(await tab.source(), examples[1].source);
  });

  test(
    'draws the same picture after the WebGL context is lost and restored',
    async (tab) => {
      const before = await tab.picture('frame');
      await tab.page.evaluate(async () => {
        const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
        const control = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
        const event = (/** @type {string} */ type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
        control?.loseContext();
        await event('webglcontextlost');
        setTimeout(() => control?.restoreContext());
        await event('webglcontextrestored');
      });
      assert.ok(before.equals(await tab.picture('frame')));
    },
    { hasPixels: true },
  );
});
