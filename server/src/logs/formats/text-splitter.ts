import { firstLineOf } from '../../core/lines';
import { MAX_HEADING_LENGTH, MAX_RECORD_LENGTH, type LineContext, type RecordSink, type TextFormat } from './format';
import { JsonScanner } from './json-scanner';
import { documentParser } from './json-shapes';
import { LineJoiner } from './line-joiner';
import { pastedError } from './paste/console-lines';
import { addReportedExceptions, isCutReport } from './paste/error-replies';

/** An object, perhaps as an item of an array. Truncating a file under its writer leaves NULs in front. */
const JSON_START = /[ \t\0]*(?:[[,][ \t]*)?\{(?=[ \t]*["}\n])/y;
const [OPEN_BRACE, QUOTE] = [123, 34];
/** Tells a JSON record from JSON inside a message of several lines. */
const JSON_RECORD = /"(instant|timeMillis|@timestamp|applicationARN)" ?:/;
const TIME_KEY = /"(time|timestamp)" ?:/;
const RECORD_KEY = /"(level|log\.level|loglevel|severity|message|msg|log|line)" ?:/;
const isJsonRecord = (line: string): boolean =>
  JSON_RECORD.test(line) || (TIME_KEY.test(line) && RECORD_KEY.test(line));
// eslint-disable-next-line no-control-regex -- NULs and terminal colours are not part of a record
const NOISE = /^\0+|\x1b\[[\d;]*[mK]/g;

interface SplitterHooks {
  /** JSON that it rejects is left out without being parsed. */
  readonly wanted?: (json: string, container: string | undefined) => boolean;
  /** Offered each line that starts no record of a logger. It gives true for one that it takes. */
  readonly unwrap?: (line: string) => boolean;
}

/**
 * Cuts the text of one writer into records: JSON objects however they are laid out, text records with all their lines, and
 * lines that are neither. Only blank lines, array punctuation and the headings of `yarn logs` are left out.
 */
export class TextSplitter {
  readonly lines: LineJoiner;
  /** Text that cannot be judged until more arrives. */
  private rest = '';
  private restContext: LineContext = {};
  private endedInReturn = false;
  private json: { scanner: JsonScanner; text: string; context: LineContext } | undefined;
  private readonly parse = documentParser();

  constructor(
    format: TextFormat,
    private readonly emit: RecordSink,
    private readonly hooks: SplitterHooks = {},
  ) {
    this.lines = new LineJoiner(format, emit, hooks.unwrap);
  }

  /** The context of the first line that is not yet part of a finished record. */
  get openContext(): LineContext | undefined {
    return this.lines.openContext ?? this.json?.context ?? (this.rest === '' ? undefined : this.restContext);
  }

  get isPlain(): boolean {
    return this.json === undefined && this.lines.isPlain;
  }

  push(chunk: string): void {
    if (chunk === '') return;
    if (this.rest === '') this.restContext = this.lines.context;
    let text = this.endedInReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    this.endedInReturn = chunk.endsWith('\r');
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    if (text.includes('\uFEFF')) text = text.replace(/^\uFEFF/gm, '');
    // Joining only the broken line to `rest` saves copying the chunk.
    const firstLineEnd = text.indexOf('\n') + 1;
    if (firstLineEnd > 0) this.split(this.rest + text.slice(0, firstLineEnd), 0);
    if (this.rest === '') this.split(text, firstLineEnd);
    else if (firstLineEnd === 0 && this.rest.length > MAX_HEADING_LENGTH) this.rest += text;
    else this.split(this.rest + text.slice(firstLineEnd), 0);
    while (this.rest.length > MAX_RECORD_LENGTH) {
      this.lines.add(this.rest.slice(0, MAX_RECORD_LENGTH));
      this.rest = this.rest.slice(MAX_RECORD_LENGTH);
    }
  }

  end(): void {
    this.split(`${this.rest}\n`, 0);
    if (this.json) this.closeJson(this.json.text + this.rest, this.json.context);
    this.rest = '';
    this.lines.close();
  }

  private split(text: string, from: number): void {
    const hasNoise = text.includes('\0') || text.includes('\x1b');
    let at = from;
    let lineEnd = text.indexOf('\n', at);
    let triedWhole = -1;
    while (at < text.length) {
      if (this.json) {
        const end = this.json.scanner.scan(text, at);
        const stop = end < 0 ? this.json.scanner.stoppedAt : end;
        this.json.text += text.slice(at, stop);
        at = stop;
        if (end >= 0 || this.json.text.length > MAX_RECORD_LENGTH) this.closeJson(this.json.text, this.json.context);
        if (end < 0) break;
        continue;
      }
      if (lineEnd >= 0 && lineEnd < at) lineEnd = text.indexOf('\n', at);
      const line = text.slice(at, lineEnd < 0 ? undefined : lineEnd);
      const start = this.jsonStart(text, at, line);
      if (start < 0) {
        if (lineEnd < 0) break;
        this.lines.add(hasNoise ? line.replace(NOISE, '') : line);
        at = lineEnd + 1;
        continue;
      }
      if (lineEnd < 0 && line.length < MAX_HEADING_LENGTH && !line.endsWith('}')) break;
      this.lines.close();
      if (start === at && lineEnd > triedWhole && this.addWholeJson(line, this.lines.context)) {
        at = lineEnd + 1;
      } else {
        this.json = { scanner: new JsonScanner(), text: '', context: this.lines.context };
        at = start;
      }
      triedWhole = lineEnd;
    }
    this.rest = text.slice(at);
  }

  private jsonStart(text: string, at: number, line: string): number {
    const plainStart = text.charCodeAt(at) === OPEN_BRACE && text.charCodeAt(at + 1) === QUOTE;
    if (this.lines.isInMessage) return plainStart && isJsonRecord(line.slice(0, MAX_HEADING_LENGTH)) ? at : -1;
    if (plainStart) return at;
    JSON_START.lastIndex = at;
    return JSON_START.test(text) ? JSON_START.lastIndex - 1 : -1;
  }

  /** Most JSON comes as one object on a line, which needs no scanning. */
  private addWholeJson(line: string, context: LineContext): boolean {
    if (!line.endsWith('}') || line.length > MAX_RECORD_LENGTH) return false;
    if (this.hooks.wanted?.(line, context.container) === false) return true;
    const document = this.parse(line);
    if (document && !addReportedExceptions(document, context, this.emit)) this.emit(line, context, undefined, document);
    return document !== undefined;
  }

  private closeJson(text: string, context: LineContext): void {
    this.json = undefined;
    if (this.addWholeJson(text, context)) return;
    const cut = text.trimEnd();
    this.emit(cut, context, isCutReport(cut) ? pastedError(firstLineOf(cut)) : undefined);
  }
}
