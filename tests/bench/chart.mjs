// Draws panels of horizontal bars, one below the other, as SVG.

const WIDTH = 760;
const LEFT = 210;
const RIGHT = 60;
const ROW = 20;
const HEADING = 40;

const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .title { font-size: 14px; font-weight: 600 }
  .name { text-anchor: end }
  .met { fill: #2f6fb0 }
  .missed { fill: #c4500f }
  line { stroke: #1f2328; stroke-width: 2 }`;

function drawBar({ name, value, target, isMet }, scale, top) {
  const across = (amount) => (LEFT + amount * scale).toFixed(1);
  const parts = [
    `<text class="name" x="${LEFT - 8}" y="${top + 12}">${name}</text>`,
    `<rect class="${isMet ? 'met' : 'missed'}" x="${LEFT}" y="${top + 2}" width="${(value * scale).toFixed(1)}" height="12"/>`,
    `<line x1="${across(target)}" x2="${across(target)}" y1="${top}" y2="${top + 16}"/>`,
    `<text x="${WIDTH - RIGHT + 10}" y="${top + 12}">${value.toFixed(2)}</text>`,
  ];
  return parts.join('');
}

/** Each panel is {title, bars: [{name, value, target, isMet}]}, and has a scale of its own that starts at 0. */
export function drawChart(panels) {
  const lines = [];
  let top = 0;
  for (const { title, bars } of panels) {
    const scale = (WIDTH - LEFT - RIGHT) / Math.max(...bars.flatMap((bar) => [bar.value, bar.target]));
    lines.push(`<text class="title" x="12" y="${top + 28}">${title}</text>`);
    top += HEADING;
    for (const bar of bars) {
      lines.push(drawBar(bar, scale, top));
      top += ROW;
    }
  }
  lines.push(`<text x="${LEFT}" y="${top + 20}">The upright stroke is the target.</text>`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${top + 32}" width="${WIDTH}">`,
    `<style>${STYLE}\n</style>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...lines,
    '</svg>\n',
  ].join('\n');
}
