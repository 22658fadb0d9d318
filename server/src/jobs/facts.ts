export type FlinkProcess = 'JobManager' | 'TaskManager' | 'client';

/** What the log says about the cluster and the job around one failure. A paste says almost none of it. */
export interface Facts {
  /** Such as `1.20.1`. */
  readonly flinkVersion?: string;
  /** The major version, such as 17. */
  readonly javaVersion?: number;
  readonly deployment?: 'yarn' | 'kubernetes' | 'standalone';
  /** Where the failure was thrown, which is not always where it was logged. */
  readonly process?: FlinkProcess;
  /** The options printed at start-up, with the memory sizes that Flink derived. */
  readonly options: ReadonlyMap<string, string>;
  /** The maximum heap of `process`. */
  readonly heapMiB?: number;
  /** The file names of the jars on the class path that was printed at start-up. */
  readonly jars?: readonly string[];
  readonly task?: string;
  readonly slots?: { readonly needed?: number; readonly total?: number; readonly usedByOtherJobs?: number };
  readonly checkpoints?: {
    readonly completed: number;
    readonly failed: number;
    /** How long the last expired checkpoint was given. */
    readonly timeoutMs?: number;
    readonly lastDurationMs?: number;
    readonly lastSizeBytes?: number;
  };
  /** The TaskManager whose loss is the failure. */
  readonly lostTaskManager?: {
    readonly id: string;
    /**
     * `stops`: its log ends without a shutdown message. `continues`: it went on logging. `signal`: it was told to stop.
     * `exits`: it shut down with no signal. `unread`: no log of it was given.
     */
    readonly log: 'stops' | 'continues' | 'signal' | 'exits' | 'unread';
    /** Such as `SIGTERM`. */
    readonly signal?: string;
  };
}
