import type * as vscode from 'vscode';
import { CheckStart, type KafkaSpec } from '../../../../server/src/protocol/sources';
import { signIn } from '../../connections/endpoint';
import { serverChoices } from '../../connections/pick-endpoint';
import { askTopics } from '../../connections/pick-target';
import { askChoice, askText } from '../../connections/questions';
import { asPlainText, type Host } from '../../feature';
import { counted } from '../../ui/figures';
import type { PickerKind } from '../kind';

export const USUAL_COUNT = 1000;

const START_NAMES: Readonly<Record<string, string>> = { latest: 'now', beginning: 'the beginning' };

export const kafka: PickerKind<KafkaSpec> = {
  entry: { label: '$(broadcast) Kafka topic…', takesAddress: true },
  viewer: {
    remote: false,
    opensAt: 'end',
    emptyAdvice:
      'Records appear here as soon as a job logs to the topic. If one is running, try "Why Are My Logs Missing?".',
  },
  choices: (host, title) => serverChoices(host, 'kafka', title, (endpoint) => topicsOn(host, endpoint)),
  withStart: async (host, spec, title) => ({ ...spec, from: spec.from ?? (await askStart(host, title)) }),
  label({ connection, topics, from }) {
    const title = topics.join(', ');
    const start =
      typeof from === 'number' ? `the last ${counted(from, 'record')}` : from && `from ${START_NAMES[from] ?? from}`;
    return { title, start, origin: `${title} on ${connection.brokers.join(', ')}`, icon: 'broadcast' };
  },
};

/** The topics that the connection names, or else those that the user picks from the cluster's. */
export async function topicsOn(host: Host, endpoint: KafkaSpec['endpoint']): Promise<KafkaSpec> {
  const { connection } = endpoint;
  if (connection.topics?.length) return { kind: 'kafka', endpoint, topics: connection.topics };
  const signedIn = await signIn(host, endpoint);
  const topics = await askTopics(signedIn.report.targets);
  return { kind: 'kafka', endpoint: { ...signedIn.endpoint, connection: { ...connection, topics } }, topics };
}

async function askStart(host: Host, title: string): Promise<string | number> {
  const starts: (vscode.QuickPickItem & { from: string | number | (() => Promise<string | number>) })[] = [
    { label: 'The last 1,000 records', from: USUAL_COUNT },
    { label: 'The last 15 minutes', from: '15m' },
    { label: 'The last hour', from: '1h' },
    { label: 'From now', description: 'Only new records', from: 'latest' },
    { label: 'From the beginning', description: 'All records that Kafka still has', from: 'beginning' },
    { label: 'A time or an age…', from: () => askTime(host, title) },
    { label: 'The last N records…', from: () => askCount(host, title) },
  ];
  const { from } = await askChoice(title, 'Where to start', starts);
  return typeof from === 'function' ? from() : from;
}

function askTime(host: Host, title: string): Promise<string> {
  const placeHolder = '2024-01-31 12:00, 09:30, or an age such as 2h';
  return askText(title, 'Start at', { placeHolder, validateInput: (typed) => startProblem(host, typed) });
}

async function askCount(host: Host, title: string): Promise<number> {
  const countOf = (typed: string): number =>
    /^\d+([,_ ]\d{3})*$/.test(typed.trim()) ? Number(typed.replace(/\D/g, '')) : 0;
  const validateInput = async (typed: string): Promise<string | undefined> =>
    countOf(typed) > 0 ? startProblem(host, countOf(typed)) : 'Write a whole number, such as 5000.';
  return countOf(await askText(title, 'How many of the last records?', { validateInput }));
}

function startProblem(host: Host, from: string | number): Promise<string | undefined> {
  return host.engine.request(CheckStart, { from }).then(
    () => undefined,
    ({ message }: Error) => asPlainText(message),
  );
}
