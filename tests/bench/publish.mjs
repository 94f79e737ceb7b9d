// Writes the figures from the benchmarks' JSON into docs/performance.md, and draws them in docs/performance.svg.
// Usage: node publish.mjs RESULTS.json [SECTION]. With a section, it writes only that table.

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';

import { drawChart } from './chart.mjs';

const PAGE = new URL('../../docs/performance.md', import.meta.url);
const CHART = new URL('../../docs/performance.svg', import.meta.url);

const PEERS = {
  'llc-O0': { name: '`llc -O0`', ours: 'text to bytes, `opt=1`', target: 10 },
  asmjit: { name: 'asmjit', ours: 'without parsing, `opt=1`', target: 1 },
  'llc-O2': { name: '`llc -O2`', ours: 'text to bytes, `opt=2`', target: 20 },
};
const HARDWARE = `These figures are from ${cpus().length} cores of an ${cpus()[0].model.trim()}.`;
const RECURSIVE_KERNELS = ['fib', 'tak'];

const [results, only] = process.argv.slice(2);
const { benchmarks } = JSON.parse(readFileSync(results, 'utf8'));

/** The runs whose names start with `family/`, each with the next two parts of its name. */
function runsOf(family) {
  const runs = benchmarks.filter((run) => run.name.startsWith(`${family}/`));
  if (runs.length === 0) throw new Error(`the results have no ${family} benchmarks`);
  return runs.map((run) => ({ ...run, subject: run.name.split('/')[1], variant: run.name.split('/')[2] }));
}

const atLeast = (value, target) => ({ value, target, isMet: value >= target });
const atMost = (value, target) => ({ value, target, isMet: value <= target });
const whole = (value) => Math.round(value).toLocaleString('en-US');
const spaced = (name) => name.replace('_', ' ');
const judged = ({ value, isMet }, text = value.toFixed(2)) => (isMet ? text : `**${text}, missed**`);

function kernelTarget(name) {
  if (name === 'geometric_mean') return 1.15;
  return RECURSIVE_KERNELS.includes(name) ? 2.5 : 1.6;
}

/** A run that was skipped keeps its row, with the reason in place of its figures. */
function table(headings, runs, namesOf, figuresOf) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const nameCount = namesOf(runs[0]).length;
  const rule = `|${headings.map((_, column) => (column < nameCount ? '---' : '--:')).join('|')}|`;
  const rows = runs.map((run) => [...namesOf(run), ...(run.error_occurred ? [run.error_message] : figuresOf(run))]);
  return [line(headings), rule, ...rows.map(line)].join('\n');
}

const compileScore = (run) => atLeast(run.times_as_fast, PEERS[run.subject].target);
const growthScore = (run) => atMost(run.growth, 1.5);
const kernelScore = (run) => atMost(run.ratio, kernelTarget(run.subject));

const sections = {
  hardware: () => HARDWARE,
  compile: () => table(
    ['Ours', 'Peer', 'Operations', 'Ours, ns each', 'Peer, ns each', 'Times as fast', 'Target'],
    runsOf('compile'),
    (run) => [PEERS[run.subject].ours, PEERS[run.subject].name, whole(Number(run.variant))],
    (run) => [whole(run.ours_ns), whole(run.peer_ns), judged(compileScore(run)), compileScore(run).target],
  ),
  scaling: () => table(
    ['Shape', 'Level', 'ns each at 1,000', 'at 100,000', 'Growth', 'Cold, ns each', 'Peak bytes each'],
    runsOf('scaling'),
    (run) => [spaced(run.subject), `\`${run.variant}\``],
    (run) => [
      whole(run.small_ns),
      whole(run.large_ns),
      judged(growthScore(run)),
      whole(run.cold_ns),
      judged(atMost(run.bytes_per_op, 1024), whole(run.bytes_per_op)),
    ],
  ),
  kernels: () => table(
    ['Kernel', 'Ours, ms', 'gcc, ms', 'Ours / gcc', 'Target'],
    runsOf('kernels'),
    (run) => [spaced(run.subject)],
    (run) => [run.ours_ms?.toFixed(1), run.gcc_ms?.toFixed(1), judged(kernelScore(run)), kernelScore(run).target],
  ),
  allocators: () => `${table(
    ['Kernel', 'Spills', 'Reloads', 'Moves', 'Linear, ms', 'Colouring, ms', 'Colouring / linear'],
    runsOf('allocators'),
    (run) => [spaced(run.subject)],
    (run) => [
      ...['spills', 'reloads', 'moves'].map((what) => `${run[`linear_${what}`]} / ${run[`colouring_${what}`]}`),
      run.linear_ms.toFixed(1),
      run.colouring_ms.toFixed(1),
      judged(atMost(run.ratio, 1.1)),
    ],
  )}\n\n${HARDWARE}`,
  runner: () => table(
    ['Tests in a file', 'Tests a second', 'Target'],
    runsOf('runner'),
    (run) => [run.variant],
    (run) => [judged(atLeast(run.tests_per_second, 5000), whole(run.tests_per_second)), '5,000'],
  ),
  allocation: () => table(
    ['Program', 'Ours, ms', 'C, ms', 'Times as fast', 'Resident, MiB', 'Resident / `heap`'],
    runsOf('allocation'),
    (run) => [spaced(run.subject)],
    (run) => [
      whole(run.ours_ms),
      whole(run.gcc_ms),
      judged(atLeast(run.times_as_fast, 2)),
      whole(run.resident_MiB),
      judged(atMost(run.resident_per_heap, 2.5)),
    ],
  ),
};

function panel(title, family, nameOf, scoreOf) {
  const measured = runsOf(family).filter((run) => !run.error_occurred);
  return { title, bars: measured.map((run) => ({ name: nameOf(run), ...scoreOf(run) })) };
}

const chart = () => drawChart([
  panel(
    'Compile time: times as fast as the peer (more is better)',
    'compile',
    (run) => `${PEERS[run.subject].name.replaceAll('`', '')}, ${whole(Number(run.variant))} operations`,
    compileScore,
  ),
  panel(
    'Compile time per operation: at 100,000 against 1,000 (less is better)',
    'scaling',
    (run) => `${spaced(run.subject)}, ${run.variant}`,
    growthScore,
  ),
  panel('Run time against gcc -O2 (less is better)', 'kernels', (run) => spaced(run.subject), kernelScore),
]);

const page = readFileSync(PAGE, 'utf8').replace(
  /(<!-- (\w+) -->\n)[^]*?(<!-- end -->)/g,
  (old, opening, name, closing) => (name === (only ?? name) ? `${opening}${sections[name]()}\n${closing}` : old),
);
writeFileSync(PAGE, page);
if (!only) writeFileSync(CHART, chart());
