import { afterAll, beforeAll, expect, test } from 'vitest';
import { DISTRIBUTION_PROGRAMS } from '../../services/flink-distribution';
import { freePort, startServer } from '../../services/server-process';
import { runCli, startCli } from '../../support/cli';
import { describeWith } from '../../support/needs';
import { scratchFolder } from '../../support/paths';
import { finding, jobOnce, marksOf, startUnwellCluster, why, withoutLogFiles } from './unwell-cluster';

const codesOf = ({ health }) => health.findings.map(({ code }) => code);

for (const release of ['1.20.1', '2.3.0']) {
  describeWith(DISTRIBUTION_PROGRAMS, `Flink ${release} without log files`, () => {
    let cluster;
    const archive = `file://${scratchFolder()}`;
    const provoked = async (name: string, code: string) => {
      const job = await jobOnce(cluster.url, name, (job) => finding(job, code));
      await cluster.cancel(name);
      return { job, ...finding(job, code) };
    };

    beforeAll(async () => {
      const options = { 'jobmanager.archive.fs.dir': archive };
      cluster = await startUnwellCluster(release, { options, prepare: withoutLogFiles });
      await cluster.run('idle-input', 'marked-idle', 'healthy', 'no-checkpoints', 'failed', 'looping');
    });

    afterAll(() => cluster?.stop());

    test('failures come from the exception history', async () => {
      const looping = await jobOnce(cluster.url, 'looping', ({ failures }) => failures[0]?.outcome === 'looping');
      await cluster.cancel('looping');
      const cause = { code: 'number-format', task: expect.stringMatching(/^enrich \(\d\/2\)$/) };
      expect(looping.failures).toMatchObject([cause]);
      expect(Math.abs(looping.restarts - looping.failures[0].count)).toBeLessThanOrEqual(1);
      await jobOnce(cluster.url, 'failed', ({ state }) => state === 'FAILED');
      expect(await why(cluster.url, '--job', 'failed')).toMatchObject({
        status: 1,
        records: 0,
        jobs: [{ state: 'FAILED', failures: [{ ...cause, outcome: 'failed', count: 1 }] }],
        notes: [expect.stringContaining('no log file for the JobManager and 1 TaskManager')],
      });
    });

    test('checkpoints that are off', async () => {
      expect(codesOf((await provoked('no-checkpoints', 'checkpoints-off')).job)).toEqual(['checkpoints-off']);
    });

    test('a growing lag', async () => {
      await cluster.run('lag');
      const { job, figures } = await provoked('lag', 'growing-lag');
      expect(marksOf(job)).toEqual({ 'Source: orders': ['lagging'] });
      // Each of two subtasks is given 2,000 a second and reads 200.
      expect(figures.growthPerSecond / 3600).toBeCloseTo(1, 0);
    });

    test('data skew', async () => {
      await cluster.run('skew');
      const { job, figures } = await provoked('skew', 'data-skew');
      expect(marksOf(job).enrich).toContain('skewed');
      expect(figures.recordsPerSecond / figures.othersRecordsPerSecond).toBeGreaterThan(30);
    });

    test('a stalled watermark, but not where the idle input is marked as idle', async () => {
      const { job, subtasks } = await provoked('idle-input', 'stalled-watermark');
      expect(marksOf(job)).toEqual({ 'Source: orders': ['idle-input'], enrich: ['stalled-watermark'] });
      expect(subtasks).toEqual([2]);
      for (const name of ['marked-idle', 'healthy']) {
        expect(codesOf(await jobOnce(cluster.url, name, ({ health }) => health.unchecked.length === 0))).toEqual([]);
        await cluster.cancel(name);
      }
    });

    test('late records, and a watermark in the future', async () => {
      await cluster.run('late', 'future');
      const late = await provoked('late', 'late-records');
      expect(late.figures.share).toBeCloseTo(0.25, 1);
      const { job, measured } = await provoked('future', 'future-watermark');
      expect(codesOf(job)).toEqual(['future-watermark']);
      expect(measured).toMatch(/^It is 365 days ahead.* has dropped/);
    });

    test('back-pressure', async () => {
      await cluster.run('back-pressure');
      const { title } = await provoked('back-pressure', 'back-pressure');
      expect(title).toBe('"enrich" causes back-pressure');
    });

    test('checkpoints near their timeout', async () => {
      await cluster.run('slow-checkpoints');
      const { figures } = await provoked('slow-checkpoints', 'checkpoints-near-timeout');
      expect(figures).toMatchObject({ timeoutMs: 20_000, durationMs: expect.toSatisfy((ms) => ms >= 15_000) });
    });

    test('a frozen JobManager is called slow, and following recovers', async () => {
      const { child, output } = startCli(['logs', '--flink-rest', cluster.url, '--follow']);
      try {
        await expect.poll(() => output.stderr).toContain('no log file');
        process.kill(cluster.jobManagerPid(), 'SIGSTOP');
        await expect
          .poll(() => output.stderr)
          .toContain('is slow')
          .finally(() => process.kill(cluster.jobManagerPid(), 'SIGCONT'));
        await expect.poll(() => output.stderr).toContain('answers again');
      } finally {
        child.kill();
      }
    });

    test('a full heap, and garbage collection under strain', async () => {
      await cluster.run('heap');
      const job = await jobOnce(cluster.url, 'heap', (job) => finding(job, 'heap-full') && finding(job, 'gc-pressure'));
      const [{ id }] = (await cluster.rest('/taskmanagers')).taskmanagers;
      const { heapMax } = (await cluster.rest(`/taskmanagers/${id}`)).metrics;
      expect(finding(job, 'heap-full')).toMatchObject({ taskManager: id, figures: { maxBytes: heapMax } });
    });

    test('the History Server answers once the cluster is gone', async () => {
      const { jid } = await cluster.jobNamed('failed');
      await cluster.stop();
      const port = await freePort();
      const url = `http://127.0.0.1:${port}`;
      cluster.flink.configure({
        'historyserver.web.address': '127.0.0.1',
        'historyserver.web.port': port,
        'historyserver.web.tmpdir': scratchFolder(),
        'historyserver.archive.fs.dir': archive,
      });
      const isReady = async () =>
        (
          await fetch(`${url}/jobs/overview`)
            .then((reply) => reply.text())
            .catch(String)
        ).includes(jid);
      const script = `${cluster.flink.home}/bin/historyserver.sh`;
      const server = await startServer('The History Server', script, ['start-foreground'], {
        env: cluster.flink.env,
        isReady,
      });
      try {
        const { jobs, notes } = await why(url);
        expect(jobs[0]).toMatchObject({ id: jid, state: 'FAILED', failures: [{ code: 'number-format' }] });
        expect(jobs.find(({ name }) => name === 'healthy')).toMatchObject({ state: 'CANCELED', failures: [] });
        expect(notes).toEqual(['This is a History Server, which keeps no logs.']);
        const checked = await runCli(['check', '--flink-rest', `${url}/#/job/completed/${jid}/overview`]);
        expect(checked).toMatchObject({ status: 0, stderr: expect.stringContaining(`options of Flink ${release}`) });
      } finally {
        await server.stop();
      }
    });
  });
}
