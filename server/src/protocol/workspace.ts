// Between the extension and the language server.
import { NotificationType, RequestType } from 'vscode-jsonrpc';
import type { WorkspaceServers } from '../app/check/servers';
import type { Plan } from '../app/setup/changes';
import type { Severity } from '../core/finding';
import type { Target } from '../core/target';

export type { WorkspaceServers } from '../app/check/servers';

export const FLINK_RELEASES = [
  '2.3',
  '2.2',
  '2.1',
  '2.0',
  '1.20',
  '1.19',
  '1.18',
  '1.17',
  '1.16',
  '1.15',
  '1.14',
  '1.13',
];

export interface InitializationOptions {
  /** The client is our extension, and has the commands that lenses and some fixes run. */
  readonly hasCommands?: boolean;
  /** For other editors, which have no flags: overrides `flinkscope.yaml`. */
  readonly target?: Target;
}

export interface FileStatus {
  readonly uri: string;
  /** Absent for another program's file. */
  readonly language?: string;
  readonly target?: Target;
  /** The path of the file that the Flink version comes from. */
  readonly versionSource?: string;
}

export const FileStatusChanged = new NotificationType<FileStatus>('flinkscope/fileStatus');

/** Writes into the `flinkscope.yaml` that governs `uri`. No version removes the setting. */
export const SaveTarget = new RequestType<{ uri: string; system: 'flink' | 'logstash'; version?: string }, void, void>(
  'flinkscope/saveTarget',
);

/** Writes a file whole or not at all, which VS Code's own API does not promise. */
export const WriteWholeFile = new RequestType<{ uri: string; text: string }, void, void>('flinkscope/writeWholeFile');

export const FindServers = new RequestType<Record<string, never>, WorkspaceServers, void>('flinkscope/servers');

/** Says which files of the workspace are checked, and what is not. */
export const DescribeCoverage = new RequestType<Record<string, never>, string, void>('flinkscope/coverage');

type Position = Readonly<Record<'line' | 'character', number>>;

export interface Upgrade {
  readonly fileCount: number;
  readonly changes: readonly {
    uri: string;
    range: Record<'start' | 'end', Position>;
    severity: Severity;
    code: string;
    message: string;
  }[];
  /** What was not compared. */
  readonly gaps: string;
  readonly fixes: Plan;
}

export const CheckUpgrade = new RequestType<{ release: string }, Upgrade, void>('flinkscope/checkUpgrade');
