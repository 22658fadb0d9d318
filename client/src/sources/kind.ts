import type { SourceSpec } from '../../../server/src/protocol/sources';
import type { Openable } from '../connections/questions';
import type { Host } from '../feature';
import type { SourceChoice } from './choice';

export interface SourceLabel {
  readonly title: string;
  /** Where it reads from. */
  readonly origin: string;
  readonly icon: string;
  /** Where reading starts, for a source that has a choice. */
  readonly start?: string;
}

export type EndpointOf<Spec> = Spec extends { endpoint: infer Endpoint extends { connection: unknown } }
  ? Endpoint
  : never;

/** How the user picks one kind of source, and how it is shown. */
export interface PickerKind<Spec extends SourceSpec> {
  /** Its entry among the other kinds. Without one, its choices stand there. */
  readonly entry?: Omit<Openable<Spec>, 'open'>;
  /** Absent where the source has no log records. */
  readonly viewer?: {
    /** A server runs the searches. */
    readonly remote: boolean;
    readonly opensAt: 'start' | 'end';
    /** What to do when it has no records at all. */
    readonly emptyAdvice: string;
  };
  /** For a running cluster, which stands in the tree and is watched. */
  readonly cluster?: {
    /** The cluster of a connection, where that names a single one. */
    named(connection: EndpointOf<Spec>['connection']): SourceChoice<Spec> | undefined;
    /** For a connection that does not. */
    askWhich?(this: void, host: Host, endpoint: EndpointOf<Spec>, title: string): Promise<Spec>;
  };
  choices(host: Host, title: string): readonly Openable<Spec>[] | Promise<readonly Openable<Spec>[]>;
  /** Asks where to start reading, unless the spec says so. */
  withStart?(host: Host, spec: Spec, title: string): Promise<Spec>;
  label(choice: SourceChoice<Spec>): SourceLabel;
}
