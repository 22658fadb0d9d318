import type { Document } from '../field-values';
import type { LogRecord } from '../record';
import type { Zone } from '../time/zone';

/** What the start of a text record says. `message` is the rest of its first line. */
export interface Heading extends Pick<LogRecord, 'time' | 'level' | 'logger' | 'thread' | 'message' | 'fields'> {
  /** Reads what the layout puts after the message, once all its lines are known. */
  readonly withEnding?: (message: string) => Heading;
  /** The layout has no time, so that a line in another record's message can look like it. */
  readonly untimed?: true;
  /** No logger wrote it: it is an exception or a line of a console, and its stack trace may start anywhere in it. */
  readonly pasted?: true;
}

/** A layout of text. It gives nothing for a line that does not start one of its records. */
export interface TextFormat {
  (line: string): Heading | undefined;
  /** In which it reads times that name no zone. */
  readonly zone?: Zone;
}

/** What the surroundings of a line say about it. */
export interface LineContext {
  /** The container that `yarn logs` listed it under, or that a wrapper named. */
  readonly container?: string;
  /** The application that `yarn logs` listed it under. */
  readonly job?: string;
  /** The time that a wrapper or the web UI wrote beside it. The record's own time comes first. */
  readonly outerTime?: string;
  /** It is no record, such as a line of YARN's launch script. The shipper counts it, as ids hold a record's number. */
  readonly omitted?: true;
}

/** One record as it was written: JSON, text in a known layout, or neither. */
export interface RawRecord extends LineContext {
  readonly text: string;
  readonly document?: Document;
  readonly heading?: Heading;
  /** Replaces the time that it names, where the order of the file shows that to be in a repeated hour. */
  readonly time?: number;
  /** The record that `document` holds as text. */
  readonly inner?: RawRecord;
}

/** Takes each record as it is completed, with the context of its first line. */
export type RecordSink = (text: string, context: LineContext, heading?: Heading, document?: Document) => void;

/** Longer records are cut into parts of this many characters, and the parts are shown raw. */
export const MAX_RECORD_LENGTH = 16 * 1024 * 1024;

/** A layout's fields before and after the message are looked for within this many characters. */
export const MAX_HEADING_LENGTH = 4096;
