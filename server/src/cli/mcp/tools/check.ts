import { z } from 'zod';
import { openPaths } from '../../../app/check/check-paths';
import { coverageOf } from '../../../app/check/coverage';
import { skippedLines } from '../../../app/check/coverage-wording';
import { causeOf } from '../../../connectors/files/system-errors';
import { SEVERITIES } from '../../../core/finding';
import { locatedFindings, shownPath } from '../../check/located';
import { summary } from '../../check/summary';
import { isInScope, pathsInput, pathsInScope } from '../scope';
import { defineTool, versionInput } from '../tool';

export const checkTool = defineTool({
  name: 'check',
  title: 'Check Flink configuration',
  description: 'Finds what Flink, Log4j or Logstash would refuse or ignore in configuration files. It changes no file.',
  input: z.strictObject({
    paths: pathsInput.default(['.']).describe('Files or folders below the working folder.'),
    flink: versionInput.describe('The Flink release, such as 1.20. Without it, that of the project.'),
    logstash: versionInput.describe('The Logstash release.'),
  }),
  run({ paths, ...target }) {
    const selection = openPaths(pathsInScope(paths), target, { mayRead: isInScope });
    const { workspace, named } = selection;
    const found = named.flatMap((file) => locatedFindings(workspace, file));
    const coverage = coverageOf(selection);
    const unreadable = [...workspace.unreadable].map(([file, error]) => `${shownPath(file)}: ${causeOf(error)}.`);
    const findings = found
      .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
      .map(({ file, line, column, severity, code, message, fix }) => ({
        file,
        line,
        column,
        severity,
        code,
        message,
        fix,
      }));
    return {
      summary:
        named.length > 0 ? summary(found, selection, coverage, false) : 'No file was recognised, so none was checked.',
      data: { notChecked: [...unreadable, ...skippedLines(coverage, shownPath)], findings },
    };
  },
});
