import { StringDecoder } from 'node:string_decoder';
import { Failure, UsageError } from '../../core/errors';

/** Text with one Chinese character is slower all through, so small pieces keep the rest of a chunk fast. */
const PIECE_BYTES = 8192;

export function textDecoder(encoding = 'utf-8'): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new UsageError(`"${encoding}" is not an encoding. Write one such as utf-8, gbk or utf-16le.`);
  }
}

/** Turns the chunks of one file into pieces of text. Throws a `Failure` if the file does not start as text. */
export class LogText {
  /** Some bytes were not in the encoding, and became U+FFFD. */
  garbled = false;
  readonly isUtf8: boolean;
  private started = false;
  private lastBytes = '';
  private readonly decoder: Pick<StringDecoder, 'write' | 'end'>;

  constructor(
    encoding: string | undefined,
    /** Where the user sets the encoding. */
    readonly encodingOption = '--encoding',
  ) {
    const named = textDecoder(encoding);
    this.isUtf8 = named.encoding === 'utf-8';
    // For UTF-8, Node's own decoder is six times as fast.
    this.decoder = this.isUtf8
      ? new StringDecoder()
      : { write: (bytes) => named.decode(bytes as Buffer, { stream: true }), end: () => named.decode() };
  }

  *pieces(chunk: Buffer): Generator<string> {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = this.decoder.write(chunk.subarray(at, at + PIECE_BYTES));
      if (!this.started && text.slice(0, 1024).split(/\0+/).length > 3) {
        throw new Failure(
          `it is not text. Unpack it, or for a file that PowerShell wrote, set ${this.encodingOption} to utf-16le.`,
        );
      }
      this.started = true;
      if (!this.garbled && text.includes('\uFFFD')) {
        // The program itself may have logged that character, for a binary key. Its three bytes may start before the piece.
        const bytes = (at === 0 ? this.lastBytes : '') + chunk.toString('latin1', at - 2, at + PIECE_BYTES);
        this.garbled = !this.isUtf8 || text.split('\uFFFD').length > bytes.split('\xEF\xBF\xBD').length;
      }
      yield text;
    }
    this.lastBytes = (this.lastBytes + chunk.toString('latin1', chunk.length - 2)).slice(-2);
  }

  /** What was held back as the start of a character. */
  end(): string {
    return this.decoder.end();
  }
}
