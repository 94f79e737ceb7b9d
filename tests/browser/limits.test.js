import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';

import { describePage } from './harness.js';

const MEBIBYTE = 2 ** 20;

/** @param {number} count @param {(index: number) => string} item */
const repeated = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join('');

/** @param {string} body */
const inFunction = (body) => `func f(x: i32) {\n${body}\n}`;

describePage('the limits', (test) => {
  test('each name themselves, and leave the page working', async (tab) => {
    const assigned = repeated(4500, (i) => `v${i} = 1\n`);
    const cases = [
      [inFunction('trap\n'.repeat(500_001)), /500000 instructions/],
      [`func f(${repeated(255, (i) => `p${i}: i8, `)}last: i8) {}`, /255 parameters/],
      [`func f(a: i8${'[]'.repeat(33)}) {}`, /32 deep/],
      [inFunction(`l:\nswitch x, l, [${'l, '.repeat(65_536)}l]`), /65536 labels/],
      [inFunction(assigned + repeated(4500, (i) => `b${i}:\n`) + repeated(4500, (i) => `print v${i}\n`)), /20 million/],
      [`options heap=${256 * MEBIBYTE + 1}`, /limit of 268435456/],
      [`options max_frame=${16 * MEBIBYTE + 1}`, /limit of 16777216/],
    ];
    for (const [source, message] of cases) {
      await tab.setSource(String(source));
      assert.match((await tab.report()).diagnostics[0].message, new RegExp(message));
      await tab.expect('message:0');
    }
    await tab.setSource(inFunction('mull\n'.repeat(1000)));
    assert.equal((await tab.report()).diagnostics.length, 100);

    const tooLarge = await tab.page.evaluate((size) => {
      spillway.setSource(`;${'x'.repeat(62)}\n`.repeat(size / 64 + 1));
      return spillway.report().diagnostics[0].message;
    }, 32 * MEBIBYTE);
    assert.match(tooLarge, /32 MiB/);

    await tab.setSource(`func f() {\nl:\nprint "${'x'.repeat(10_000)}"\njump l\n}`);
    assert.equal(await tab.page.evaluate(async () => (await spillway.run('f', [])).trap), 'output_limit');
    await tab.paste(`https://example.org/#v1=${deflateSync(Buffer.alloc(64 * MEBIBYTE)).toString('base64url')}`);
    await tab.expect('notice:bad-link');
  });
});
