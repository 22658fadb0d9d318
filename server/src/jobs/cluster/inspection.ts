// What a cluster says of itself outside its logs. Times are epoch milliseconds.

export interface JobOverview {
  readonly id: string;
  readonly name: string;
  readonly state: string;
  readonly started?: number;
  readonly ended?: number;
}

export interface ReportedException {
  readonly time: number;
  readonly stack: string;
  /** Absent where the whole job failed. Such as `Sink: ledger (2/4)`. */
  readonly task?: string;
  readonly taskManager?: string;
}

export interface ReportedCheckpoint {
  readonly id: number;
  readonly status: 'pending' | 'completed' | 'failed';
  readonly time: number;
  readonly durationMs: number;
  readonly sizeBytes: number;
  readonly reason?: string;
}

export interface ReportedCheckpoints {
  readonly isPeriodic: boolean;
  readonly timeoutMs?: number;
  readonly completed: number;
  readonly failed: number;
  /** Oldest first, without savepoints. */
  readonly latest: readonly ReportedCheckpoint[];
  /** The last of those that expired, and how many subtasks of each vertex did not acknowledge it. */
  readonly expired?: { readonly id: number; readonly unacknowledged: Readonly<Record<string, number>> };
}

/** A chain of operators, which Flink runs as one task. */
export interface Vertex {
  readonly id: string;
  readonly name: string;
  readonly parallelism: number;
  readonly state: string;
  /** How many of its subtasks are running. */
  readonly running: number;
  /** `strategy` is Flink's word, such as `HASH` or `FORWARD`. */
  readonly inputs: readonly { readonly id: string; readonly strategy?: string }[];
}

export interface InspectedJob extends JobOverview {
  /** By the cluster's clock, as are its other times. */
  readonly now: number;
  readonly isBatch: boolean;
  /** When it last entered each state, oldest first. */
  readonly states: readonly { readonly time: number; readonly state: string }[];
  readonly restarts: number;
  /** Oldest first. Each has the exception that started it, and then those that came with it. */
  readonly failovers: readonly (readonly ReportedException[])[];
  readonly checkpoints: ReportedCheckpoints;
  /** Sources first. */
  readonly vertices: readonly Vertex[];
  /** Those that run its tasks. */
  readonly taskManagers: readonly string[];
  /** When the last of its tasks began to run. */
  readonly deployed?: number;
}

/** Flink averages shares and rates over the last minute. A metric that it does not have is left out. */
export interface SubtaskReading {
  /** Shares of the time, from 0 to 1. */
  readonly busy?: number;
  readonly backPressured?: number;
  /** What it receives or, as a source, reads. */
  readonly recordsPerSecond?: number;
  /** `-Infinity` before the first watermark, and `Infinity` after the end of the input. */
  readonly inputWatermark?: number;
  readonly outputWatermark?: number;
  /** How long it had run when these were taken. Flink has it from 1.16. */
  readonly ageMs?: number;
  /** Both count from its start. Only windows and pattern matching drop late records. */
  readonly receivedRecords?: number;
  readonly lateRecords?: number;
  /** A source's lag. */
  readonly pendingRecords?: number;
}

export interface JvmReading {
  readonly heapUsed?: number;
  readonly heapMax?: number;
  /** Since the start of the JVM, and only of the collectors that pause it. */
  readonly gcMs?: number;
  /** Over the last minute, from 0 to 1. Flink has it from 1.19. */
  readonly gcShare?: number;
}

/** The metrics at one moment. */
export interface Reading {
  readonly time: number;
  /** By job id and then by vertex id. */
  readonly subtasks: Readonly<Record<string, Readonly<Record<string, readonly SubtaskReading[]>>>>;
  readonly taskManagers: Readonly<Record<string, JvmReading>>;
}

/** A failure that only the platform knows of, such as a container that was killed or never started. */
export interface Incident {
  readonly time?: number;
  /** In the platform's own words, since the known failures are matched against it. It may hold a stack trace. */
  readonly message: string;
  /** Who says so, such as `Kubernetes`. */
  readonly reporter: string;
  /** As the records of its log name it. */
  readonly container?: string;
  /** The `job` of those records. */
  readonly label?: string;
  /** Flink's id of the TaskManager that it ended. It then explains the restart that followed. */
  readonly taskManager?: string;
  /** Tells it from others where its wording changes between inspections. */
  readonly id?: string;
  /** It began at `time` and still lasts, as for a pod that cannot start. */
  readonly isOngoing?: boolean;
}

export interface Inspection {
  /** What was asked, to follow "Asked ", such as `Flink's REST API at http://flink:8081`. */
  readonly asked: readonly string[];
  readonly time: number;
  /** The id that an application's name stood for. */
  readonly application?: string;
  readonly flinkVersion?: string;
  readonly options?: Readonly<Record<string, string>>;
  readonly jobs?: readonly InspectedJob[];
  /** Oldest first. There is a second one only where the first left a doubt. */
  readonly readings?: readonly Reading[];
  readonly incidents?: readonly Incident[];
  /** The containers of JobManagers that no longer run. One that was killed has logged no last state of its jobs. */
  readonly endedJobManagers?: readonly string[];
}
