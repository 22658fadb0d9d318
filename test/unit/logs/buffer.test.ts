import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RecordBuffer } from '../../../server/src/logs/buffer/buffer';
import { countBy, countByJob } from '../../../server/src/logs/buffer/counts';
import { histogram } from '../../../server/src/logs/buffer/histogram';
import { fieldValues, scalarText } from '../../../server/src/logs/field-values';
import { compileQuery } from '../../../server/src/logs/query/compile';
import { EVERYTHING } from '../../../server/src/logs/query/syntax';
import { sized } from '../../support/size';
import { NOON, queryOf, queryTexts, records } from './support';

const numbered = (count: number, more = (_: number) => ({})) =>
  Array.from({ length: count }, (_, index) => ({
    time: NOON + index * 1000,
    message: `m${index}`,
    fields: {},
    ...more(index),
  }));

function filled(all, limits = {}) {
  const buffer = new RecordBuffer(limits);
  buffer.append(all);
  return buffer;
}

test('a view agrees with filtering an array, through appends and rolling', () => {
  const batches = fc.array(fc.array(records, { maxLength: 25, size: 'max' }), { minLength: 1, maxLength: 4 });
  const property = fc.property(
    batches,
    queryTexts,
    fc.nat(12),
    fc.constantFrom('job', 'a', 'a.b'),
    (all, text, place, field) => {
      const query = queryOf(text);
      const buffer = new RecordBuffer({ maxRecords: 40 });
      const view = buffer.view(query);
      const appended = [];
      for (const batch of all) {
        buffer.append(batch);
        appended.push(...batch.map((record, index) => ({ id: appended.length + index, record })));
        const rows = appended.slice(buffer.evicted.count).filter(({ record }) => compileQuery(query)(record));
        expect(buffer.size).toBeGreaterThanOrEqual(Math.min(40, appended.length));
        expect(view.page(place, 5)).toEqual(rows.slice(place, place + 5));
        expect(view.count).toBe(rows.length);
        expect([...view.rows(place)].map(({ id }) => id)).toEqual(rows.map(({ id }) => id).filter((id) => id >= place));
        expect(view.indexOf(place * 5)).toBe(rows.filter(({ id }) => id < place * 5).length);
        for (const { value, count } of countBy(view, field).filter(({ value }) => value !== undefined)) {
          expect(count).toBe(
            rows.filter(({ record }) => fieldValues(record, field).map(scalarText).includes(value)).length,
          );
        }
        const binned = Object.values(histogram(view, 10)?.counts ?? {}).flat();
        expect(binned.reduce((sum, count) => sum + count, 0)).toBe(rows.filter(({ record }) => record.time).length);
      }
    },
  );
  fc.assert(property, { numRuns: sized(300, 10_000) });
});

test('values that repeat only after many distinct ones are found and counted as one', () => {
  const messages = Array.from({ length: 5000 }, (_, n) => (n < 1000 ? `first ${n}` : 'again'));
  const view = filled(messages.map((message) => ({ message, fields: {} }))).view({ type: 'and', operands: [] });
  expect(view.page(0, 5000).map(({ record }) => record.message)).toEqual(messages);
  expect(countBy(view, 'message', 1)).toMatchObject([{ value: 'again', count: 4000 }]);
});

test('it rolls only past its limit, and says what it evicted', () => {
  expect(filled(numbered(160), { maxRecords: 160 }).evicted).toEqual({ count: 0 });
  const buffer = filled(numbered(170), { maxRecords: 160 });
  expect(buffer.evicted).toEqual({ count: 10, until: NOON + 9000 });
  expect([buffer.get(9), buffer.get(10).message, buffer.get(170)]).toEqual([undefined, 'm10', undefined]);
});

test('large records roll it by size', () => {
  const buffer = filled(
    numbered(100, (index) => ({ message: `${index}`.padEnd(10_000) })),
    { maxRecords: 160, maxBytes: 350_000 },
  );
  expect([buffer.size, buffer.evicted.count]).toEqual([30, 70]);
});

test('records with ever new field names are kept and found', () => {
  const all = numbered(5000, (index) => ({ fields: { [`key${index}`]: index } }));
  const buffer = filled(all);
  for (const index of [0, 3000, 4999]) {
    expect(buffer.view(queryOf(`key${index}:${index}`)).page(0, 9)).toEqual([{ id: index, record: all[index] }]);
  }
});

test('a search does not match across two records', () => {
  const buffer = filled(
    numbered(64, (index) => ({ message: `out ${index} time` })),
    { maxRecords: 64 },
  );
  expect(buffer.view(queryOf('timeout')).count).toBe(0);
});

test('scanning can be done in steps', () => {
  const view = filled(numbered(4), { maxRecords: 16 }).view(queryOf('m'));
  expect([view.advance(), view.advance(), view.advance(), view.advance(), view.advance()]).toEqual([
    0.25, 0.5, 0.75, 1, 1,
  ]);
});

test('the lines around a record come from its own container', () => {
  const buffer = filled(numbered(20, (index) => ({ container: index % 2 ? 'odd' : undefined })));
  expect(buffer.around(9, 2, 1).map(({ id }) => id)).toEqual([5, 7, 9, 11]);
  expect(buffer.around(2, 3, 1).map(({ id }) => id)).toEqual([0, 2, 4]);
});

test('bins are round, and the tree counts errors and warnings', () => {
  const levels = ['INFO', 'WARN', 'ERROR', 'FATAL'];
  const view = filled(
    numbered(12, (index) => ({ level: levels[index % 4], job: 'orders', container: index < 3 ? 'jm' : 'tm' })),
  ).view(EVERYTHING);
  expect(histogram(view, 5)).toMatchObject({ start: NOON, binMs: 5000, counts: { INFO: [2, 1, 0], ERROR: [1, 1, 1] } });
  const containers = [
    { value: 'jm', count: 3, errors: 1, warnings: 1 },
    { value: 'tm', count: 9, errors: 5, warnings: 2 },
  ];
  expect(countByJob(view)).toEqual([{ value: 'orders', count: 12, errors: 6, warnings: 3, containers }]);
});
