import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileQuery } from '../../../server/src/logs/query/compile';
import { EVERYTHING, sameOrigin } from '../../../server/src/logs/query/syntax';
import { withJobNames } from '../../../server/src/sources/with-job-names';
import { SEED, sized } from '../../support/size';
import { queryOf, read } from '../logs/support';
import { Cluster, idOf, thrownByUser } from './flink-log';

const APPLICATION = 'application_1706700000000_0042';

function session(version = '1.20.1') {
  const cluster = new Cluster(version).start('taskmanager1', 'taskmanager2');
  cluster.submit('orders').checkpoint().failTask(thrownByUser('java.lang.IllegalStateException: boom')).restart();
  cluster.submit('payments', 'taskmanager2').checkpoint();
  cluster.log('taskmanager2', 'com.example.Pay', 'paid', 'WARN');
  return cluster;
}

async function named(cluster: Cluster, query = EVERYTHING, job = undefined) {
  const selected = [];
  const batches = withJobNames(query, async function* (wider) {
    const logs = Object.entries(cluster.logs);
    yield logs
      .flatMap(([container, text]) => read(text, { query: wider }, { container, job }))
      .sort((a, b) => a.time - b.time);
  });
  for await (const batch of batches) selected.push(...batch);
  return selected;
}

test.each(['1.13.6', '1.20.1'])("the records of Flink %s get their job from Flink's own lines", async (version) => {
  const records = await named(session(version));
  const jobsOf = (words: string) => [
    ...new Set(records.filter(({ message }) => message.includes(words)).map(({ job }) => job)),
  ];
  expect(jobsOf('to FAILED')).toEqual(['orders']);
  expect(jobsOf('Completed checkpoint')).toEqual(['orders', 'payments']);
  expect(jobsOf('paid')).toEqual(['payments']);
  expect(jobsOf('Starting TaskManager')).toEqual([undefined]);
});

test("job: matches a job's name, its id, and the application that it matched before", async () => {
  const count = async (query: string) => (await named(session(), queryOf(query), APPLICATION)).length;
  expect(await count(`job:${APPLICATION}`)).toBe(session().records().length);
  expect(await count('job:orders and level:WARN')).toBe(1);
  expect(await count(`job:${idOf('orders')} and level:WARN`)).toBe(1);
  expect(await count('not job:orders and level:WARN')).toBe(1);
});

test("a job that a record names itself stays, and an id in the MDC becomes the job's name", async () => {
  const cluster = session();
  const line = (fields) =>
    `${JSON.stringify({ timeMillis: cluster.time + 5, level: 'ERROR', message: 'own', ...fields })}\n`;
  cluster.logs.json =
    line({ flinkJobName: 'shop', contextMap: { 'flink-job-id': idOf('orders') } }) +
    line({ contextMap: { 'flink-job-id': idOf('payments') } });
  expect((await named(cluster, queryOf('level:ERROR'))).map(({ job }) => job)).toEqual(['shop', 'payments']);
});

test("a record's context is its whole log, whichever jobs run there", async () => {
  const records = await named(session());
  const context = records.filter(
    compileQuery(sameOrigin(records.find(({ message }) => message.includes('Completed')))),
  );
  expect(context).toEqual(records.filter(({ container }) => container === 'jobmanager'));
});

test('a query selects what it selects of the whole log', async () => {
  const conditions = fc.constantFrom(
    'job:orders',
    'job:pay*',
    'job:*',
    'level:WARN',
    'checkpoint',
    'container:taskmanager1',
    'boom',
    'time>"2024-01-31 12:00:01"',
  );
  const { query: queries } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      conditions,
      tie('query').map((query) => `not ${query}`),
      fc.tuple(tie('query'), fc.constantFrom('and', 'or'), tie('query')).map((parts) => `(${parts.join(' ')})`),
    ),
  }));
  const cluster = session();
  const all = await named(cluster);
  await fc.assert(
    fc.asyncProperty(queries, async (text: string) => {
      expect(await named(cluster, queryOf(text))).toEqual(all.filter(compileQuery(queryOf(text))));
    }),
    { seed: SEED, numRuns: sized(100, 5000) },
  );
});

test('a job that takes checkpoints keeps its name, however many short jobs come after it', async () => {
  const cluster = new Cluster('1.20.1').start('taskmanager1');
  const orders = cluster.submit('orders');
  for (let count = 0; count < 1500; count++) {
    cluster.log('jobmanager', 'a.B', `Job short (${idOf(`short${count}`)}) switched from state RUNNING to FINISHED.`);
    if (count % 300 === 299) orders.checkpoint();
  }
  const completed = await named(cluster, queryOf('"Completed checkpoint"'));
  expect(completed.map(({ job }) => job)).toEqual(Array(5).fill('orders'));
});

test('a record that names its job in upper case gets that job', async () => {
  const cluster = session();
  cluster.log('jobmanager', 'com.example.Tool', `Deployed JOB ID: ${idOf('orders').toUpperCase()}`);
  expect(await named(cluster, queryOf('Deployed'))).toMatchObject([{ job: 'orders' }]);
});
