import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DECOMPRESSORS } from '../../../server/src/connectors/kafka/codecs';
import { range } from '../../support/range';
import { sized } from '../../support/size';
import { bothSides } from '../limits/sides';

const unzstd = DECOMPRESSORS[4];
const TEXT = range(30)
  .map((n) => `Completed checkpoint ${n * n}.`)
  .join(' ');
/** As the Java producer streams it, with no size in the header. */
const FRAME = Buffer.from(
  'KLUv/QBYPAQA8oQQFqClbYCE/P8fRBD9jeVkb9ps0WX1TxjErJqX+Sceqm3bjc+s4t13b18xU399g3db2yBlrEGRFOAg4owBLRRQgiQEHQAAxADEAESwMAA2ADYANgDbwVoEqAeoB6jx1QUH1sJA3QDYANiuLmJvFgxqDGoMagxqzFNjEtcIagZqAfVlvzkGAQAA',
  'base64',
);

test('zstd that is cut off or is none is refused', async () => {
  await expect(unzstd(FRAME.subarray(0, -5))).rejects.toThrow(/corrupt/);
  await expect(unzstd(Buffer.from(TEXT))).rejects.toThrow(/corrupt/);
});

test('damaged zstd never hangs, and does not spoil the next batch', async () => {
  const damage = fc.array(fc.tuple(fc.nat(FRAME.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(damage, async (changes) => {
    const damaged = Buffer.from(FRAME);
    for (const [at, byte] of changes) damaged[at] = byte;
    await unzstd(damaged).catch((error) => expect(error).toBeInstanceOf(Error));
    expect(String(await unzstd(FRAME))).toBe(TEXT);
  });
  await fc.assert(property, { numRuns: sized(2000, 100_000) });
});

/** A frame of blocks that each repeat one byte, by RFC 8878. */
function repeatedByte(size: number) {
  const BLOCK = 128 * 1024;
  const blocks = range(Math.ceil(size / BLOCK)).map((n) => {
    const left = size - n * BLOCK;
    const block = Buffer.alloc(4, 'x');
    block.writeUIntLE((Math.min(left, BLOCK) << 3) | 0b10 | Number(left <= BLOCK), 0, 3);
    return block;
  });
  return Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), ...blocks]);
}

const unpackedSize = async (size) => (await unzstd(repeatedByte(size))).length;
bothSides('bytes of a zstd batch', 256 << 20, unpackedSize, /^268435456$/, /more than 256 MB/);
