import type { Vertex } from '../cluster/inspection';

export type HealthCode =
  | 'back-pressure'
  | 'data-skew'
  | 'checkpoints-near-timeout'
  | 'checkpoints-off'
  | 'stalled-watermark'
  | 'future-watermark'
  | 'late-records'
  | 'growing-lag'
  | 'heap-full'
  | 'gc-pressure';

/** Something wrong with a job that runs. */
export interface HealthFinding {
  readonly code: HealthCode;
  readonly title: string;
  /** The figures, in a sentence. */
  readonly measured: string;
  /** The same figures. Shares go from 0 to 1. */
  readonly figures: Readonly<Record<string, number | undefined>>;
  readonly explanation: string;
  readonly remedy: string;
  /** The id of the vertex that is to blame. */
  readonly vertex?: string;
  /** Counted from 1, as in the logs. */
  readonly subtasks?: readonly number[];
  /** The ids of the vertices that suffer from it. */
  readonly affected?: readonly string[];
  readonly taskManager?: string;
}

export interface JobHealth {
  readonly findings: readonly HealthFinding[];
  /** What was looked at, and what could not be. */
  readonly checked: readonly string[];
  readonly unchecked: readonly string[];
}

export type GraphMark =
  | 'bottleneck'
  | 'back-pressured'
  | 'skewed'
  | 'idle-input'
  | 'stalled-watermark'
  | 'future-watermark'
  | 'late-records'
  | 'lagging';

export interface GraphVertex extends Vertex {
  /** Of the subtask that has the most, from 0 to 1. */
  readonly busy?: number;
  readonly backPressured?: number;
  /** What it receives or, as a source, reads. */
  readonly recordsPerSecond?: number;
  readonly pendingRecords?: number;
  readonly marks: readonly GraphMark[];
}
