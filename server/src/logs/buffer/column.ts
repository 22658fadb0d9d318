import type { Matcher } from '../query/matchers';

/** Narrows down the values that a matcher need be run on. */
export interface ByteSearch {
  /** Global; runs over UTF-8 that is read as Latin-1. */
  readonly regex: RegExp;
  /** Of every hit, in bytes. */
  readonly length: number;
  /** A hit is a match, and needs no checking. */
  readonly exact: boolean;
}

/** Bytes are searched as strings of about this size, which V8 makes far more cheaply than large ones. */
const WINDOW_BYTES = 32 * 1024;
/** Where the first rows have no repeat, as with messages and ids, none is looked for in the rest. */
const TRIAL_ROWS = 512;

/**
 * One text field of a segment's records. Repeats share one value, and each value has a code from 1 up; 0 is none.
 * Sealing moves the values out of the JavaScript heap, where they would cost twice the memory and slow every collection.
 */
export class Column {
  readonly codes: Uint16Array;
  private open: { readonly values: string[]; readonly codeOf: Map<string, number> } | undefined = {
    values: [''],
    codeOf: new Map(),
  };
  private utf8 = Buffer.alloc(0);
  /** The value of `code` lies between `ends[code - 1]` and `ends[code]`. */
  private ends = new Uint32Array(0);
  private characters = 0;

  constructor(rows: number) {
    this.codes = new Uint16Array(rows);
  }

  /** One more than the highest code. */
  get codeCount(): number {
    return this.open?.values.length ?? this.ends.length;
  }

  get bytes(): number {
    return this.codes.byteLength + (this.open ? this.characters : this.utf8.length + this.ends.byteLength);
  }

  /** Returns how many characters that added. */
  set(row: number, value: string): number {
    const { values, codeOf } = this.open!;
    const isAllNew = row >= TRIAL_ROWS && values.length > row;
    const known = isAllNew ? undefined : codeOf.get(value);
    this.codes[row] = known ?? values.length;
    if (known !== undefined) return 0;
    if (!isAllNew) codeOf.set(value, values.length);
    values.push(value);
    this.characters += value.length;
    return value.length;
  }

  at(row: number): string | undefined {
    return this.valueOf(this.codes[row]!);
  }

  valueOf(code: number): string | undefined {
    if (code === 0) return undefined;
    return this.open ? this.open.values[code] : this.utf8.toString('utf8', this.ends[code - 1], this.ends[code]);
  }

  seal(): void {
    const { values } = this.open!;
    const joined = values.join('');
    const isAscii = Buffer.byteLength(joined) === joined.length;
    const ends = (this.ends = new Uint32Array(values.length));
    for (let code = 1; code < values.length; code++) {
      ends[code] = ends[code - 1]! + (isAscii ? values[code]!.length : Buffer.byteLength(values[code]!));
    }
    this.utf8 = Buffer.allocUnsafeSlow(ends.at(-1)!);
    // Halves of a character at the edges of two values would merge in `joined`.
    if (isAscii) this.utf8.write(joined, 'latin1');
    else for (let code = 1; code < values.length; code++) this.utf8.write(values[code]!, ends[code - 1]!);
    this.open = undefined;
  }

  /** Sets `result[row]` to 1 for each row whose value matches. */
  markMatches(result: Uint8Array, matches: Matcher, search: ByteSearch | undefined): void {
    if (this.codeCount === 1) return;
    const matching = new Uint8Array(this.codeCount);
    if (this.open) this.open.values.forEach((value, code) => (matching[code] = code > 0 && matches(value) ? 1 : 0));
    else for (let code = 1; code < matching.length;) code = this.markWindow(matching, code, matches, search);
    if (!matching.includes(1)) return;
    for (let row = 0; row < result.length; row++) result[row]! |= matching[this.codes[row]!]!;
  }

  /** Marks the matching codes from `first` on, as far as one window reaches, and returns the next code. */
  private markWindow(matching: Uint8Array, first: number, matches: Matcher, search: ByteSearch | undefined): number {
    const { ends, utf8 } = this;
    const start = ends[first - 1]!;
    let next = first + 1;
    while (next < ends.length && ends[next]! - start < WINDOW_BYTES) next++;
    const latin1 = utf8.toString('latin1', start, ends[next - 1]);
    const isAscii = utf8.length === this.characters;
    const holds = (code: number): boolean =>
      matches(isAscii ? latin1.slice(ends[code - 1]! - start, ends[code]! - start) : this.valueOf(code)!);
    if (!search) {
      for (let code = first; code < next; code++) if (holds(code)) matching[code] = 1;
      return next;
    }
    const { regex, length, exact } = search;
    regex.lastIndex = 0;
    for (let code = first; regex.test(latin1); regex.lastIndex = ends[code]! - start) {
      const hitEnd = start + regex.lastIndex;
      while (ends[code]! <= hitEnd - length) code++;
      // A hit may run from the end of one value into the next.
      if (hitEnd <= ends[code]! && (exact || holds(code))) matching[code] = 1;
    }
    return next;
  }
}
