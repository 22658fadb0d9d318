import fs from 'node:fs';
import path from 'node:path';
import { alertsLanguage } from '../../alerts/language/language';
import { checkRules, readRuleText } from '../../app/alerts/rules';
import { runRuleTest } from '../../app/alerts/tests';
import { discover } from '../../app/check/discovery';
import { causeOf } from '../../connectors/files/system-errors';
import { Failure } from '../../core/errors';
import type { RuleTestResult, RuleText } from '../../protocol/alerts';
import { colours, inert, interruptSignal, print, say } from '../terminal';

const MAX_LISTED = 20;

export async function runTests(paths: readonly string[], format: 'text' | 'json'): Promise<void> {
  const signal = interruptSignal();
  let [passed, failed] = [0, 0];
  for (const text of paths.flatMap(ruleFilesAt)) {
    const file = checkRules(text);
    for (const { line, message } of file.errors) say(`${file.path}:${line}: ${message}`);
    if (file.errors.length > 0) failed++;
    for (const placed of file.errors.length > 0 ? [] : file.rules) {
      for (const index of placed.written.tests.keys()) {
        const result = await runRuleTest(file, placed, index, signal);
        if (result.passed) passed++;
        else failed++;
        await print(
          format === 'json' ? `${JSON.stringify({ file: file.path, ...result })}\n` : report(file.path, result),
        );
      }
    }
  }
  if (passed + failed === 0) throw new Failure(`There are no tests in ${paths.join(', ')}. Add "tests:" to a rule.`);
  const total = `${passed} passed, ${failed} failed`;
  if (format === 'json') say(total);
  else await print(`${total}\n`);
  if (failed > 0) process.exitCode = 1;
}

function ruleFilesAt(folder: string): RuleText[] {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [readRuleText(folder)];
  const { files, unreadable } = discover(folder);
  for (const [place, error] of unreadable) {
    say(`${place} could not be read: ${causeOf(error)}.`);
    process.exitCode = 1;
  }
  return files
    .filter((file) => alertsLanguage.mayOwn(path.basename(file)))
    .map((file) => path.normalize(file))
    .sort()
    .map(readRuleText)
    .filter((file) => alertsLanguage.recognises({ ...file, name: file.path }));
}

function report(file: string, { rule, test, line, passed, error, missing, unexpected, notes }: RuleTestResult): string {
  const title = inert(`${rule}: ${test}`);
  if (passed) return `${colours.green('pass')}  ${title}\n`;
  const list = (heading: string, entries: readonly string[]): string[] => {
    const more = entries.length > MAX_LISTED ? [`and ${entries.length - MAX_LISTED} more`] : [];
    return entries.length > 0
      ? [heading, ...[...entries.slice(0, MAX_LISTED), ...more].map((entry) => `  ${entry}`)]
      : [];
  };
  const lines = [
    ...(error ? [error] : []),
    ...list('Expected, but missing:', missing),
    ...list('Not expected:', unexpected),
    ...notes,
  ];
  return `${colours.red('FAIL')}  ${title} (${inert(file)}:${line})\n${lines.map((text) => `      ${inert(text)}\n`).join('')}`;
}
