import assert from 'node:assert/strict';

import { describePage, hostSiteUnder, native, PHONE } from './harness.js';

const source = `func half(n: i32) -> i32 {
  q = div 100, n
  ret q
}
test half(2) == 50
test half(0) traps div_zero
test half(4) == 26
`;

/** Off x86-64 Linux there is no hardware engine, and the page must say that the tests were skipped. */
const hasCpu = JSON.parse(native(['test', '-', '--engine', 'native', '--json'], source).stdout).skipped === 0;

describePage('Run on my CPU', (test) => {
  test('runs the tests through the server, and forgets them when the text changes', async (tab) => {
    await tab.setSource(source);
    const response = tab.page.waitForResponse(/api\/run/);
    await tab.click('cpu');
    await tab.expect(`cpu:name:${(await (await response).json()).cpu}`);
    const rows = hasCpu ? ['cpu:passed:5', 'cpu:passed:6'] : ['cpu:skipped:5'];
    await tab.expect(...rows);
    const table = ['cpu:5:returned 50', 'cpu:time:5', 'cpu:6:trapped div_zero on line 2', 'cpu:7:returned 25'];
    if (hasCpu) await tab.expect(...table);

    await tab.press('Escape');
    await tab.click('line:8');
    await tab.type(';');
    await tab.expect('passed:5');
    assert.equal(await tab.shows(rows[0]), false);
  });

  test('times the pinned text too, and Compare shows both sides', async (tab) => {
    await tab.setSource(source);
    await tab.click('pin');
    await tab.click('line:8');
    await tab.type(';');
    await tab.click('compared:time');
    await tab.expect(...(hasCpu ? ['compared:latency', 'compared:throughput'] : ['compared:times']));
  });

  test(
    'stops an endless test, and then has the next results whole on a phone',
    async (tab) => {
      if (hasCpu) {
        await tab.setSource('func spin() {\nagain:\n  jump again\n}\ntest spin()\n');
        const hungUp = tab.page.waitForEvent('requestfailed');
        await tab.tap('cpu', 'cpu:stop');
        await tab.expect('cpu:stopped');
        assert.match((await hungUp).url(), /api\/run/);
      }
      await tab.setSource(source);
      await tab.tap('cpu');
      if (hasCpu) await tab.expect('cpu:time:5', 'cpu:7:returned 25');
      const { x, width } = await tab.rect('cpu:outcome');
      assert.ok(x >= 0 && x + width <= PHONE.viewport.width);
    },
    PHONE,
  );

  test('the token leaves the address, and outlasts a reload', async (tab) => {
    assert.equal(new URL(tab.page.url()).search, '');
    await tab.reload();
    const response = tab.page.waitForResponse(/api\/run/);
    await tab.click('cpu');
    assert.equal((await response).status(), 200);
  });

  test(
    'works where storage is blocked',
    async (tab) => {
      const response = tab.page.waitForResponse(/api\/run/);
      await tab.click('cpu');
      assert.equal((await response).status(), 200);
    },
    {
      beforeLoad: () => {
        const get = () => {
          throw new DOMException('blocked', 'SecurityError');
        };
        Object.defineProperty(window, 'localStorage', { get });
      },
    },
  );

  test(
    'says why a stale token is refused, and offers the command',
    async (tab, address) => {
      await tab.open(address.replace(/token=\w+/, 'token=stale'));
      await tab.click('cpu');
      await tab.expect('cpu:refused', 'cpu:command');
    },
    { isBlank: true },
  );

  test(
    'on a static host, copies a command that runs the same tests',
    async (tab) => {
      const host = await hostSiteUnder('/');
      try {
        await tab.open(host.address);
        await tab.setSource(source);
        await tab.click('cpu');
        await tab.expect('cpu:copied');
        const [, link] = /^spillway test '([^']+)'$/.exec(await tab.clipboard()) ?? assert.fail('not the command');
        assert.match(native(['test', link, '--engine', 'stepper']).stdout, /2 passed, 1 failed/);
      } finally {
        host.stop();
      }
    },
    { isBlank: true },
  );

  test(
    'a page on another origin is refused, even with the token',
    async (tab, address) => {
      const host = await hostSiteUnder('/');
      const { origin, searchParams } = new URL(address);
      const target = { url: `${origin}/api/run`, token: String(searchParams.get('token')) };
      try {
        await tab.open(host.address);
        const withToken = tab.page.evaluate(async ({ url, token }) => {
          await fetch(url, { method: 'POST', headers: { 'X-Spillway-Token': token }, body: '' });
        }, target);
        await assert.rejects(withToken, /Failed to fetch/);

        // A request with no header of its own needs no leave from the server, so this one does arrive.
        const response = tab.page.waitForResponse((each) => each.request().method() === 'POST');
        await tab.page.evaluate(({ url }) => fetch(url, { method: 'POST', mode: 'no-cors', body: '' }), target);
        assert.equal((await response).status(), 403);
      } finally {
        host.stop();
      }
    },
    { isBlank: true },
  );
});
