import assert from 'node:assert/strict';

import { describePage, native } from './harness.js';

const UNARY = `sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 log1p sqrt cbrt
erf erfc tgamma lgamma round rint logb`.split(/\s+/);
const BINARY = ['atan2', 'pow', 'hypot', 'fmod', 'remainder', 'nextafter'];

// It prints many results and reads them back, and gives a hash of all the texts and bits.
const DIGEST = `func mix(hash: i64, x: f64) -> i64 {
  text = slot i8[400]
  n = call sprintf((addr text), "%.17g %a %.3f %d", x, x, x, (i32: read (addr errno)))
  hash = xor hash, (i64: bitcast (call strtod((addr text), null)))
next:
  n = sub n, 1
  hash = mul (xor hash, (i64: zext (load text, n))), 0x100000001b3
  br n, next
  ret hash
}
func any() -> f64 {
  ret (call ldexp((f64: itof (sub (call rand()), 0x30000000)), (sub (rem (call rand()), 16), 38)))
}
func digest(rounds: i32) -> i64 {
  hash: i64 = 0
next:
  x = call any()
  y = call any()
  single: f32 = fconv x
${UNARY.map((name) => `  hash = call mix(hash, (call ${name}(x)))`).join('\n')}
${UNARY.map((name) => `  hash = call mix(hash, (f64: fconv (call ${name}f(single))))`).join('\n')}
${BINARY.map((name) => `  hash = call mix(hash, (call ${name}(x, y)))`).join('\n')}
  hash = call mix(hash, (call fma(x, y, x)))
  rounds = sub rounds, 1
  br rounds, next
  ret hash
}
`;

describePage('the C library', (test) => {
  test('gives the same bits as natively, and explains its names', async (tab) => {
    const run = native(['run', '-', 'digest', '30'], DIGEST);
    assert.match(run.stdout, /^-?\d+\n$/, run.stderr);
    await tab.setSource(`${DIGEST}test digest(30) == ${run.stdout}`);
    await tab.expect('tests:passed');

    await tab.press('ControlOrMeta+Home');
    await tab.page.mouse.move(...(await tab.placeOf(3, 14)));
    await tab.expect('help:int sprintf(char *to, const char *format, ...)');
  });
});
