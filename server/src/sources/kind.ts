import type { Inspection } from '../jobs/cluster/inspection';
import type { LogRecord } from '../logs/record';
import type { Zone } from '../logs/time/zone';
import type { RecordSelection } from './selection';

/** A command-line option: its flag with its value's name, and its help text. */
export type SourceOption = readonly [flag: string, help: string, repeatable?: 'repeatable'];

export interface SourceOptions {
  readonly options: readonly SourceOption[];
  /** A sentence for `--help` that names the environment variables with its secrets. */
  readonly secrets?: string;
}

export interface SourceState {
  /** `live`: what the source held at the start has been given. */
  readonly state: 'loading' | 'live' | 'reconnecting';
  /** Given once, with the change of state that it explains. */
  readonly message?: string;
  /** From 0 to 1, while loading. */
  readonly progress?: number;
  /** Live, but records are known to wait, as a large file is fetched less often. */
  readonly isBehind?: boolean;
}

export interface SourceReadOptions {
  /** Goes on with new records until `signal` aborts. Otherwise reading stops at the present end. */
  readonly follow?: boolean;
  /** Ends the reading without an error. */
  readonly signal?: AbortSignal;
  /** Of a start time in the spec, where that is not the zone of the records. */
  readonly typedZone?: Zone;
  readonly onState?: (state: SourceState) => void;
  /** What the user must know about the records. `incomplete` means that some are missing. */
  readonly onNotice?: (message: string, incomplete: boolean) => void;
  /** Told of each line of a file that could not be parsed, and that the query therefore left out. */
  readonly onHiddenRaw?: () => void;
  /** Told how many records of a text were left out without being read. */
  readonly onSkipped?: (records: number) => void;
  /** Told of the records as they were logged, before Flink's own lines give them their job. */
  readonly onLogged?: (records: readonly LogRecord[]) => void;
  /** Asks for what a cluster reports outside its logs. It comes after the records up to then, and again while following. */
  readonly onInspection?: (inspection: Inspection) => void;
  /** The name or id of the only job that an inspection must cover. */
  readonly job?: string;
  /** Whether to leave a file out. */
  readonly skipFile?: (path: string) => boolean;
}

export interface InspectOptions extends Pick<SourceReadOptions, 'follow' | 'signal' | 'job' | 'onState' | 'onNotice'> {
  /** The last one, while following. */
  readonly previous?: Inspection;
}

export type RecordBatches = AsyncIterable<readonly LogRecord[]>;

/** Every command loads every kind to declare its options, so a kind imports its connector only when it reads. */
export interface SourceKind<Spec extends { kind: string }, Flags> extends SourceOptions {
  readonly kind: Spec['kind'];
  /** The heading of its options in `--help`. */
  readonly title: string;
  /** How to name it on the command line, for a usage error. */
  readonly usage: string;
  /** Reading it again is cheap, so the viewer does that to search what has left its buffer. */
  readonly rereadable?: boolean;
  /** Its server runs the query, and so knows a record's job only from the record's own fields. */
  readonly searchesOnServer?: boolean;
  /** `--from latest` without `--follow` gives no records, where other kinds give a usage error. */
  readonly acceptsLatestWithoutFollow?: boolean;
  /** Undefined where the flags do not name this kind. */
  fromFlags(flags: Flags): Spec | undefined | Promise<Spec | undefined>;
  /** The selected records, oldest first. A batch may be empty. */
  read(spec: Spec, selection: RecordSelection, options: SourceReadOptions): RecordBatches;
  /** The last records, at once, where `read` would take long to reach them. Otherwise none. */
  readEnd?(spec: Spec, selection: RecordSelection, options: SourceReadOptions): Promise<readonly LogRecord[]>;
  /** What the cluster reports outside its logs, for `why`. */
  inspect?(spec: Spec, options: InspectOptions): Promise<Inspection>;
}
