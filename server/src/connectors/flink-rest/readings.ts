import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs } from '../../core/retry';
import type { InspectedJob, JvmReading, Reading, SubtaskReading, Vertex } from '../../jobs/cluster/inspection';
import type { FlinkRestClient } from './client';
import { unlessGone } from './errors';
import { jobPath } from './jobs';
import { queriesFor } from './metrics';

/** A request makes the JobManager renew metrics that are older than this, and is itself answered from the old ones. */
const RENEWAL_MS = 10_000;
const POLL_MS = 250;
/** The TaskManagers' metrics arrive after the JobManager's own: a little, or much where one is under strain. */
const ARRIVAL_MS = 400;
/** A TaskManager's answer to the renewal before the last still counts. */
const MAX_LAG_MS = RENEWAL_MS + 5000;
const PATIENCE_MS = 5000;
/** A TaskManager that is mostly collecting garbage takes this long, and its metrics are the ones that matter. */
const LATE_MS = 25_000;
const LONGEST_PAUSE_MS = 2000;

const TASK_METRIC =
  /^(busyTimeMsPerSecond|backPressuredTimeMsPerSecond|numRecords(In|Out)PerSecond|numRecordsIn|currentInputWatermark|accumulate\w+TimeMs)$|^[^.,]+\.(currentOutputWatermark|pendingRecords|numRecordsOutPerSecond|numLateRecordsDropped)$/;
const JVM_METRIC = /^Status\.JVM\.(Memory\.Heap\.(Used|Max)|GarbageCollector\.[^.,]+\.Time(MsPerSecond)?)$/;
/** The sum of all collectors, and those that work beside the program. */
const NO_PAUSE = /\.All\.|Concurrent|Cycles/;

type Values = (readonly [id: string, value: number])[];

export interface ReadingOptions {
  readonly after?: Reading;
  readonly signal?: AbortSignal;
  /** Told that a TaskManager is slow to give its metrics. Only with it is that waited for. */
  readonly onLate?: () => void;
}

/** Metrics no older than Flink's renewal interval, and later than `after`. Undefined where Flink gives none. */
export async function takeReading(
  client: FlinkRestClient,
  jobs: readonly InspectedJob[],
  { after, signal, onLate }: ReadingOptions,
): Promise<Reading | undefined> {
  const [oldest] = jobs.toSorted((a, b) => runningSince(a) - runningSince(b)) as [InspectedJob];
  const deadline = Date.now() + PATIENCE_MS + (after ? RENEWAL_MS : 0);
  const earliest = after ? after.time + 1 : oldest.now - RENEWAL_MS;
  let time: number | undefined;
  // A job's running time tells when the metrics were taken, by the cluster's clock.
  while (!(time! >= earliest)) {
    if (Date.now() > deadline) return undefined;
    await sleep(time === undefined ? 0 : POLL_MS, undefined, { signal });
    const values = await valuesOf(client, `${jobPath(oldest.id)}/metrics`, ['runningTime', 'uptime']);
    time = runningSince(oldest) + (values[0]?.[1] ?? NaN);
  }
  const asked = Date.now();
  for (let tries = 1; ; tries++) {
    await sleep(backoffMs(tries, { firstPauseMs: ARRIVAL_MS, longestPauseMs: LONGEST_PAUSE_MS }), undefined, {
      signal,
    });
    const reading = await readingOf(client, jobs, time!);
    const outdated = jobs.filter((job) => isOutdated(job, reading, after)).map(({ id }) => id);
    if (outdated.length > 0 && Date.now() - asked < (onLate ? LATE_MS : LONGEST_PAUSE_MS)) {
      if (tries === 3) onLate?.();
      continue;
    }
    const current = Object.entries(reading.subtasks).filter(([id]) => !outdated.includes(id));
    return { ...reading, subtasks: Object.fromEntries(current) };
  }
}

async function readingOf(client: FlinkRestClient, jobs: readonly InspectedJob[], time: number): Promise<Reading> {
  const [subtasks, taskManagers] = await Promise.all([
    byId(jobs, (job) => byId(job.vertices, (vertex) => subtaskReadings(client, job, vertex))),
    byId(
      [...new Set(jobs.flatMap((job) => job.taskManagers))].map((id) => ({ id })),
      ({ id }) => jvmReading(client, id),
    ),
  ]);
  return { time, subtasks, taskManagers };
}

/** Until a TaskManager answers, Flink serves what it said last, however long ago that was. */
function isOutdated({ id, vertices, deployed = Infinity }: InspectedJob, reading: Reading, after?: Reading): boolean {
  const leastAgeMs = reading.time - deployed - MAX_LAG_MS;
  const steady = vertices.filter(({ running, parallelism }) => leastAgeMs > 0 && running === parallelism);
  return steady.some((vertex) =>
    reading.subtasks[id]![vertex.id]!.some(({ ageMs, recordsPerSecond }, index) => {
      const before = after?.subtasks[id]?.[vertex.id]?.[index]?.ageMs;
      return recordsPerSecond === undefined || ageMs! < leastAgeMs || ageMs! <= before!;
    }),
  );
}

const runningSince = ({ states }: InspectedJob): number => states.at(-1)?.time ?? 0;

async function byId<Item extends { id: string }, Value>(
  items: readonly Item[],
  read: (item: Item) => Promise<Value>,
): Promise<Record<string, Value>> {
  return Object.fromEntries(await Promise.all(items.map(async (item) => [item.id, await read(item)] as const)));
}

async function idsAt(client: FlinkRestClient, path: string, wanted: RegExp): Promise<string[]> {
  return (await client.list<{ id: string }>(path).catch(unlessGone))
    .map(({ id }) => id)
    .filter((id) => wanted.test(id));
}

async function valuesOf(client: FlinkRestClient, path: string, ids: readonly string[]): Promise<Values> {
  const replies = await Promise.all(
    queriesFor(ids).map((query) =>
      client.list<{ id: string; value: string }>(`${path}?get=${query}`).catch(unlessGone),
    ),
  );
  return replies
    .flat()
    .map(({ id, value }) => [id, Number(value)] as const)
    .filter(([, value]) => !Number.isNaN(value));
}

function combined(values: Values, name: RegExp, combine: (a: number, b: number) => number): number | undefined {
  const found = values.filter(([id]) => name.test(id)).map(([, value]) => value);
  return found.length === 0 ? undefined : found.reduce((a, b) => combine(a, b));
}

const add = (a: number, b: number): number => a + b;
const share = (msPerSecond: number | undefined): number | undefined => msPerSecond && msPerSecond / 1000;
/** Flink writes the least and the greatest Long for "none yet" and "ended". */
const watermark = (time: number | undefined): number | undefined =>
  Math.abs(time!) >= 2 ** 63 ? time! * Infinity : time;

async function subtaskReadings(client: FlinkRestClient, job: InspectedJob, vertex: Vertex): Promise<SubtaskReading[]> {
  const path = `${jobPath(job.id)}/vertices/${encodeURIComponent(vertex.id)}`;
  const isSource = vertex.inputs.length === 0;
  // A task counts only the records that cross the network, so a source's rate is that of its operator.
  const ids = (await idsAt(client, `${path}/subtasks/metrics`, TASK_METRIC)).filter(
    (id) => !id.endsWith('.numRecordsOutPerSecond') || (isSource && id.startsWith('Source')),
  );
  const bySubtask = Array.from({ length: vertex.parallelism }, (): Values => []);
  const asked = bySubtask.flatMap((_, index) => ids.map((id) => `${index}.${id}`));
  for (const entry of await valuesOf(client, `${path}/metrics`, asked)) bySubtask[parseInt(entry[0])]?.push(entry);
  return bySubtask.map((values) => {
    const highest = (name: RegExp): number | undefined => combined(values, name, Math.max);
    return {
      busy: share(highest(/\.busyTimeMsPerSecond$/)),
      backPressured: share(highest(/\.backPressuredTimeMsPerSecond$/)),
      recordsPerSecond: isSource
        ? (highest(/\.Source.*\.numRecordsOutPerSecond$/) ?? highest(/\.numRecordsOutPerSecond$/))
        : highest(/\.numRecordsInPerSecond$/),
      inputWatermark: watermark(highest(/\.currentInputWatermark$/)),
      outputWatermark: watermark(highest(/\.currentOutputWatermark$/)),
      // A source with a thread of its own has no busy time.
      ageMs:
        highest(/\.accumulateBusyTimeMs$/) === undefined ? undefined : combined(values, /\.accumulate\w+TimeMs$/, add),
      receivedRecords: highest(/\.numRecordsIn$/),
      lateRecords: combined(values, /\.numLateRecordsDropped$/, add),
      pendingRecords: combined(values, /\.pendingRecords$/, add),
    };
  });
}

async function jvmReading(client: FlinkRestClient, id: string): Promise<JvmReading> {
  const path = `/taskmanagers/${encodeURIComponent(id)}/metrics`;
  const ids = (await idsAt(client, path, JVM_METRIC)).filter((name) => !NO_PAUSE.test(name));
  const values = await valuesOf(client, path, ids);
  return {
    heapUsed: combined(values, /Heap\.Used$/, add),
    heapMax: combined(values, /Heap\.Max$/, add),
    gcMs: combined(values, /\.Time$/, add),
    gcShare: share(combined(values, /\.TimeMsPerSecond$/, add)),
  };
}
