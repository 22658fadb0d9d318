import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { range } from '../../support/range';
import { allHits, EPOCH, openIndices } from './indices';

const messagesOf = ({ notes }) => notes.map(({ message }) => message).join('\n');

/** What a cluster refuses by default. With `isOwn`, also what takes a cluster-wide setting or many documents. */
export function serverLimitsSuite(urlOf: () => string, { isOwn = false } = {}) {
  let indices, index;

  beforeAll(async () => {
    indices = openIndices(urlOf());
    index = await indices.create(
      range(20).map((n) => ({ n, timeMillis: EPOCH + n, level: n % 2 ? 'INFO' : 'WARN', message: `order${n}x` })),
    );
  });
  afterAll(() => indices.close());

  async function expectFound(query: string, numbers: number[]) {
    const search = await indices.search(index, query);
    expect((await allHits(search.pages('oldest-first'))).map(({ record }) => record.fields.n)).toEqual(numbers);
    expect((await search.overview()).total).toBe(numbers.length);
    return search;
  }

  test.each(isOwn ? [1, 15, 30, 60, 120, 700] : [60])('finds any of %i words', async (count) => {
    const words = range(count).map((n) => `order${n * 16}x`);
    await expectFound(`level:WARN and (${words.join(' or ')})`, count === 1 ? [0] : [0, 16]);
  });

  test.each(isOwn ? range(11).map((n) => 4 + 2 * n) : [24])('takes %i negations inside each other', async (count) => {
    await expectFound(`${'not (n:99 or '.repeat(count)}n:3${')'.repeat(count)}`, [3]);
  });

  test('says that an index is closed', async () => {
    const closed = await indices.create([{ n: 1 }]);
    await indices.call('POST', `/${closed}/_close`);
    for (const pattern of [closed, `${closed}*`]) {
      await expect(indices.search(pattern).then((search) => search.count())).rejects.toThrow(/" at .* is closed/);
    }
  });

  test('says that an index keeps no source', async () => {
    const bare = await indices.create([{ timeMillis: EPOCH }], { mappings: { _source: { enabled: false } } });
    const page = await (await indices.search(bare)).pages('oldest-first').next(5);
    expect(messagesOf(page)).toContain('_source turned off');
  });

  test.each(['flinkJobName', 'yarnContainerId'])(
    'an overview names 500 of %s, and says when there are more',
    async (field) => {
      const overviewOf = async (count) => {
        const documents = range(count).map((n) => ({ timeMillis: EPOCH, level: 'INFO', [field]: `n${n}` }));
        const overview = await (await indices.search(await indices.create(documents))).overview();
        return [overview.total, overview.containers.length, /500 busiest jobs/.test(messagesOf(overview))];
      };
      expect(await overviewOf(500)).toEqual([500, 500, false]);
      expect(await overviewOf(501)).toEqual([501, 500, true]);
    },
  );

  if (!isOwn) return;

  test('finds text where wildcards are forbidden', async () => {
    const allow = (value) =>
      indices.call('PUT', '/_cluster/settings', { persistent: { 'search.allow_expensive_queries': value } });
    await allow(false);
    onTestFinished(() => allow(null));
    expect(messagesOf(await expectFound('level:INFO and order1*', [1, 11, 13, 15, 17, 19]))).toContain('tested here');
    expect(messagesOf(await expectFound('n<2', [0, 1]))).not.toContain('tested here');
  });

  test('gives an overview of more containers than the server will count', async () => {
    const origin = (n) => ({ timeMillis: EPOCH, level: 'INFO', flinkJobName: `j${n % 100}`, yarnContainerId: `c${n}` });
    const overview = await (await indices.search(await indices.create(range(40_000).map(origin)))).overview();
    expect([overview.total, overview.containers.length]).toEqual([40_000, 5000]);
    expect(messagesOf(overview)).toContain('with 50 containers each');
  });
}
