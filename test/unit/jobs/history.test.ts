import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eventOf } from '../../../server/src/jobs/events';
import { JobHistory } from '../../../server/src/jobs/history';
import { reportOf } from '../../../server/src/jobs/reporting';
import { SightingReader } from '../../../server/src/jobs/sightings';
import { SEED, sized } from '../../support/size';
import { read } from '../logs/support';
import { Cluster, reportOn, thrownByFlink, thrownByUser } from './flink-log';

const BAD_NUMBER = thrownByUser('java.lang.NumberFormatException: For input string: "1,5"');
const NULL = thrownByUser('java.lang.NullPointerException', 40);
const HEAP = thrownByFlink('java.lang.OutOfMemoryError: Java heap space');
const CANCELLED = thrownByFlink(
  'org.apache.flink.runtime.execution.CancelTaskException: Buffer pool has already been destroyed.',
);
const lost = (name: string) =>
  thrownByFlink(
    `org.apache.flink.runtime.jobmaster.JobMasterException: TaskManager with id ${name}-id is no longer reachable.`,
  );
const RUNNER = 'org.apache.flink.runtime.taskexecutor.TaskManagerRunner';

describe.each(['1.13.6', '1.20.1'])('on Flink %s', (version) => {
  const started = () => new Cluster(version).start('taskmanager1', 'taskmanager2');

  test('a healthy cluster has no failure, whatever its job logs and survives', () => {
    const cluster = started();
    const job = cluster.submit('orders').checkpoint();
    cluster.log('taskmanager1', 'com.example.Parse', `Skipping a bad record\n${BAD_NUMBER}`, 'ERROR').wait(60);
    job.checkpoint();
    cluster.lose('taskmanager2', 'TaskExecutor exceeded the idle timeout.');
    const { result, jobs, taskManagers, processes } = cluster.report();
    expect(result).toBe('no-failure');
    expect(jobs).toMatchObject([{ name: 'orders', id: job.id, state: 'RUNNING', restarts: 0, failures: [] }]);
    expect(jobs[0].warnings).toMatchObject([{ cause: expect.stringContaining('NumberFormat'), count: 1 }]);
    expect(jobs[0].checkpoints).toMatchObject({
      completed: 2,
      failed: 0,
      latest: [{ id: 1, durationMs: 55, sizeBytes: 2048 }, { id: 2 }],
    });
    expect(taskManagers.map(({ lost }) => lost)).toEqual([undefined, false]);
    expect(processes[1]).toMatchObject({ role: 'TaskManager', flinkVersion: version, heapMiB: 512 });
  });

  test('the job that is looping comes before one that died, and each has its own cause and restarts', () => {
    const cluster = started();
    const [dead, looping] = [cluster.submit('dead'), cluster.submit('looping')];
    cluster.submit('healthy').checkpoint();
    for (let turn = 0; turn < 5; turn++) looping.failTask(BAD_NUMBER, { subtask: 1 }).restart().checkpoint();
    dead.failTask(NULL).restart().failTask(NULL).giveUp(NULL);
    const { jobs } = cluster.report();
    expect(jobs.map(({ name, state, restarts, failures }) => [name, state, restarts, failures.length])).toEqual([
      ['looping', 'RUNNING', 5, 1],
      ['dead', 'FAILED', 1, 1],
      ['healthy', 'RUNNING', 0, 0],
    ]);
    expect(jobs[0].failures[0]).toMatchObject({
      outcome: 'looping',
      count: 5,
      task: 'Source -> parse (2/2)',
      container: 'taskmanager1',
      frame: 'com.example.Parse.map(Parse.java:28)',
    });
    expect(jobs[1].failures[0]).toMatchObject({ outcome: 'failed', count: 2, cause: 'java.lang.NullPointerException' });
  });

  test("each spell has its own cause, and last week's does not outrank today's", () => {
    const cluster = started();
    const job = cluster.submit('orders');
    for (let turn = 0; turn < 9; turn++) job.failTask(NULL).restart();
    cluster.wait(7 * 86_400);
    job.checkpoint().failTask(BAD_NUMBER).restart().failTask(BAD_NUMBER).restart();
    const [{ failures, restarts }] = cluster.report().jobs;
    expect(restarts).toBe(11);
    expect(failures.map(({ cause, count, outcome }) => [cause.slice(10, 16), count, outcome])).toEqual([
      ['Number', 2, 'looping'],
      ['NullPo', 9, 'earlier'],
    ]);
  });

  test('a job that has worked since its restart says so, and one that has not yet does not', () => {
    const cluster = started();
    const job = cluster.submit('orders').failTask(NULL).restart();
    expect(cluster.report().jobs[0].failures[0].outcome).toBe('restarted');
    job.checkpoint();
    expect(cluster.report().jobs[0]).toMatchObject({ summary: 'Recovered after 1 restart.' });
  });

  test('a cancelled task that reports first does not hide the failure', () => {
    const cluster = started();
    cluster.submit('orders').failTask(CANCELLED).failTask(BAD_NUMBER, { subtask: 1 }).restart();
    const { failures } = cluster.report().jobs[0];
    expect(failures).toMatchObject([
      { cause: expect.stringContaining('NumberFormat'), count: 1, task: 'Source -> parse (2/2)' },
    ]);
    expect(failures[0].consequences).toHaveLength(1);
  });

  test('a lost TaskManager follows from its own OutOfMemoryError, and not from that of another', () => {
    for (const [dying, expected] of [
      ['taskmanager1', /Java heap space/],
      ['taskmanager2', /no longer reachable/],
    ] as const) {
      const cluster = started();
      const job = cluster.submit('orders');
      cluster.log(
        dying,
        RUNNER,
        `Fatal error occurred while executing the TaskManager. Shutting it down...\n${HEAP}`,
        'ERROR',
      );
      cluster.wait(20).lose('taskmanager1');
      job.failTask(lost('taskmanager1'), { logged: false }).giveUp(lost('taskmanager1'));
      const { failures } = cluster.report().jobs.find(({ name }) => name === 'orders');
      expect(failures).toMatchObject([
        { cause: expect.stringMatching(expected), container: 'taskmanager1', outcome: 'failed' },
      ]);
    }
  });

  test("a full heap that fails a task and then ends its TaskManager is one failure, with the user's line", () => {
    const cluster = started();
    const job = cluster.submit('orders');
    job.failTask(thrownByUser('java.lang.OutOfMemoryError: Java heap space')).restart();
    const fatal = `Fatal error occurred while executing the TaskManager. Shutting it down...\n${HEAP}`;
    cluster.log('taskmanager1', RUNNER, fatal, 'ERROR');
    cluster.wait(20).lose('taskmanager1');
    job.failTask(lost('taskmanager1'), { logged: false }).giveUp(lost('taskmanager1'));
    const { failures } = cluster.report().jobs.find(({ name }) => name === 'orders');
    expect(failures).toMatchObject([{ code: 'heap-space', count: 2, frame: expect.stringContaining('Parse.java') }]);
  });

  test('missing slots follow from a TaskManager that was just lost, but not from one lost long before', () => {
    const noSlots = thrownByFlink(
      'org.apache.flink.runtime.jobmanager.scheduler.NoResourceAvailableException: Could not acquire the minimum required resources.',
    );
    const codesAfter = (seconds: number) => {
      const cluster = started();
      const job = cluster.submit('orders');
      cluster.lose('taskmanager1');
      job.failTask(lost('taskmanager1'), { logged: false }).restart();
      cluster.wait(seconds);
      job.failTask(noSlots, { logged: false }).giveUp(noSlots);
      return cluster.report().jobs[0].failures.map(({ code }) => code);
    };
    expect(codesAfter(10)).toEqual(['taskmanager-lost']);
    expect(codesAfter(3600)).toEqual(['not-enough-slots', 'taskmanager-lost']);
  });

  test("a lost TaskManager follows from YARN's kill, which is reported after it", () => {
    const cluster = started();
    const job = cluster.submit('orders');
    job.failTask(lost('taskmanager1'), { logged: false }).taskManager = 'taskmanager2';
    job.restart();
    cluster
      .wait(3)
      .terminated(
        'taskmanager1',
        "Container [pid=1,containerID=c] is running 100B beyond the 'PHYSICAL' memory limit. Current usage: 2.0 GB of 2 GB physical memory used; Killing container.",
      );
    const { jobs } = cluster.report();
    expect(jobs).toMatchObject([
      { name: 'orders', failures: [{ cause: expect.stringContaining('PHYSICAL'), count: 1 }] },
    ]);
  });

  test('a lost TaskManager whose log just stops is told from one that went on', () => {
    const cluster = started();
    const job = cluster.submit('orders');
    cluster.wait(50).lose('taskmanager1');
    job.failTask(lost('taskmanager1'), { logged: false }).giveUp(lost('taskmanager1'));
    expect(cluster.report().taskManagers.find(({ lost }) => lost).logStops).toBeDefined();
    cluster.wait(30).log('taskmanager1', RUNNER, 'Connecting to ResourceManager');
    expect(cluster.report().taskManagers.find(({ lost }) => lost).logStops).toBeUndefined();
  });

  test('too many failed checkpoints follow from what failed them, in a session with other jobs', () => {
    const cluster = started();
    cluster.submit('other');
    const full = thrownByFlink('java.io.IOException: No space left on device');
    const exceeded = thrownByFlink(
      'org.apache.flink.util.FlinkRuntimeException: Exceeded checkpoint tolerable failure threshold.',
    );
    cluster.submit('orders').declineCheckpoint(full).failGlobally(exceeded).restart();
    const { jobs } = cluster.report();
    expect(jobs.map(({ name }) => name)).toEqual(['orders', 'other']);
    expect(jobs[0]).toMatchObject({
      checkpoints: { failed: 1 },
      failures: [{ cause: expect.stringContaining('No space left'), container: 'taskmanager1' }],
    });
  });

  test("a TaskManager's log alone gives the job's id, restarts and cause", () => {
    const cluster = started();
    const job = cluster.submit('orders');
    for (let turn = 0; turn < 3; turn++) job.failTask(BAD_NUMBER).failTask(CANCELLED, { subtask: 1 }).restart();
    const { jobs, notes } = cluster.report(['taskmanager1']);
    expect(jobs).toMatchObject([
      { id: job.id, restarts: 3, failures: [{ count: 3, cause: expect.stringContaining('NumberFormat') }] },
    ]);
    expect(notes).toEqual([expect.stringContaining('JobManager')]);
  });

  test('any history gives each job its restarts and causes, in whichever order the logs are read', () => {
    const steps = fc.array(
      fc.tuple(fc.nat(2), fc.constantFrom('checkpoint', BAD_NUMBER, NULL), fc.constantFrom(1, 40, 4000)),
      { maxLength: 25 },
    );
    const orders = fc.constantFrom(
      undefined,
      ['taskmanager1', 'jobmanager'],
      ['jobmanager', 'taskmanager1'],
      ['jobmanager'],
    );
    const holds = (history, order) => {
      const cluster = new Cluster(version).start('taskmanager1');
      const jobs = ['a', 'b', 'c'].map((name) => cluster.submit(name));
      for (const [at, step, pause] of history) {
        cluster.wait(pause);
        if (step === 'checkpoint') jobs[at].checkpoint();
        else jobs[at].failTask(step).restart();
      }
      const report = cluster.report(order);
      expect(report.jobs).toHaveLength(3);
      for (const [at, { id }] of jobs.entries()) {
        const own = history.filter(([job]) => job === at).map(([, step]) => step);
        const traces = own.filter((step) => step !== 'checkpoint');
        const { restarts, checkpoints, failures } = report.jobs.find((job) => job.id === id);
        expect([restarts, checkpoints.completed]).toEqual([traces.length, own.length - traces.length]);
        expect(failures.map(({ cause, count }) => [cause, count])).toEqual(
          [...new Set(traces.toReversed())].map((trace) => [
            trace.split('\n')[0],
            traces.filter((other) => other === trace).length,
          ]),
        );
      }
    };
    fc.assert(fc.property(steps, orders, holds), { seed: SEED, numRuns: sized(40, 3000) });
  });
});

test('a log that starts in the middle of a loop counts the restarts before it', () => {
  const cluster = new Cluster().start('taskmanager1');
  const job = cluster.submit('orders');
  for (let turn = 0; turn < 7; turn++) job.failTask(NULL).restart();
  cluster.logs.jobmanager = '';
  job.failTask(NULL).restart();
  expect(cluster.report(['jobmanager']).jobs).toMatchObject([
    { name: 'orders', restarts: 8, failures: [{ outcome: 'looping' }] },
  ]);
});

test("the adaptive scheduler's restart is not taken for a cancellation", () => {
  const cluster = new Cluster().start('taskmanager1');
  const job = cluster.submit('orders').failTask(NULL);
  cluster.log(
    'jobmanager',
    'org.apache.flink.runtime.scheduler.adaptive.AdaptiveScheduler',
    `Restarting job.\n${NULL}`,
  );
  job.state('RUNNING', 'CANCELLING').state('CANCELLING', 'CANCELED');
  expect(cluster.report().jobs).toMatchObject([{ state: 'RESTARTING', restarts: 1, failures: [{ count: 1 }] }]);
  job.state('CREATED', 'RUNNING');
  expect(cluster.report().jobs).toMatchObject([{ state: 'RUNNING', restarts: 1 }]);
});

test('a cluster that cannot start has a failure outside any job', () => {
  const cluster = new Cluster().start();
  const trace = thrownByFlink('java.net.BindException: Address already in use');
  cluster.log(
    'jobmanager',
    'org.apache.flink.runtime.entrypoint.ClusterEntrypoint',
    `Could not start cluster entrypoint X.\n${trace}`,
    'ERROR',
  );
  const [entry, another] = cluster.report().jobs;
  expect([entry.name, entry.id, another]).toEqual([undefined, undefined, undefined]);
  expect(entry.failures).toMatchObject([{ cause: 'java.net.BindException: Address already in use' }]);
});

test('the diagnostics with which a cluster shuts down are a failure, although they are logged at INFO', () => {
  const line = (status) =>
    `2024-01-31 12:00:00,000 INFO  a.ClusterEntrypoint [] - Shutting YarnJobClusterEntrypoint down with application status ${status}`;
  expect(reportOn(read(`${line('FAILED')}. Diagnostics ${HEAP}\n`)).jobs[0].failures).toMatchObject([
    { code: 'heap-space' },
  ]);
  expect(reportOn(read(`${line('SUCCEEDED')}. Diagnostics null.\n`)).result).toBe('no-failure');
});

test("a library's exception is called a fault of its own only where it gives no reason", () => {
  const codeOf = (exception) => reportOn(read(`${thrownByFlink(exception)}\n`)).jobs[0].failures[0].code;
  expect(codeOf('java.lang.NullPointerException')).toBe('library-fault');
  expect(codeOf('java.lang.NullPointerException: The frobnicator needs a name')).toBeUndefined();
});

test('a warning is no failure merely for its wording', () => {
  const cluster = new Cluster().start('taskmanager1');
  cluster.submit('orders').checkpoint();
  const warning = `Trying again\n${thrownByFlink('java.io.IOException: The quux was not found')}`;
  cluster.log('taskmanager1', 'org.apache.zzz.Quux', warning, 'WARN');
  expect(cluster.report().result).toBe('no-failure');
});

test('an unknown failure shows its root exception, and has no advice', () => {
  const cluster = new Cluster().start('taskmanager1');
  const trace = `${thrownByFlink('java.lang.RuntimeException: outer')}\nCaused by: ${thrownByFlink('org.apache.zzz.QuuxException: the frobnicator is sad')}`;
  cluster.submit('orders').failTask(trace).giveUp(trace);
  const [failure] = cluster.report().jobs[0].failures;
  expect(failure.cause).toBe('org.apache.zzz.QuuxException: the frobnicator is sad');
  expect([failure.code, failure.explanation, failure.remedy]).toEqual([undefined, undefined, undefined]);
});

test('input without a failure is told from input that was not understood', () => {
  expect(reportOn(read('Dear all,\nthe meeting is at noon.\n')).result).toBe('not-understood');
  expect(reportOn([]).result).toBe('not-understood');
  expect(reportOn(read('2024-01-31 12:00:00,000 INFO  a.B [] - fine\n')).result).toBe('no-failure');
});

test('what is kept does not grow with the log, and a flood of other exceptions does not push the failure out', () => {
  const cluster = new Cluster().start('taskmanager1');
  const job = cluster.submit('orders').failTask(BAD_NUMBER).restart();
  const history = new JobHistory();
  const sizeAfter = (turns: number) => {
    for (let turn = 0; turn < turns; turn++) {
      const word = (cluster.time + turn).toString(26).replace(/\d/g, (digit) => 'QRSTUVWXYZ'[digit]);
      cluster.log(
        'taskmanager1',
        'com.example.Parse',
        `Skipped\n${thrownByFlink(`a.b.NoisyException: ${word}`)}`,
        'WARN',
      );
      job.checkpoint();
    }
    for (const record of cluster.records()) history.add(record);
    for (const container of Object.keys(cluster.logs)) cluster.logs[container] = '';
    return JSON.stringify([...history.jobs.values()].map((log) => [log, log.allGroups(), log.checkpoints.list()]))
      .length;
  };
  const early = sizeAfter(500);
  expect(sizeAfter(2000)).toBeLessThan(early * 1.2);
  const { jobs, notes } = reportOf(history);
  expect(jobs[0]).toMatchObject({
    checkpoints: { completed: 2500 },
    failures: [{ cause: expect.stringContaining('NumberFormat') }],
  });
  expect(notes).toEqual([expect.stringContaining('made room')]);
});

describe('an excerpt', () => {
  test('of a shutdown that shows a known exception is no all-clear', () => {
    const { result } = reportOn(
      read(
        '2024-01-31 12:00:00,000 INFO  org.apache.flink.runtime.entrypoint.ClusterEntrypoint [] - Shutting ' +
          'StandaloneSessionClusterEntrypoint down with application status UNKNOWN.\n' +
          'Caused by: java.io.IOException: No space left on device\n',
      ),
    );
    expect(result).toBe('failure');
  });

  test('leads with its exception, and not with a line above it that was not understood', () => {
    const { jobs } = reportOn(read(`12:00:INFO:plugins:No module named optional_part\n${HEAP}\n`));
    expect(jobs[0].failures[0].code).toBe('heap-space');
  });
});

test('the failures of a restart loop are classified once, though each attempt has another number', () => {
  const reader = new SightingReader([]);
  const [first, second] = [7, 8].map((attempt) => {
    const message = `Map (1/2) (${'a'.repeat(32)}_${'b'.repeat(32)}_0_${attempt}) switched from RUNNING to FAILED on tm-1.`;
    const stack = 'java.lang.IllegalStateException: boom\n\tat com.acme.Map.map(Map.java:1)';
    return reader.read({ level: 'INFO', message, stack, fields: {} }, eventOf(message));
  });
  expect(first.classified.cause).toContain('boom');
  expect(second.classified).toBe(first.classified);
});

test('a paste that starts at a stack trace gives it to the job that restarts right after, and to no later one', () => {
  const line = (minute, message) => `2024-01-31 12:0${minute}:00,000 INFO  a.B [] - ${message}\n`;
  const restart = (minute) => line(minute, `Job orders (${'a'.repeat(32)}) switched from state RUNNING to RESTARTING.`);
  const failing = (minute) =>
    reportOn(read(`${BAD_NUMBER}\n${line(0, 'Clearing slots')}${restart(minute)}`))
      .jobs.filter(({ failures }) => failures.length > 0)
      .map(({ name, failures }) => [name, failures[0].code]);
  expect(failing(0)).toEqual([['orders', 'number-format']]);
  expect(failing(5)).toEqual([[undefined, 'number-format']]);
});
