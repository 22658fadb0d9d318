import { firstLineOf } from '../../core/lines';
import type {
  InspectedJob,
  JobOverview,
  ReportedCheckpoint,
  ReportedCheckpoints,
  ReportedException,
  Vertex,
} from '../../jobs/cluster/inspection';
import { isTerminal } from '../../jobs/events';
import type { FlinkRestClient } from './client';
import { isNotFound, unlessGone } from './errors';

interface JobReply {
  readonly jid: string;
  readonly name: string;
  readonly state: string;
  readonly 'start-time'?: number;
  readonly 'end-time'?: number;
}

interface DetailsReply extends JobReply {
  readonly now?: number;
  readonly timestamps?: Readonly<Record<string, number>>;
  readonly vertices?: readonly {
    id: string;
    name: string;
    parallelism: number;
    status: string;
    tasks?: { RUNNING?: number };
  }[];
  readonly plan?: {
    readonly type?: string;
    readonly nodes?: readonly {
      id: string;
      inputs?: readonly { id: string; ship_strategy?: string; exchange?: string }[];
    }[];
  };
}

interface SubtaskReply {
  readonly attempt: number;
  readonly 'taskmanager-id'?: string;
  readonly 'start-time'?: number;
  readonly 'status-duration'?: { readonly DEPLOYING?: number; readonly INITIALIZING?: number };
}

interface ExceptionReply {
  readonly stacktrace: string;
  readonly timestamp: number;
  readonly taskName?: string;
  readonly taskManagerId?: string;
  readonly concurrentExceptions?: readonly ExceptionReply[];
}

interface CheckpointsReply {
  readonly counts?: { readonly completed: number; readonly failed: number };
  readonly history?: readonly {
    readonly id: number;
    readonly status: string;
    readonly is_savepoint: boolean;
    readonly trigger_timestamp: number;
    readonly end_to_end_duration: number;
    readonly state_size: number;
    readonly failure_message?: string;
  }[];
}

interface CheckpointDetailsReply {
  readonly tasks: Readonly<Record<string, { num_subtasks: number; num_acknowledged_subtasks: number }>>;
}

const timeOrNothing = (time: number | undefined): number | undefined => (time! > 0 ? time : undefined);

function overviewOf({ jid, name, state, 'start-time': start, 'end-time': end }: JobReply): JobOverview {
  return { id: jid, name, state, started: timeOrNothing(start), ended: timeOrNothing(end) };
}

/** A cluster's jobs with their states, in one request. Those that have not ended come first, and then the latest. */
export async function listJobs(client: FlinkRestClient): Promise<JobOverview[]> {
  const jobs = (await client.list<JobReply>('/jobs/overview', 'jobs')).map(overviewOf);
  const rank = ({ state }: JobOverview): number => Number(isTerminal(state));
  return jobs.sort((a, b) => rank(a) - rank(b) || (b.ended ?? b.started ?? 0) - (a.ended ?? a.started ?? 0));
}

export const jobPath = (id: string): string => `/jobs/${encodeURIComponent(id)}`;

/** The reply, or no fields where Flink has no such thing. */
async function optional<Reply extends object>(client: FlinkRestClient, path: string): Promise<Partial<Reply>> {
  try {
    return await client.get<Reply>(path);
  } catch (error) {
    if (isNotFound(error)) return {};
    throw error;
  }
}

export async function inspectJob(client: FlinkRestClient, overview: JobOverview): Promise<InspectedJob> {
  const path = jobPath(overview.id);
  const [details, { exceptionHistory }] = await Promise.all([
    optional<DetailsReply>(client, path),
    optional<{ exceptionHistory: { entries?: ExceptionReply[] } }>(client, `${path}/exceptions`),
  ]);
  const job = details.jid === undefined ? overview : overviewOf(details as JobReply);
  const failovers = (exceptionHistory?.entries ?? []).map(failoverOf).sort((a, b) => a[0]!.time - b[0]!.time);
  const vertices = verticesOf(details);
  const { type, nodes } = details.plan ?? {};
  // Older releases do not name the type.
  const isBatch = type
    ? type === 'BATCH'
    : !!nodes?.some(({ inputs }) => inputs?.some(({ exchange }) => exchange === 'blocking'));
  const asked = isTerminal(job.state) && failovers.length === 0 ? [] : vertices;
  const [checkpoints, ...subtasksByVertex] = await Promise.all([
    // Asking for what a job lacks can leave an error in the JobManager's log.
    isBatch || vertices.length === 0 ? NO_CHECKPOINTS : checkpointsOf(client, path),
    ...asked.map(({ id }) =>
      client.list<SubtaskReply>(`${path}/vertices/${encodeURIComponent(id)}`, 'subtasks').catch(unlessGone),
    ),
  ]);
  const subtasks = subtasksByVertex.flat();
  const highest = (value: (subtask: SubtaskReply) => number | undefined): number =>
    subtasks.reduce((most, subtask) => Math.max(most, value(subtask) ?? 0), 0);
  return {
    ...job,
    now: details.now ?? Date.now(),
    isBatch,
    states: Object.entries(details.timestamps ?? {})
      .flatMap(([state, time]) => (time > 0 ? { state, time } : []))
      .sort((a, b) => a.time - b.time || Number(a.state === job.state) - Number(b.state === job.state)),
    restarts: highest(({ attempt }) => attempt),
    failovers,
    checkpoints,
    vertices,
    taskManagers: [...new Set(subtasks.flatMap((subtask) => subtask['taskmanager-id'] ?? []))],
    deployed: timeOrNothing(highest(runningSince)),
  };
}

function runningSince({ 'start-time': start = 0, 'status-duration': spent = {} }: SubtaskReply): number {
  return start + Math.max(0, spent.DEPLOYING ?? 0) + Math.max(0, spent.INITIALIZING ?? 0);
}

function verticesOf({ vertices = [], plan }: Partial<DetailsReply>): Vertex[] {
  const inputs = new Map(plan?.nodes?.map((node) => [node.id, node.inputs]));
  return vertices.map(({ id, name, parallelism, status, tasks }) => ({
    ...{ id, name, parallelism, state: status, running: tasks?.RUNNING ?? 0 },
    inputs: (inputs.get(id) ?? []).map((input) => ({ id: input.id, strategy: input.ship_strategy })),
  }));
}

function failoverOf(entry: ExceptionReply): ReportedException[] {
  const [root, ...concurrent] = [entry, ...(entry.concurrentExceptions ?? [])].map(
    ({ stacktrace, timestamp, taskName, taskManagerId }): ReportedException => ({
      time: timestamp,
      stack: stacktrace,
      task: taskName?.replace(/ - execution #\d+$/, ''),
      taskManager: taskManagerId,
    }),
  );
  // The failure that ends a job wraps that of a task, which says where it happened.
  const wrapped = concurrent.filter(({ stack }) => !root!.task && root!.stack.includes(firstLineOf(stack)));
  return [...wrapped, root!, ...concurrent.filter((other) => !wrapped.includes(other))];
}

const NO_CHECKPOINTS: ReportedCheckpoints = { isPeriodic: false, completed: 0, failed: 0, latest: [] };

async function checkpointsOf(client: FlinkRestClient, path: string): Promise<ReportedCheckpoints> {
  const [{ counts, history = [] }, { interval, timeout }] = await Promise.all([
    optional<CheckpointsReply>(client, `${path}/checkpoints`),
    optional<{ interval: number; timeout: number }>(client, `${path}/checkpoints/config`),
  ]);
  const latest = history
    .filter((checkpoint) => !checkpoint.is_savepoint)
    .map((checkpoint): ReportedCheckpoint => ({
      id: checkpoint.id,
      status: checkpoint.status === 'COMPLETED' ? 'completed' : checkpoint.status === 'FAILED' ? 'failed' : 'pending',
      time: checkpoint.trigger_timestamp,
      durationMs: Math.max(0, checkpoint.end_to_end_duration),
      sizeBytes: checkpoint.state_size,
      reason: checkpoint.failure_message,
    }))
    .sort((a, b) => a.id - b.id);
  const expired = latest.findLast(({ reason = '' }) => reason.includes('expired'));
  return {
    // Flink writes Long.MAX_VALUE for "never".
    isPeriodic: interval! < Number.MAX_SAFE_INTEGER,
    timeoutMs: timeout,
    completed: counts?.completed ?? 0,
    failed: counts?.failed ?? 0,
    latest,
    expired: expired && { id: expired.id, unacknowledged: await unacknowledgedIn(client, path, expired.id) },
  };
}

async function unacknowledgedIn(client: FlinkRestClient, path: string, id: number): Promise<Record<string, number>> {
  const { tasks = {} } = await optional<CheckpointDetailsReply>(client, `${path}/checkpoints/details/${id}`);
  return Object.fromEntries(
    Object.entries(tasks).map(([vertex, task]) => [vertex, task.num_subtasks - task.num_acknowledged_subtasks]),
  );
}
