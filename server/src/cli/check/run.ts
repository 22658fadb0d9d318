import { text as readAll } from 'node:stream/consumers';
import { fixFiles, openPaths, type Selection } from '../../app/check/check-paths';
import { counted } from '../../core/counted';
import { messageOf, UsageError } from '../../core/errors';
import { isAtLeast, SEVERITIES, type Severity } from '../../core/finding';
import type { Target } from '../../core/target';
import { print, say } from '../terminal';
import { excerpts } from './excerpts';
import { locatedFindings, shownPath, type LocatedFinding } from './located';
import { githubAnnotations, json, sarif } from './reports';

const FORMATS = { text: excerpts, json, sarif, github: githubAnnotations };

export interface CheckOptions extends Target {
  readonly fix?: boolean;
  readonly failOn: Severity;
  readonly stdinName?: string;
  readonly format: keyof typeof FORMATS;
}

export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<void> {
  const { flink, logstash, profile } = options;
  const readsInput = paths.includes('-');
  if (readsInput && options.fix) throw new UsageError('--fix rewrites files, so it cannot take standard input.');
  const input = readsInput
    ? { path: options.stdinName ?? '-', text: await readAll(process.stdin.setEncoding('utf8')) }
    : undefined;
  const selection = openPaths(
    paths.filter((path) => path !== '-'),
    { flink, logstash, profile },
    input,
  );
  const { workspace, named } = selection;

  if (options.fix) fixAndTell(selection);
  const findings = named.flatMap((file) => locatedFindings(workspace, file));
  await print(FORMATS[options.format](findings));

  for (const [file, error] of workspace.unreadable) say(`${shownPath(file)} could not be read: ${messageOf(error)}`);
  if (named.length === 0) {
    say(`No Log4j, Flink or Logstash file, submit script or alert rule was recognised in ${paths.join(', ')}.`);
  } else if (options.format === 'text') {
    say(summary(findings, named.length));
  }
  const fails = findings.some(({ severity }) => isAtLeast(severity, options.failOn));
  if (fails || workspace.unreadable.size > 0) process.exitCode = 1;
}

function fixAndTell(selection: Selection): void {
  const { count, texts, notUtf8 } = fixFiles(selection);
  for (const file of notUtf8)
    say(`${shownPath(file)} is not UTF-8, so it was not fixed. Save it as UTF-8, or fix it in an editor.`);
  if (count > 0) say(`Made ${counted(count, 'fix', 'fixes')} in ${[...texts.keys()].map(shownPath).join(', ')}.`);
}

function summary(findings: readonly LocatedFinding[], files: number): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity, severity === 'info' ? severity : undefined) : [];
  });
  const fixable = findings.filter((finding) => finding.fix).length;
  const offer = fixable > 0 ? ` --fix would mend ${fixable}.` : '';
  return `${counts.join(', ') || 'No findings'} in ${counted(files, 'file')}.${offer}`;
}
