import { UsageError } from '../../core/errors';
import { describeContainer } from '../../logs/containers';
import { CSV_HEADER, csvRows } from '../../logs/export/csv';
import { jsonLine } from '../../logs/export/json-lines';
import { isUnresolved, NOT_SET, unresolvedCause } from '../../logs/field-names';
import { ERROR_RANK, levelRank, WARN_RANK } from '../../logs/levels';
import type { LogRecord } from '../../logs/record';
import { wallText } from '../../logs/time/timestamp';
import type { Zone } from '../../logs/time/zone';
import type { RecordFlags } from './options';
import { ProblemOutput } from './problems';
import { colours, inert, print, say } from '../terminal';

const SLAB_BYTES = 1024 * 1024;
let slab = Buffer.alloc(0);

/** What the flags ask to be written of the records. */
export function outputFor({ problems, format }: RecordFlags, zone: Zone): RecordOutput | ProblemOutput {
  if (problems && format === 'csv') throw new UsageError('--problems comes as text or json.');
  return problems ? new ProblemOutput(format, zone) : new RecordOutput(format, zone);
}

/** Writes records to standard output. Give it batches: each call is one write. */
export class RecordOutput {
  private written = 0;
  private unparsed = 0;
  private readonly unresolved = new Set<string>();
  private readonly containerNames = new Map<string, string>();

  constructor(
    private readonly format: RecordFlags['format'],
    private readonly zone: Zone,
  ) {}

  get count(): number {
    return this.written;
  }

  async write(records: readonly LogRecord[]): Promise<void> {
    if (records.length === 0) return;
    const header = this.format === 'csv' && this.written === 0 ? CSV_HEADER : '';
    this.written += records.length;
    for (const record of records) {
      if (record.unparsed) this.unparsed++;
      this.explainUnresolved(record.job);
      this.explainUnresolved(record.container);
    }
    if (this.format === 'text') return print(utf8Lines(records.map((record) => this.text(record))));
    const output = this.format === 'csv' ? Buffer.from(header + csvRows(records)) : utf8Lines(records.map(jsonLine));
    await print(process.stdout.isTTY ? forTerminal(output.toString(), this.format) : output);
  }

  /** Call once, at the end. It says how many records were shown raw. */
  async finish(): Promise<void> {
    if (this.format === 'csv' && this.written === 0) await print(CSV_HEADER);
    if (this.unparsed === 0) return;
    const [records, are] = this.unparsed === 1 ? ['record', 'is'] : ['records', 'are'];
    say(`${this.unparsed} ${records} could not be parsed, and ${are} shown raw.`);
  }

  private explainUnresolved(value: string | undefined): void {
    if (value === undefined || !isUnresolved(value) || this.unresolved.has(value) || this.unresolved.size > 9) return;
    this.unresolved.add(value);
    say(`A job or container is ${NOT_SET}. ${unresolvedCause(value)} "flinkscope check" finds the line.`);
  }

  private text(record: LogRecord): string {
    const { time, level, logger, message, stack, fields } = record;
    const when = time === undefined ? fields.writtenTime : wallText(time, this.zone);
    let line = typeof when === 'string' ? `${colours.dim(time === undefined ? inert(when) : when)} ` : '';
    if (level !== undefined) line += `${levelColour(level)(inert(level).padEnd(5))} `;
    line += this.origin(record);
    if (logger) line += `${colours.dim(inert(logger))} - `;
    line += inert(message === '' && stack === undefined && !record.unparsed ? JSON.stringify(fields) : message);
    return stack === undefined ? line : `${line}\n${inert(stack)}`;
  }

  private origin({ job, container }: LogRecord): string {
    if (job === undefined && container === undefined) return '';
    const [ofJob, ofContainer] = [job ? shownName(job) : '', container ? this.containerName(container) : ''];
    const names = ofJob && ofContainer ? `${ofJob}, ${ofContainer}` : ofJob || ofContainer;
    return `${colours.cyan(`[${names}]`)} `;
  }

  private containerName(container: string): string {
    let name = this.containerNames.get(container);
    if (name === undefined) {
      if (this.containerNames.size >= 10_000) this.containerNames.clear();
      this.containerNames.set(container, (name = shownName(describeContainer(container)?.label ?? container)));
    }
    return name;
  }
}

const shownName = (name: string): string => (isUnresolved(name) ? NOT_SET : inert(name));

/** Encoded line by line: joined first, one Chinese character would put them all on V8's slow path. */
function utf8Lines(lines: readonly string[]): Buffer {
  const room = lines.reduce((sum, line) => sum + 3 * line.length + 1, 0);
  if (slab.length < room) slab = Buffer.allocUnsafe(Math.max(room, SLAB_BYTES));
  let end = 0;
  for (const line of lines) {
    end += slab.write(line, end);
    slab[end++] = 10;
  }
  const bytes = slab.subarray(0, end);
  slab = slab.subarray(end);
  return bytes;
}

function levelColour(level: string): (text: string) => string {
  const rank = levelRank(level);
  return rank >= ERROR_RANK ? colours.red : rank === WARN_RANK ? colours.yellow : String;
}

/** JSON leaves the controls above ASCII as they are, and CSV leaves all. */
function forTerminal(output: string, format: 'json' | 'csv'): string {
  if (format === 'csv') return inert(output.replaceAll('\r\n', '\n'));
  return output.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
