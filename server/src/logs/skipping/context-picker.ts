import type { Span } from '../../core/span';
import { firstLineOf, type TextFormat } from '../formats/format';
import { mayBeStackLine } from '../formats/line-joiner';
import { textRecord } from '../formats/text-record';
import { input, inputView, wordingOf } from './simd';
import type { ContextLines, RecordUse } from './skip-plan';

/** What becomes of a record. A higher one wins, and one with 0 is skipped. */
export const [KEPT_WHOLE, READ] = [1, 2];

/** The records of one use, since all series last restarted. Its spans are in bytes from the start of a record. */
interface Series extends RecordUse {
  round: number;
  /** Where the record with the highest counter starts, or else the first. */
  at: number;
  /** The records that are needed unless a later one takes their place, or -1. */
  last: number;
  highest: number;
}

const MAX_WORDINGS = 20_000;
/** Only the joiner knows what such a text becomes. */
const UNJOINED = /\n\s*(?:\n|$)/;

/** Picks the context lines that add something. It judges each wording once, and then knows it by its hash. */
export class ContextPicker {
  private readonly wordings = new Map<number, Series | 'no use' | 'irregular'>();
  private readonly series = new Map<RecordUse, Series>();
  private readonly waiting: Series[] = [];
  private round = 0;
  /** The first round of this chunk, or since a line that may be another writer's. */
  private writerRound = 0;
  private fates: Uint8Array = new Uint8Array();

  constructor(
    private readonly context: ContextLines,
    private readonly format: TextFormat,
  ) {}

  /** `fates` has a place for each record of the next chunk. */
  startChunk(fates: Uint8Array): void {
    this.fates = fates;
    if (this.wordings.size < MAX_WORDINGS) return;
    this.wordings.clear();
    this.series.clear();
  }

  /** Takes the records of a chunk in order, with where each is in `input`. */
  add(record: number, start: number, end: number): void {
    const wording = wordingOf(start, end);
    let series = this.wordings.get(wording);
    if (!series) this.wordings.set(wording, (series = this.judge(start, end)));
    if (series === 'no use') return;
    if (series === 'irregular') {
      this.fates[record] = READ;
      return this.restartAll();
    }
    const { id, counter, needs, effect } = series;
    if (!id || series.round < (effect ? this.round : this.writerRound) || compare(id, series.at, start) !== 0) {
      if (effect || series.last >= 0) this.keepWaiting();
      if (effect === 'restarts') this.round++;
      series.round = this.round;
      series.at = start;
      this.keep(record);
    } else if (needs === 'all') {
      this.keep(record);
    } else if (needs === 'first and last') {
      if (series.last < 0) this.waiting.push(series);
      if (counter && (series.last < 0 || compare(counter, series.at, start) <= 0)) {
        series.at = start;
        series.highest = record;
      }
      series.last = record;
    }
  }

  restartAll(): void {
    this.keepWaiting();
    this.writerRound = ++this.round;
  }

  keep(record: number): void {
    this.fates[record] ||= KEPT_WHOLE;
  }

  private keepWaiting(): void {
    for (let series; (series = this.waiting.pop()); series.last = series.highest = -1) {
      this.keep(series.last);
      if (series.highest >= 0) this.keep(series.highest);
    }
  }

  private judge(start: number, end: number): Series | 'no use' | 'irregular' {
    const text = textAt(start, end);
    const line = firstLineOf(text);
    const heading = this.format(line);
    if (!heading || heading.withEnding || mayBeStackLine(heading.message) || UNJOINED.test(text)) return 'irregular';
    const record = textRecord(heading, text);
    const use = this.context.useOf(record);
    if (!use) return 'no use';
    if (this.context.needsFirstLineOnly && !this.context.useOf(textRecord(heading, line))) return 'irregular';
    const inBytes = (offset: number): number =>
      Buffer.byteLength(line.slice(0, line.length - heading.message.length + offset));
    const [id, counter] = [use.id, use.counter].map(
      (span) => span && { start: inBytes(span.start), end: inBytes(span.end) },
    );
    // A span is of no use where reading has changed the message, or where it reaches into further lines.
    if (use.id?.end && record.message !== heading.message) return 'irregular';
    const { needs, effect } = use;
    const series = this.series.get(use) ?? { needs, id, counter, effect, round: -1, at: 0, last: -1, highest: -1 };
    this.series.set(use, series);
    return series;
  }
}

/** A record's text in `input`, without its last line break. */
export function textAt(start: number, end: number): string {
  const text = input.toString('utf8', start, end - 1);
  return text.includes('\r') ? text.replaceAll('\r', '') : text;
}

/** The order of two records by their bytes in a span. */
function compare({ start, end }: Span, a: number, b: number): number {
  let at = start;
  while (at + 4 <= end && inputView.getInt32(a + at) === inputView.getInt32(b + at)) at += 4;
  while (at < end && input[a + at] === input[b + at]) at++;
  return at < end ? input[a + at]! - input[b + at]! : 0;
}
