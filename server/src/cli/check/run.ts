import { text as readAll } from 'node:stream/consumers';
import { fixFiles, openPaths, type Selection } from '../../app/check/check-paths';
import { coverageOf } from '../../app/check/coverage';
import { skippedLines } from '../../app/check/coverage-wording';
import { releaseOf } from '../../app/check/in-effect/options';
import { UpgradedWorkspace } from '../../app/check/upgrade';
import { causeOf } from '../../connectors/files/system-errors';
import { counted } from '../../core/counted';
import { UsageError } from '../../core/errors';
import { isAtLeast, type Severity } from '../../core/finding';
import type { Target } from '../../core/target';
import type { FlinkRestFlags } from '../../sources/kinds/flink-rest';
import { print, say } from '../terminal';
import { excerpts } from './excerpts';
import { describeInEffect, findingsInEffect, readOptionsInEffect } from './in-effect';
import { locatedFindings, shownPath } from './located';
import { githubAnnotations, json, sarif } from './reports';
import { summary } from './summary';

const FORMATS = { text: excerpts, json, sarif, github: githubAnnotations };

export interface CheckOptions extends Target, FlinkRestFlags {
  readonly fix?: boolean;
  readonly upgradeTo?: string;
  readonly failOn: Severity;
  readonly stdinName?: string;
  readonly format: keyof typeof FORMATS;
}

export async function runCheck(paths: readonly string[], options: CheckOptions): Promise<void> {
  const { flink, logstash, profile, upgradeTo } = options;
  const readsInput = paths.includes('-');
  if (readsInput && options.fix) throw new UsageError('--fix rewrites files, so it cannot take standard input.');
  const input = readsInput
    ? { path: options.stdinName ?? '-', text: await readAll(process.stdin.setEncoding('utf8')) }
    : undefined;
  const { clusters, rest } = await readOptionsInEffect(paths, options, input?.text);
  if (clusters.length + rest.length === 0)
    throw new UsageError('Name a file or folder, or a cluster with --flink-rest.');
  if (upgradeTo && clusters.length > 0)
    throw new UsageError('--upgrade-to compares files, so it cannot take a cluster or a log.');
  const selection = openPaths(
    rest.filter((path) => path !== '-'),
    { flink: flink ?? releaseOf(clusters[0]?.flinkVersion), logstash, profile },
    { unsaved: rest.includes('-') ? input : undefined, upgradeTo },
  );
  const { workspace, named } = selection;

  const areFixesWritten = !options.fix || fixAndTell(selection);
  const findings = [
    ...named.flatMap((file) => locatedFindings(workspace, file)),
    ...clusters.flatMap((cluster) => findingsInEffect(cluster, { flink, profile }, selection)),
  ];
  const fails = findings.some(({ severity }) => isAtLeast(severity, options.failOn));
  if (fails || !areFixesWritten || workspace.unreadable.size > 0) process.exitCode = 1;
  await print(FORMATS[options.format](findings));

  const coverage = coverageOf(selection);
  for (const [file, error] of workspace.unreadable) say(`${shownPath(file)} could not be read: ${causeOf(error)}.`);
  for (const line of skippedLines(coverage, shownPath)) say(line);
  if (named.length === 0 && rest.length > 0) {
    say(`No Log4j, Flink or Logstash file, submit script or alert rule was recognised in ${rest.join(', ')}.`);
  }
  if (workspace instanceof UpgradedWorkspace && named.length > 0)
    say(`Only what changes with Flink ${upgradeTo} is listed. ${workspace.gapsIn(named)}`);
  if (named.length + clusters.length > 0) {
    say(summary(findings, selection, coverage, !options.fix, clusters.map(describeInEffect)));
  }
}

/** Whether every fix was written. */
function fixAndTell(selection: Selection): boolean {
  const { counts, failures } = fixFiles(selection, shownPath);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (total > 0) say(`Made ${counted(total, 'fix', 'fixes')} in ${[...counts.keys()].map(shownPath).join(', ')}.`);
  for (const failure of failures) say(failure);
  return failures.length === 0;
}
