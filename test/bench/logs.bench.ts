import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { CLI, scratchFolder } from '../support/paths';
import { range } from '../support/range';
import { median, type Figure } from './figure';
import { jsonLayoutLine, patternLine, writeLog } from './logs/workload';

const RECORDS = Number(process.env.FLINKSCOPE_BENCH_RECORDS ?? 1_000_000);
const FILTERS = [
  'level>=WARN and job:orders',
  'timeout',
  'not "checkpoint"',
  '缺少价格',
  '"in no record"',
  'contextMap.traceId:t-1*',
  '/order \\d+7$/',
];

export default async function* (): AsyncGenerator<Figure> {
  const folder = scratchFolder();
  const json = writeLog(path.join(folder, 'json-layout.jsonl'), RECORDS, jsonLayoutLine);
  const text = writeLog(path.join(folder, 'pattern.log'), RECORDS, patternLine);
  const output = path.join(folder, 'output');

  const run = (program: string, args: string[]) => {
    const descriptor = fs.openSync(output, 'w');
    const start = performance.now();
    execFileSync(program, args, {
      cwd: folder,
      env: { ...process.env, HOME: folder },
      stdio: ['ignore', descriptor, 'inherit'],
    });
    const rate = RECORDS / ((performance.now() - start) / 1000);
    fs.closeSync(descriptor);
    return { rate, lines: Number.parseInt(execFileSync('wc', ['-l', output], { encoding: 'utf8' })) };
  };
  const race = (what: string, ours: string[], [name, ...theirs]: string[], atLeast: number): Figure => {
    // In turns, so that a slow spell of the machine falls on both.
    const turns = range(3).map(() => [run(process.execPath, [CLI, 'logs', ...ours]), run(name, theirs)]);
    const [[mine, peer]] = turns;
    if (mine.lines !== peer.lines) throw new Error(`${what}: ${mine.lines} lines, but ${name} wrote ${peer.lines}.`);
    const rate = (side: number) => median(turns.map((turn) => turn[side].rate));
    return { what, value: rate(0), unit: 'records/s', peer: { name, value: rate(1) }, target: { atLeast } };
  };

  const errors = ['--query', 'level:ERROR'];
  yield race(
    'JSON, errors only',
    [json, '--format', 'json', ...errors],
    ['jq', '-c', 'select(.level == "ERROR")', json],
    4,
  );
  yield race('JSON, every record', [json, '--format', 'json'], ['jq', '-c', '.', json], 4);
  yield race('Text, errors only', [text, ...errors], ['lnav', '-n', '-c', ':set-min-log-level error', text], 1);
  yield race('Text, every record', [text], ['lnav', '-n', text], 1);

  const filler = path.join(folder, 'fill-buffer.mjs');
  const entryPoints = [path.join(import.meta.dirname, 'logs/fill-buffer.ts')];
  buildSync({ entryPoints, outfile: filler, bundle: true, platform: 'node', format: 'esm', banner: { js: REQUIRE } });
  const { size, loadMs, filters, summariesMs, peakMb } = JSON.parse(
    execFileSync(process.execPath, [filler, json, ...FILTERS], { encoding: 'utf8' }),
  );
  yield { what: 'Buffer, loading JSON', value: size / (loadMs / 1000), unit: 'records/s' };
  yield {
    what: `Buffer, peak process memory with ${size} records`,
    value: peakMb,
    unit: 'MB',
    target: { atMost: 600 },
  };
  for (const { text, pageMs, countMs } of filters) {
    yield { what: `Filter ${text}, first page`, value: pageMs, unit: 'ms', target: { atMost: 100 } };
    yield { what: `Filter ${text}, full count`, value: countMs, unit: 'ms', target: { atMost: 500 } };
  }
  yield { what: 'Histogram and job tree of all records', value: summariesMs, unit: 'ms' };
}

const REQUIRE = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
