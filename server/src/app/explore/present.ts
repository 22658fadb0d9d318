import { firstLineOf } from '../../core/lines';
import { jsonLine } from '../../logs/export/json-lines';
import { flatFields } from '../../logs/field-values';
import type { highlighterOf } from '../../logs/query/highlights';
import type { LogRecord } from '../../logs/record';
import { rootCause, stackFrames, traceOf } from '../../logs/stacks';
import type { Detail, FieldValue, Marked, Row, Span, Stack } from './data';
import { containerFacts, jobLabel, shortContainerLabel, termFor, unresolvedOf } from './origins';
import type { SourceRecord } from './source';
import { toneOf } from './tones';

export type Highlighter = ReturnType<typeof highlighterOf>;

/** A record may have megabytes. These bound what is sent to a view; an export has all of it. */
const ROW_LENGTH = 400;
const NAME_LENGTH = 200;
const DETAIL_LENGTH = 100_000;
const VALUE_LENGTH = 2000;
const MOST_FIELDS = 500;
/** A match further in than this would be out of sight, so the row starts shortly before it. */
const IN_SIGHT = 110;
const LEAD_IN = 24;

export const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** The part of `text` from `start`, on one line. */
function excerpt(text: string, marks: readonly Span[], start: number): Marked {
  const lead = start > 0 ? '…' : '';
  const shift = lead.length - start;
  return {
    text: lead + cut(text.slice(start), ROW_LENGTH).replaceAll('\n', '↵'),
    marks: marks
      .filter((mark) => mark.start < start + ROW_LENGTH)
      .map((mark) => ({ start: mark.start + shift, end: mark.end + shift })),
  };
}

function aroundMatch(text: string, field: string, highlight: Highlighter): Marked {
  const marks = highlight(field, text.slice(0, DETAIL_LENGTH));
  return excerpt(text, marks, marks[0] && marks[0].start > IN_SIGHT ? marks[0].start - LEAD_IN : 0);
}

function causeLine(trace: string): string {
  const { type, message } = rootCause(trace);
  const name = type.slice(type.lastIndexOf('.') + 1);
  return message ? `${name}: ${message}` : name;
}

function exceptionLine(trace: string, highlight: Highlighter): Marked {
  const cause = aroundMatch(causeLine(trace), 'stack', highlight);
  const [match] = cause.marks.length > 0 ? [] : highlight('stack', trace.slice(0, DETAIL_LENGTH));
  if (!match) return cause;
  const line = firstLineOf(trace.slice(trace.lastIndexOf('\n', match.start) + 1));
  return aroundMatch(line.trim(), 'stack', highlight);
}

export function rowOf({ id, record }: SourceRecord, highlight: Highlighter): Row {
  const { time, level, job, container, logger, message, unparsed } = record;
  const trace = traceOf(record);
  return {
    id,
    time,
    level: level && cut(level, NAME_LENGTH),
    tone: toneOf(level),
    job: job && cut(jobLabel(job), NAME_LENGTH),
    container: container && cut(shortContainerLabel(container), NAME_LENGTH),
    logger: logger && cut(logger, NAME_LENGTH),
    message: aroundMatch(message, 'message', highlight),
    exception: trace === undefined ? undefined : exceptionLine(trace, highlight),
    unparsed,
  };
}

export function stackOf(trace: string, marks: (text: string) => readonly Span[] = () => []): Stack {
  const text = cut(trace, DETAIL_LENGTH);
  return { text, marks: marks(text), frames: stackFrames(text) };
}

export function detailOf(entry: SourceRecord, highlight: Highlighter): Detail {
  const { record } = entry;
  const trace = traceOf(record);
  const isInMessage = trace !== undefined && record.stack === undefined;
  const message = cut(isInMessage ? record.message.slice(0, -trace.length).trimEnd() : record.message, DETAIL_LENGTH);
  return {
    row: rowOf(entry, highlight),
    message: { text: message, marks: highlight('message', message) },
    stack:
      trace === undefined ? undefined : stackOf(trace, (text) => highlight(isInMessage ? 'message' : 'stack', text)),
    rootCause: trace?.includes('\nCaused by: ') ? cut(causeLine(trace), VALUE_LENGTH) : undefined,
    fields: fieldsOf(record),
    json: cut(JSON.stringify(JSON.parse(jsonLine(record)), undefined, 2), 3 * DETAIL_LENGTH),
  };
}

function fieldsOf(record: LogRecord): FieldValue[] {
  const valueOf = ([name, value]: readonly [string, string]): FieldValue => ({
    name: cut(name, NAME_LENGTH),
    value: cut(value, VALUE_LENGTH),
    term: value.length <= VALUE_LENGTH && !value.includes('\n') ? termFor(name, value) : undefined,
    unresolved: value.length <= NAME_LENGTH ? unresolvedOf(value) : undefined,
  });
  const parts = (...names: ('job' | 'container' | 'level' | 'logger' | 'thread')[]): FieldValue[] =>
    names.flatMap((name) => (record[name] === undefined ? [] : valueOf([name, record[name]])));
  return [
    ...parts('job', 'container'),
    ...containerFacts(record.container ?? ''),
    ...parts('level', 'logger', 'thread'),
    ...flatFields(record.fields)
      .filter(([, value]) => value !== record.job && value !== record.container)
      .slice(0, MOST_FIELDS)
      .map(valueOf),
  ];
}
