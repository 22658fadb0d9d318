import { gunzipSync } from 'node:zlib';
import lz4 from 'lz4js';
import snappy from 'snappyjs';
import type { ZSTDDecoder } from 'zstddec';

const XERIAL_MAGIC = Buffer.from('82534e4150505900', 'hex');
const XERIAL_HEADER_BYTES = 16;
/** Producers do not write a batch's unpacked size. Only the part of this room that is filled takes memory. */
const MAX_ZSTD_MB = 256;

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** librdkafka writes one raw block. Java writes a header, then blocks that each follow their length. */
function unsnappy(bytes: Buffer): Buffer {
  if (!bytes.subarray(0, XERIAL_MAGIC.length).equals(XERIAL_MAGIC)) return snappy.uncompress(bytes);
  const blocks: Buffer[] = [];
  for (let at = XERIAL_HEADER_BYTES; at < bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    blocks.push(snappy.uncompress(bytes.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}

/** Compiling its WebAssembly takes 60 ms, which only those who read zstd should pay. */
let zstd: Promise<ZSTDDecoder> | undefined;

async function loadZstd(): Promise<ZSTDDecoder> {
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return decoder;
}

async function unzstd(bytes: Buffer): Promise<Buffer> {
  const unpacked = (await (zstd ??= loadZstd())).decode(bytes, MAX_ZSTD_MB << 20);
  // The decoder's only sign of a fault.
  if (unpacked.length === 0) throw new Error(`a zstd batch is corrupt, or unpacks to more than ${MAX_ZSTD_MB} MB`);
  return asBuffer(unpacked);
}

/** By the codec's number in a record batch. */
export const DECOMPRESSORS: Readonly<Record<number, (bytes: Buffer) => Buffer | Promise<Buffer>>> = {
  1: (bytes) => gunzipSync(bytes),
  2: unsnappy,
  3: (bytes) => asBuffer(lz4.decompress(bytes)),
  4: unzstd,
};
