import { oncePer } from '../../core/once';
import { isTextPart, scalarText, valuesAt } from '../field-values';
import { ERROR_RANK, WARN_RANK } from '../levels';
import type { Column } from './column';
import type { BufferView, Selection } from './view';

export interface Tally {
  count: number;
  /** ERROR and FATAL. */
  errors: number;
  warnings: number;
}

/** `value` is absent for the records that lack the field. */
export interface ValueCount extends Tally {
  readonly value?: string;
}

export interface JobCount extends ValueCount {
  readonly containers: readonly ValueCount[];
}

/** The most frequent values of a field, most frequent first. */
export function countBy(view: BufferView, field: string, limit = Infinity): ValueCount[] {
  const totals = new Map<string | undefined, ValueCount>();
  for (const selection of view.selections()) {
    const { segment } = selection;
    const others = isTextPart(field) ? [] : segment.fields.leavesFor(field);
    const columns = isTextPart(field)
      ? [segment.parts[field]]
      : [segment.fields.overflow, ...others.map(({ column }) => column)];
    for (const { row, tally } of groups(selection, columns)) {
      const found = isTextPart(field) ? [columns[0]!.at(row)] : valuesAt(segment.fields.at(row, others), field);
      const values = new Set(found.flatMap((value) => scalarText(value) ?? []));
      for (const value of values.size > 0 ? values : [undefined]) add(totals, value, tally);
    }
  }
  return [...totals.values()].sort((a, b) => b.count - a.count).slice(0, limit);
}

/** Jobs and their containers, by name. */
export function countByJob(view: BufferView): JobCount[] {
  const jobs = new Map<string | undefined, ValueCount>();
  const containers = new Map<string | undefined, Map<string | undefined, ValueCount>>();
  for (const selection of view.selections()) {
    const { job, container } = selection.segment.parts;
    for (const { row, tally } of originGroups(selection)) {
      const name = job.at(row);
      add(jobs, name, tally);
      if (!containers.has(name)) containers.set(name, new Map());
      add(containers.get(name)!, container.at(row), tally);
    }
  }
  return byName(jobs).map((job) => ({ ...job, containers: byName(containers.get(job.value)!) }));
}

/** The tree of a live source is counted again and again, while few segments change. */
const originGroups = oncePer((selection: Selection) => {
  const { job, container } = selection.segment.parts;
  return [...groups(selection, [job, container])];
});

const byName = (totals: Map<unknown, ValueCount>): ValueCount[] =>
  [...totals.values()].sort((a, b) => ((a.value ?? '\uffff') < (b.value ?? '\uffff') ? -1 : 1));

function add(totals: Map<string | undefined, ValueCount>, value: string | undefined, tally: Tally): void {
  const total = totals.get(value);
  if (!total) return void totals.set(value, { value, ...tally });
  total.count += tally.count;
  total.errors += tally.errors;
  total.warnings += tally.warnings;
}

/** Tallies the rows that agree in all `columns`, so that each set of values is decoded once. */
function groups({ segment, rows }: Selection, columns: readonly Column[]): Iterable<{ row: number; tally: Tally }> {
  const found = new Map<number | string, { row: number; tally: Tally }>();
  const [first, second, ...more] = columns.map((column) => column.codes);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const pair = (first![row]! << 15) | (second?.[row] ?? 0);
    const key = more.length === 0 ? pair : `${pair} ${more.map((codes) => codes[row]).join()}`;
    let group = found.get(key);
    if (!group) found.set(key, (group = { row, tally: { count: 0, errors: 0, warnings: 0 } }));
    group.tally.count++;
    if (segment.ranks[row]! >= ERROR_RANK) group.tally.errors++;
    else if (segment.ranks[row] === WARN_RANK) group.tally.warnings++;
  }
  return found.values();
}
