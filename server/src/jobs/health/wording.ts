import { amount, percent } from './check';
import type { GraphMark, GraphVertex, JobHealth } from './report';

export const MARK_WORDS: Readonly<Record<GraphMark, string>> = {
  bottleneck: 'bottleneck',
  'back-pressured': 'back-pressured',
  skewed: 'data skew',
  'idle-input': 'idle input',
  'stalled-watermark': 'stalled watermark',
  'future-watermark': 'future watermark',
  'late-records': 'drops late records',
  lagging: 'growing lag',
};

export interface GraphRow {
  readonly number: number;
  readonly name: string;
  readonly inputs: string;
  readonly parallelism: string;
  readonly busy: string;
  readonly backPressured: string;
  readonly rate: string;
  readonly marks: string;
}

export const GRAPH_HEADINGS: Readonly<Record<keyof GraphRow, string>> = {
  number: '#',
  name: 'Task',
  inputs: 'Input',
  parallelism: 'Subtasks',
  busy: 'Busy',
  backPressured: 'Back-pressured',
  rate: 'Records/s',
  marks: 'Finding',
};

/** A job's graph as a table, in which each task names its inputs by their rows. */
export function graphRows(graph: readonly GraphVertex[]): GraphRow[] {
  const shown = (value: number | undefined, write: (value: number) => string): string =>
    value === undefined ? '' : write(value);
  const numbers = new Map(graph.map(({ id }, at) => [id, at + 1]));
  return graph.map(({ id, name, inputs, parallelism, busy, backPressured, recordsPerSecond, marks }) => ({
    number: numbers.get(id)!,
    name: name.replace(/\s+/g, ' '),
    inputs: inputs.map((input) => `${numbers.get(input.id)} ${input.strategy?.toLowerCase() ?? ''}`.trim()).join(', '),
    parallelism: String(parallelism),
    busy: shown(busy, percent),
    backPressured: shown(backPressured, percent),
    rate: shown(recordsPerSecond, amount),
    marks: marks.map((mark) => MARK_WORDS[mark]).join(', '),
  }));
}

/** What a job's all-clear covers. */
export function healthCoverage({ findings, checked, unchecked }: JobHealth): string | undefined {
  const clear =
    findings.length === 0 && checked.length > 0 && `The current metrics show no problem with: ${checked.join(', ')}.`;
  return (
    [clear, unchecked.length > 0 && `Not checked: ${unchecked.join('; ')}.`].filter(Boolean).join(' ') || undefined
  );
}
