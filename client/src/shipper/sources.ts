import path from 'node:path';
import * as vscode from 'vscode';
import type { FileInput, KafkaInput } from '../../../server/src/protocol/shipper';
import { pickEndpoint } from '../connections/pick-endpoint';
import { pickTopics } from '../connections/pick-target';
import { requireTrust, type Host } from '../feature';

export interface Source {
  readonly label: string;
  readonly input: FileInput | KafkaInput;
  /** The index to suggest for it. */
  readonly index: string;
}

const LOG_INDEX = 'flink-log_%{+YYYY-MM-dd}';

export const SAMPLE_METRICS = {
  label: 'Sample metrics',
  input: { kind: 'sample', sample: 'metrics' },
  index: 'flink-metrics_%{+YYYY-MM-dd}',
} as const satisfies Source;

const SAMPLE_LOGS: Source = { label: 'Sample logs', input: { kind: 'sample', sample: 'logs' }, index: LOG_INDEX };

export async function pickSource(host: Host): Promise<Source | undefined> {
  const choices = [
    { label: '$(radio-tower) Kafka topic…', pick: () => pickKafka(host) },
    { label: '$(file) Files…', description: 'logs, metrics or dead letters', pick: () => pickPaths(false) },
    { label: '$(folder) Folder…', description: "such as a job's container logs", pick: () => pickPaths(true) },
    { label: `$(graph-line) ${SAMPLE_METRICS.label}`, pick: () => SAMPLE_METRICS },
    { label: `$(output) ${SAMPLE_LOGS.label}`, pick: () => SAMPLE_LOGS },
  ];
  return (await vscode.window.showQuickPick(choices, { title: 'Ship from', ignoreFocusOut: true }))?.pick();
}

async function pickPaths(folders: boolean): Promise<Source | undefined> {
  const uris = await vscode.window.showOpenDialog({
    canSelectFiles: !folders,
    canSelectFolders: folders,
    canSelectMany: true,
    openLabel: 'Ship from here',
  });
  if (!uris?.length) return undefined;
  const paths = uris.map(({ fsPath }) => fsPath);
  const label = paths.length === 1 ? path.basename(paths[0]!) : `${paths.length} ${folders ? 'folders' : 'files'}`;
  return { label, input: { kind: 'files', paths }, index: LOG_INDEX };
}

async function pickKafka(host: Host): Promise<Source | undefined> {
  requireTrust();
  const picked = await pickEndpoint(host, 'kafka');
  const topics = picked && (await pickTopics(host, picked));
  if (!picked || !topics?.length) return undefined;
  const group = await vscode.window.showInputBox({
    title: 'Consumer group',
    ignoreFocusOut: true,
    prompt: "It keeps the positions, and instances that share it share the topic. Never use Logstash's.",
    value: `${picked.connection.groupPrefix ?? 'flinkscope-'}ship-${topics[0]}`,
    validateInput: (text) => (text.trim() === '' ? 'Give the group a name.' : undefined),
  });
  if (group === undefined) return undefined;
  const endpoint = { connection: { ...picked.connection, topics: [...topics] }, secrets: picked.secrets };
  return {
    label: `${topics.join(', ')} at ${picked.connection.brokers[0]}`,
    input: { kind: 'kafka', endpoint, group: group.trim() },
    index: LOG_INDEX,
  };
}
