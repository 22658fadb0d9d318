import { UsageError } from '../core/errors';
import type { RecordBatches, SourceKind, SourceReadOptions } from './kind';
import { elasticsearch, type ElasticsearchFlags, type ElasticsearchSpec } from './kinds/elasticsearch';
import { files, type FilesFlags, type FilesSpec } from './kinds/files';
import { flinkRest, type FlinkRestFlags, type FlinkRestSpec } from './kinds/flink-rest';
import { kafka, type KafkaFlags, type KafkaSpec } from './kinds/kafka';
import { kubernetes, type KubernetesFlags, type KubernetesSpec } from './kinds/kubernetes';
import { yarn, type YarnFlags, type YarnSpec } from './kinds/yarn';
import type { RecordSelection } from './selection';

/** Where records come from. It is plain JSON, whose only secrets are those in `endpoint.secrets`. */
export type SourceSpec = FilesSpec | KafkaSpec | ElasticsearchSpec | FlinkRestSpec | KubernetesSpec | YarnSpec;
export type SourceFlags = FilesFlags & KafkaFlags & ElasticsearchFlags & FlinkRestFlags & KubernetesFlags & YarnFlags;
export type AnySourceKind = SourceKind<SourceSpec, SourceFlags>;

export const SOURCE_KINDS: readonly AnySourceKind[] = [files, kafka, elasticsearch, flinkRest, kubernetes, yarn];

export const kindOf = (spec: SourceSpec): AnySourceKind => SOURCE_KINDS.find(({ kind }) => kind === spec.kind)!;

/** The one source that a command line names. */
export async function sourceFromFlags(flags: SourceFlags, kinds = SOURCE_KINDS): Promise<SourceSpec> {
  const specs = await Promise.all(kinds.map(async (kind) => kind.fromFlags(flags)));
  const [spec, another] = specs.filter((named) => named !== undefined);
  if (spec && !another) return spec;
  throw new UsageError(`Give one source: ${kinds.map(({ usage }) => usage).join(', ')}, or --connection.`);
}

/** The selected records in batches, oldest first, each with its job. Nothing is read while the caller does not pull. */
export function readSource(spec: SourceSpec, selection: RecordSelection, options: SourceReadOptions): RecordBatches {
  const readLogged = loggedReader(spec);
  const read: Reader = kindOf(spec).searchesOnServer
    ? readLogged
    : async function* (chosen, reading) {
        const { withJobNames } = await import('./with-job-names');
        yield* withJobNames(
          chosen.query,
          (query, contextLines) => readLogged({ ...chosen, query, contextLines }, reading),
          { onLogged: reading.onLogged, fieldWatch: chosen.fieldWatch },
        );
      };
  if (selection.queryTexts.length === 0) return read(selection, options);
  return (async function* () {
    yield* (await import('./field-advice')).withFieldAdvice(read, selection, options);
  })();
}

type Reader = (selection: RecordSelection, options: SourceReadOptions) => RecordBatches;

/** Reads the records as they were logged: one has a job only where its fields or its place name it. */
export function loggedReader(spec: SourceSpec): Reader {
  const kind = kindOf(spec);
  return async function* (selection, options) {
    if (selection.from === 'latest' && !options.follow && !kind.acceptsLatestWithoutFollow)
      throw new UsageError('--from latest shows only new records. Add --follow to wait for them.');
    const read = (reading: SourceReadOptions): RecordBatches => kind.read(spec, selection, reading);
    if (!kind.inspect || !options.onInspection) yield* read(options);
    else yield* (await import('./with-inspections')).withInspections(read, kind.inspect.bind(kind, spec), options);
  };
}
