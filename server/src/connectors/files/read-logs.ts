import { mergeByTime } from '../../logs/merge';
import type { LogRecord } from '../../logs/record';
import { CHUNK_BYTES, timeOrderedParts, type ByteOptions } from './log-bytes';
import { LogDecoder, type DecodeOptions } from './log-decoder';
import type { LogFile } from './log-listing';

export interface FileReadOptions extends DecodeOptions {
  /** Ends the reading without an error. */
  readonly signal?: AbortSignal;
  readonly onRead?: (bytes: number) => void;
}

/** A stretch of a file that is in time order. */
export interface FilePart extends Pick<ByteOptions, 'start' | 'end'> {
  readonly file: LogFile;
}

const MERGE_BYTES = 8 * 1024 * 1024;

/** Each source of a merge holds a chunk, so many sources get small ones. */
export const chunkBytesFor = (sources: number): number =>
  Math.max(4096, Math.min(CHUNK_BYTES, Math.floor(MERGE_BYTES / sources)));

/** The records of `files`, merged by time. */
export async function* readLogFiles(
  files: readonly LogFile[],
  options: FileReadOptions,
): AsyncGenerator<readonly LogRecord[]> {
  const parts = (await partsOf(files, options.signal)).flat();
  yield* mergeByTime(parts.map((part) => readPart(part, options, chunkBytesFor(parts.length))));
}

/** The parts of each file. */
export async function partsOf(files: readonly LogFile[], signal: AbortSignal | undefined): Promise<FilePart[][]> {
  const parts: FilePart[][] = [];
  for (const file of files) {
    // A file that cannot be opened is reported when it is read.
    const stretches = await timeOrderedParts(file, signal).catch(() => [{}]);
    parts.push(stretches.map((stretch) => ({ ...stretch, file })));
  }
  return parts;
}

export async function* readPart(
  { file, start, end }: FilePart,
  options: FileReadOptions,
  chunkBytes: number,
): AsyncGenerator<LogRecord[]> {
  const { signal, onRead } = options;
  const decoder = new LogDecoder(file, options);
  yield* decoder.fileRecords({ start, end, chunkBytes, signal, onRead });
  if (!signal?.aborted) yield decoder.end();
}
