import { DECOMPRESSORS } from './codecs';
import type { FetchedPartition } from './fetch-reply';

export interface KafkaMessage {
  readonly offset: number;
  /** Epoch milliseconds, from the producer or the broker. */
  readonly timestamp: number;
  /** Empty for a tombstone. It shares memory with its whole batch, so copy what you keep. */
  readonly value: Buffer;
}

// Where a record batch has its fields.
const AT = {
  length: 8,
  afterLength: 12,
  magic: 16,
  attributes: 21,
  lastOffsetDelta: 23,
  baseTimestamp: 27,
  maxTimestamp: 35,
  producerId: 43,
  count: 57,
  records: 61,
};
const CODEC_BITS = 0x07;
const LOG_APPEND_TIME = 0x08;
const TRANSACTIONAL = 0x10;
const CONTROL = 0x20;

/** Compression can reach a thousand to one. What is left of a reply beyond this is fetched again. */
const MAX_UNPACKED_BYTES = 32 << 20;

const int64 = (bytes: Buffer, at: number): number => bytes.readInt32BE(at) * 2 ** 32 + bytes.readUInt32BE(at + 4);

/** The committed messages from offset `from` to just before `until`, and the offset to fetch next. */
export async function readBatches(
  { records, aborted }: Pick<FetchedPartition, 'records' | 'aborted'>,
  from: number,
  until: number,
): Promise<{ messages: KafkaMessage[]; next: number }> {
  const messages: KafkaMessage[] = [];
  const upcomingAborts = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<bigint>();
  let next = from;
  let unpacked = 0;
  for (let at = 0; at + AT.magic < records.length && next < until && unpacked < MAX_UNPACKED_BYTES;) {
    if (records[at + AT.magic] !== 2) throw new Error('its message format is from before Kafka 0.11');
    const end = at + AT.afterLength + records.readUInt32BE(at + AT.length);
    if (end > records.length) break;
    const batch = records.subarray(at, end);
    const attributes = batch.readInt16BE(AT.attributes);
    // From the header, so that a batch emptied by compaction is passed too.
    const lastOffset = int64(batch, 0) + batch.readInt32BE(AT.lastOffsetDelta);

    let isAborted = false;
    if (attributes & TRANSACTIONAL) {
      while ((upcomingAborts.at(-1)?.firstOffset ?? Infinity) <= lastOffset) {
        aborting.add(upcomingAborts.pop()!.producerId);
      }
      const producerId = batch.readBigInt64BE(AT.producerId);
      if (attributes & CONTROL) aborting.delete(producerId);
      isAborted = aborting.has(producerId);
    }
    if (!(attributes & CONTROL) && !isAborted && batch.readInt32BE(AT.count) > 0) {
      const body = await unpack(batch);
      unpacked += body.length;
      readRecords(batch, body, from, until, messages);
    }
    next = Math.max(next, lastOffset + 1);
    at = end;
  }
  return { messages, next };
}

function unpack(batch: Buffer): Buffer | Promise<Buffer> {
  const codec = batch.readInt16BE(AT.attributes) & CODEC_BITS;
  const body = batch.subarray(AT.records);
  if (codec === 0) return body;
  const decompress = DECOMPRESSORS[codec];
  if (!decompress) throw new Error(`it is compressed with the unknown codec ${codec}`);
  return decompress(body);
}

/** Adds to `messages` those in `bytes`, the unpacked body of `batch`. */
function readRecords(batch: Buffer, bytes: Buffer, from: number, until: number, messages: KafkaMessage[]): void {
  const count = batch.readInt32BE(AT.count);
  const baseOffset = int64(batch, 0);
  const hasAppendTime = (batch.readInt16BE(AT.attributes) & LOG_APPEND_TIME) !== 0;
  const baseTimestamp = int64(batch, hasAppendTime ? AT.maxTimestamp : AT.baseTimestamp);
  let at = 0;
  const varint = (): number => {
    let zigzag = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      if (at >= bytes.length) throw new Error('a record batch is corrupt');
      byte = bytes[at++]!;
      zigzag += (byte & 0x7f) * scale;
    }
    return zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
  };
  for (let index = 0; index < count; index++) {
    const end = varint() + at;
    if (end <= at || end > bytes.length) throw new Error('a record batch is corrupt');
    at++; // attributes
    const timeDelta = varint();
    const offset = baseOffset + varint();
    at = Math.max(0, varint()) + at; // key
    const length = Math.max(0, varint());
    if (offset >= from && offset < until) {
      const timestamp = hasAppendTime ? baseTimestamp : baseTimestamp + timeDelta;
      messages.push({ offset, timestamp, value: bytes.subarray(at, at + length) });
    }
    at = end;
  }
}
