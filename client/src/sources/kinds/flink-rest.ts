import type { SpecOf } from '../../../../server/src/protocol/sources';
import { clusterChoices } from '../../connections/ask-cluster';
import type { PickerKind } from '../kind';

export const flinkRest: PickerKind<SpecOf<'flink-rest'>> = {
  entry: {
    label: "$(globe) Flink's web UI…",
    description: 'A cluster or a History Server, from its address',
    takesAddress: true,
  },
  viewer: {
    remote: false,
    opensAt: 'end',
    emptyAdvice: 'This cluster serves no log lines. "Why Did My Job Fail?" still has its jobs and their exceptions.',
  },
  cluster: { named: (connection) => ({ kind: 'flink-rest', connection }) },
  choices: (host, title) =>
    clusterChoices(host, 'flink-rest', title, (endpoint, job) => ({ kind: 'flink-rest', endpoint, job })),
  label: ({ connection: { url } }) => ({ title: url.replace(/^https?:\/\//, ''), origin: url, icon: 'globe' }),
};
