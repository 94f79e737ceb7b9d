// What a function sees when Playwright runs it in the page.
declare const spillway: import('../../web/site/api.js').Api;

interface Window {
  /** From page.bench.js. */
  probe: { costs: number[]; memory: WebAssembly.Memory };
}
