import { textDecoder } from '../../connectors/files/log-text';
import {
  tailTopics,
  type MessageBatch,
  type TailedPartition,
  type TailStart,
  type TailStatus,
  type TopicTailOptions,
} from '../../connectors/kafka/tail';
import type { ReadOptions } from '../../logs/formats/document';
import { messageReader } from '../../logs/formats/message';
import { compileQuery } from '../../logs/query/compile';
import type { FieldWatch } from '../../logs/query/known-fields';
import { prefilterOf } from '../../logs/query/prefilter';
import { EVERYTHING, type Query } from '../../logs/query/syntax';
import type { LogRecord } from '../../logs/record';
import type { Endpoint, KafkaConnection } from '../../project/connections';
import { TimeMerge } from './merge';
import { messageFilterOf } from './message-filter';

export type { TailStart, TailStatus };

export interface TailOptions extends ReadOptions, Omit<TopicTailOptions, 'isPaused'> {
  /** Applies after `start`, in which `last` counts the messages of all partitions together. */
  readonly query?: Query;
  readonly fieldWatch?: FieldWatch;
  readonly encoding?: string;
  /** Called each round with the number of messages read so far, and how many more Kafka holds. */
  readonly onProgress?: (progress: { read: number; lag: number }) => void;
}

interface TimedRecord {
  /** Its place in the merge. */
  time: number;
  /** Absent where the query rejects it. */
  readonly record: LogRecord | undefined;
  readonly wasThereAtStart: boolean;
}

/** The records of Kafka topics, merged by their own time. Nothing more is fetched while the caller does not pull. */
export async function* tailRecords(
  endpoint: Endpoint<KafkaConnection>,
  options: TailOptions,
): AsyncGenerator<LogRecord[], void> {
  const { start, exitAtEnd, onProgress } = options;
  const last = typeof start === 'object' && 'last' in start ? start.last : undefined;
  const backlog = last === undefined ? undefined : new Backlog(last);
  const readBatch = batchReader(options);
  const merge = new TimeMerge<TailedPartition, TimedRecord>();
  const isPaused = (partition: TailedPartition): boolean => merge.isCrowded(partition);
  // A live tail goes on without a partition whose broker is down.
  const isUnfinished = ({ state }: TailedPartition): boolean =>
    state === 'behind' || (state === 'unavailable' && exitAtEnd === true);
  let read = 0;

  for await (const { batches, partitions } of tailTopics(endpoint, { ...options, isPaused })) {
    for (const batch of batches) {
      const { entries, reached } = readBatch(batch, backlog?.isOpen === true);
      merge.add(batch.partition, entries, reached);
      read += batch.messages.length;
    }
    onProgress?.({ read, lag: partitions.reduce((sum, { lag }) => sum + lag, 0) });
    const unfinished = partitions.filter(isUnfinished);
    let entries: TimedRecord[];
    if (backlog?.isOpen) {
      const isComplete = unfinished.every(({ offset, initialEnd }) => offset >= initialEnd);
      backlog.add(merge.take(isComplete ? [] : unfinished));
      entries = isComplete ? backlog.close() : [];
    } else {
      entries = merge.take(unfinished);
    }
    const records = entries.map(({ record }) => record).filter((record) => record !== undefined);
    if (records.length > 0) yield records;
  }
}

type BatchReader = (batch: MessageBatch, keepRejected: boolean) => { entries: TimedRecord[]; reached: number };

function batchReader(options: TailOptions): BatchReader {
  const readMessage = messageReader(options);
  const { query = EVERYTHING, fieldWatch } = options;
  const [mayMatch, matches] = [prefilterOf(query), compileQuery(query)];
  const decoder = options.encoding === undefined ? undefined : textDecoder(options.encoding);
  const filter = (decoder?.encoding ?? 'utf-8') === 'utf-8' ? messageFilterOf(query) : undefined;
  const lastTimes = new Map<TailedPartition, number>();
  return ({ partition, messages }, keepRejected) => {
    const entries: TimedRecord[] = [];
    let ownTime = lastTimes.get(partition);
    const last = messages.at(-1)!;
    const mayDrop = !keepRejected && !fieldWatch?.isSearching;
    // The last one is parsed in any case, to learn how far in time the partition has come.
    for (const message of mayDrop && filter ? [...filter(messages.slice(0, -1)), last] : messages) {
      const { offset, timestamp } = message;
      const text = message.text(decoder);
      if (mayDrop && offset !== last.offset && mayMatch?.(text) === false) continue;
      const record = readMessage(text);
      fieldWatch?.see(record);
      // A record without a time stays beside its neighbours, and a time range judges it by Kafka's timestamp.
      if (ownTime === undefined && record.time !== undefined) for (const entry of entries) entry.time = record.time;
      ownTime = record.time ?? ownTime;
      const isMatch = matches(record.time === undefined ? { ...record, time: timestamp } : record);
      if (!isMatch && !keepRejected) continue;
      const wasThereAtStart = offset < partition.initialEnd;
      entries.push({ time: ownTime ?? timestamp, record: isMatch ? record : undefined, wasThereAtStart });
    }
    if (ownTime !== undefined) lastTimes.set(partition, ownTime);
    return { entries, reached: ownTime ?? last.timestamp };
  };
}

/** Each partition is read from its own last N, of which only the newest N in all are wanted. */
class Backlog {
  isOpen = true;
  private old: TimedRecord[] = [];
  private readonly fresh: TimedRecord[] = [];

  constructor(private readonly size: number) {}

  add(entries: readonly TimedRecord[]): void {
    for (const entry of entries) (entry.wasThereAtStart ? this.old : this.fresh).push(entry);
    if (this.old.length > this.size * 1.25) this.old = this.old.slice(-this.size);
  }

  close(): TimedRecord[] {
    this.isOpen = false;
    return this.old.splice(0).slice(-this.size).concat(this.fresh.splice(0));
  }
}
