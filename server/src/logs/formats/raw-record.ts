import { firstLineOf } from '../../core/lines';
import { isDocument, isEmpty, scalarText, valuesAt, type Document } from '../field-values';
import type { LogRecord } from '../record';
import { timestampOf } from '../time/timestamp';
import { documentReader, type ReadOptions } from './document';
import type { RawRecord, TextFormat } from './format';
import { anyTextFormat } from './formats';
import { parseDocument } from './json';
import { exceptionHeading } from './paste/console-lines';
import { textRecord } from './text-record';
import { envelopeOf } from './wrappers/envelopes';
import { PrefixReader } from './wrappers/prefix-reader';

/** Takes the whole of `text` as one record. */
export function rawRecordOf(written: string, format: TextFormat, parse = parseDocument): RawRecord {
  const document = /^[\s,]{0,8}\{/.test(written) ? parse(written.slice(written.indexOf('{'))) : undefined;
  if (document) return { text: written, document };
  const text = written.replaceAll('\r\n', '\n').trimEnd();
  const firstLine = firstLineOf(text);
  const heading = format(firstLine);
  const unwrapped = heading && !heading.untimed ? undefined : withoutPrefixes(text, format);
  return unwrapped ?? { text, heading: heading ?? exceptionHeading(firstLine) };
}

function withoutPrefixes(text: string, format: TextFormat): RawRecord | undefined {
  const prefixes = new PrefixReader(format);
  const [firstLine, ...lines] = text.split('\n');
  const first = prefixes.read(firstLine!);
  if (!first) return undefined;
  const inner = [first.text, ...lines.map((line) => prefixes.read(line)?.text ?? line)].join('\n');
  const document = inner.startsWith('{') ? parseDocument(inner) : undefined;
  const heading = document ? undefined : (format(first.text) ?? exceptionHeading(first.text));
  return { text: inner, heading, document, container: first.container, outerTime: first.time };
}

/** What no format can read comes back raw, marked `unparsed`. */
export function rawRecordReader(options: ReadOptions): (raw: RawRecord) => LogRecord {
  const readDocument = documentReader(options);
  const format = anyTextFormat(options);

  const read = ({ text, document, heading }: RawRecord): LogRecord => {
    if (document) return readDocument(hitOrDocument(document));
    if (!heading) return { message: text, fields: {}, unparsed: true };
    const record = textRecord(heading, text);
    if (isEmpty(record.fields)) return record;
    const named = (names: readonly string[]): string | undefined =>
      scalarText(names.flatMap((name) => valuesAt(record.fields, name))[0]);
    return { ...record, job: named(options.fieldNames.job), container: named(options.fieldNames.container) };
  };

  const withTime = (record: LogRecord, written: string | undefined): LogRecord => {
    const time = record.time === undefined && written !== undefined ? timestampOf(written, options.zone) : undefined;
    return time === undefined ? record : { ...record, time };
  };

  /** Logstash without a JSON codec, Filebeat, Fluent Bit and Loki store a whole record as the text of one field. */
  const unwrap = (outer: LogRecord, { document, inner: joined }: RawRecord): LogRecord => {
    const envelope = outer.message === '' ? envelopeOf(hitOrDocument(document!)) : undefined;
    const fields = envelope
      ? Object.fromEntries(Object.entries(outer.fields).filter(([key]) => key !== envelope.key))
      : outer.fields;
    const raw = joined ?? rawRecordOf(envelope?.text ?? outer.message, format);
    const inner = read(raw);
    const container = inner.container ?? outer.container ?? raw.container ?? envelope?.container;
    // A bare exception gets no level in a document of its own, since no query on a server could select it by that.
    if (inner.level === undefined || (!joined && raw.heading?.pasted)) {
      const stack = outer.stack ?? inner.stack;
      if (!envelope) return stack === outer.stack ? outer : { ...outer, stack };
      const text = { ...outer, message: raw.text.trimEnd(), stack, container, fields };
      return withTime(inner.unparsed ? { ...text, unparsed: true } : text, envelope.time);
    }
    const record = {
      ...inner,
      time: inner.time ?? outer.time,
      stack: inner.stack ?? outer.stack,
      job: inner.job ?? outer.job,
      container,
      fields: { ...fields, ...inner.fields },
    };
    return withTime(record, raw.outerTime ?? envelope?.time);
  };

  return (raw) => {
    const own = read(raw);
    const record = raw.document && own.level === undefined ? unwrap(own, raw) : own;
    return raw.time === undefined ? withTime(record, raw.outerTime) : { ...record, time: raw.time };
  };
}

const hitOrDocument = (document: Document): Document => (isDocument(document._source) ? document._source : document);
