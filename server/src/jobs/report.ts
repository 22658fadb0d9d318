import type { Checkpoint } from './checkpoints';
import type { FlinkProcess } from './facts';
import type { GraphVertex, JobHealth } from './health/report';

// Times are epoch milliseconds. Logged text has its secrets masked.

/** A log line that a claim rests on. Its time and container find it again. */
export interface Evidence {
  readonly time?: number;
  readonly container?: string;
  readonly level?: string;
  readonly logger?: string;
  readonly message: string;
}

/**
 * `failed`: it ended the job. `looping`: the job keeps restarting because of it. `restarted`: the job restarted, and
 * the log ends too soon to tell more. `recovered`: the job has worked since. `earlier`: another failure came after it.
 */
export type Outcome = 'failed' | 'looping' | 'restarted' | 'recovered' | 'earlier';

export interface Failure {
  /** Absent for an unknown failure, as are `explanation` and `remedy`. */
  readonly code?: string;
  readonly title: string;
  readonly cause: string;
  readonly explanation?: string;
  readonly remedy?: string;
  /** Flink's options that the remedy names, with a value where one is safe to set. */
  readonly options?: readonly { readonly key: string; readonly value?: string }[];
  /** A team's runbook. */
  readonly link?: string;
  readonly frame?: string;
  readonly task?: string;
  readonly container?: string;
  readonly taskManager?: string;
  /** The failovers that it caused or, where it caused none, how often it was logged. */
  readonly count: number;
  readonly first?: number;
  readonly last?: number;
  readonly outcome?: Outcome;
  /** Each run of failovers that it caused. */
  readonly spells?: readonly { readonly count: number; readonly first?: number; readonly last?: number }[];
  readonly evidence: readonly Evidence[];
  /** What followed from it, and so needs no fix of its own. */
  readonly consequences: readonly (Evidence & { readonly title: string })[];
  readonly stack?: string;
}

export interface JobReport {
  /** Absent, with `id`, for what happened outside any job. */
  readonly name?: string;
  readonly id?: string;
  /** The job or application that its records name by a field or a folder, where that differs. */
  readonly label?: string;
  readonly state?: string;
  /** How the job stands, in a sentence. */
  readonly summary: string;
  readonly restarts: number;
  readonly checkpoints: {
    readonly completed: number;
    readonly failed: number;
    readonly latest: readonly Readonly<Checkpoint>[];
  };
  readonly failures: readonly Failure[];
  /** Exceptions and errors that failed nothing. */
  readonly warnings: readonly Failure[];
  readonly states: readonly { readonly time?: number; readonly state: string }[];
  readonly restores: readonly { readonly time?: number; readonly from: string }[];
  /** Of a running job whose cluster was asked. */
  readonly health?: JobHealth;
  /** Sources first. Only a cluster knows it. */
  readonly graph?: readonly GraphVertex[];
}

export interface TaskManagerReport {
  readonly id: string;
  readonly container?: string;
  readonly joined?: number;
  readonly left?: number;
  readonly lost?: boolean;
  readonly reason?: string;
  /** When the log of a lost TaskManager ends without a shutdown message. */
  readonly logStops?: number;
}

export interface ProcessReport {
  readonly container?: string;
  readonly role?: FlinkProcess;
  readonly flinkVersion?: string;
  readonly javaVersion?: number;
  readonly heapMiB?: number;
  readonly options: Readonly<Record<string, string>>;
}

/** The answer to "why did my job fail?". Jobs and their failures come most urgent first. */
export interface Report {
  readonly result: 'failure' | 'no-failure' | 'not-understood';
  readonly jobs: readonly JobReport[];
  readonly taskManagers: readonly TaskManagerReport[];
  /** Those whose start-up lines were read. */
  readonly processes: readonly ProcessReport[];
  readonly records: number;
  readonly unparsed: number;
  readonly first?: number;
  readonly last?: number;
  /** Who was asked, apart from the logs. */
  readonly asked?: readonly string[];
  /** What the answer does not cover. */
  readonly notes: readonly string[];
}
