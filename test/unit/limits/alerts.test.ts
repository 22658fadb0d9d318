import { expect, test } from 'vitest';
import { checkRules } from '../../../server/src/app/alerts/rules';
import { read, ruleText } from '../alerts/support';
import { bothSides, lines } from './sides';

const RULE = { name: 'r', metric: 'm', window: { type: 'tumbling', size: '1m' }, value: 'last', when: '> 1' };

function checked(text: string) {
  const { rules, errors } = checkRules({ path: 'a.alerts.yaml', text });
  return errors.map(({ message }) => message).join('\n') || `${rules.length} runs`;
}

async function readable(text: string) {
  const { samples, bad } = await read(text, {}, 65_536);
  return `${samples.length} read ${bad}`;
}

bothSides('characters of a rule file', 1e6, (size) => checked(ruleText(RULE).padEnd(size, '#')), /1 runs/, /1 MB/);

for (const [shape, open, close] of [
  ['lists', '[', ']'],
  ['mappings', '{a: ', '}'],
]) {
  bothSides(
    `levels of ${shape} in a rule file`,
    32,
    (size) => checked(`${ruleText(RULE)}other: ${open.repeat(size - 1)}1${close.repeat(size - 1)}`),
    /"other"/,
    /32 levels/,
  );
}

bothSides(
  "a window's size to its slide",
  10_000,
  (size) => checked(ruleText({ ...RULE, window: { type: 'sliding', size: `${size}s`, slide: '1s' } })),
  /1 runs/,
  /10,001/,
);

const JSON_ROW = '{"metric":"m","time":1706702400,"value":1,"note":""}';
const jsonRow = (size: number) => JSON_ROW.replace('""', `"${'x'.repeat(size - JSON_ROW.length)}"`);
const PROMETHEUS_ROW = 'm{note=""} 1 1706702400000';
for (const [format, textOf] of Object.entries({
  'JSON Lines': (size) => `${JSON_ROW}\n${jsonRow(size)}\n${JSON_ROW}\n`,
  'a JSON array': (size) => `[${JSON_ROW},\n${jsonRow(size)},\n${JSON_ROW}]`,
  Prometheus: (size) =>
    `${PROMETHEUS_ROW}\n${PROMETHEUS_ROW.replace('""', `"${'x'.repeat(size - PROMETHEUS_ROW.length)}"`)}\n${PROMETHEUS_ROW}\n`,
})) {
  bothSides(`characters in a row of ${format}`, 1e6, (size) => readable(textOf(size)), /^3 read $/, /^2 read .*long/);
}

// A quote that is never closed looks the same, so nothing below such a row can be trusted.
test.each([
  [1e6, /^3 read $/],
  [1e6 + 2, /^1 read line 3: .*nothing from here on/],
])('a CSV row with %i characters in its cells', async (size, outcome) => {
  const row = (length) => `m,1706702400,1,${'x'.repeat(length)}\n`;
  expect(await readable(`metric,time,value,note\n${row(0)}${row(size - 12)}${row(0)}`)).toMatch(outcome);
});

bothSides(
  'lines above a CSV header',
  49,
  (size) => readable(`${lines(size, () => 'Exported by the switch')}metric,time,value\nm,1706702400,1\n`),
  /^1 read/,
  /one row for each sample/,
);
