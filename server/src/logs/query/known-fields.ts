import { flatFields, TEXT_PARTS } from '../field-values';
import type { LogRecord } from '../record';
import { compileQuery, fieldsOf, type Predicate } from './compile';
import type { Query } from './syntax';

/** Which fields the records of a source have. */
export interface KnownFields {
  /** To suggest from. */
  readonly names: Iterable<string>;
  /** False only where it is certain that no record has it. */
  has(field: string): boolean;
}

/** Logs that use ids as keys have a new field in every record. */
const MAX_NAMES = 10_000;
/** Names to suggest are taken from this many records. */
const SAMPLED_RECORDS = 1000;

/** The fields that a query names itself, so not those where free text is looked for. */
export function namedFields(query: Query): string[] {
  if ('operands' in query) return query.operands.flatMap(namedFields);
  if (query.type === 'not') return namedFields(query.operand);
  return query.type === 'time' || fieldsOf(query).length > 1 ? [] : [...fieldsOf(query)];
}

/** A bounded set of dotted paths. */
export class FieldPaths implements KnownFields {
  readonly names = new Set<string>();

  add(paths: Iterable<string>): void {
    // A name cut from a chunk of a file would keep the whole chunk alive.
    for (const path of paths) if (!this.names.has(path) && !this.isFull) this.names.add(structuredClone(path));
  }

  /** A path above the field counts, since it may be an array of objects. */
  has(field: string): boolean {
    if (this.isFull || this.names.has(field)) return true;
    return [...this.names].some((path) => path.startsWith(`${field}.`) || field.startsWith(`${path}.`));
  }

  private get isFull(): boolean {
    return this.names.size >= MAX_NAMES;
  }
}

/** Finds out which of a query's fields occur in a stream, before the query filters it. */
export class FieldWatch implements KnownFields {
  /** How many records it has been shown while `isSearching`. */
  records = 0;
  private readonly sample = new FieldPaths();
  private readonly unseen: Map<string, Predicate>;

  constructor(query: Query) {
    // Waiting for the first exception would turn off the reader's prefilter for long.
    const fields = namedFields(query).filter((field) => !['level', 'message', 'stack'].includes(field));
    this.unseen = new Map(fields.map((field) => [field, compileQuery({ type: 'exists', field })]));
  }

  /** While this holds, a reader must parse every record and pass it to `see`. */
  get isSearching(): boolean {
    return this.unseen.size > 0;
  }

  get names(): Iterable<string> {
    return this.sample.names;
  }

  has(field: string): boolean {
    return !this.unseen.has(field);
  }

  see(record: LogRecord): void {
    if (!this.isSearching) return;
    this.seeAgain(record);
    if (this.records++ >= SAMPLED_RECORDS) return;
    this.sample.add(TEXT_PARTS.filter((part) => record[part] !== undefined));
    this.sample.add(flatFields(record.fields).map(([path]) => path));
  }

  /** For a record that has got more fields since `see`, such as its job. */
  seeAgain(record: LogRecord): void {
    for (const [field, exists] of this.unseen) if (exists(record)) this.unseen.delete(field);
  }
}
