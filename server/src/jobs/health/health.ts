import type { InspectedJob, Reading, SubtaskReading } from '../cluster/inspection';
import { maskSecrets } from '../masking';
import { highest, subtasksOf, total, type HealthCheck, type RunningJob } from './check';
import { backPressure } from './checks/back-pressure';
import { checkpoints } from './checks/checkpoints';
import { dataSkew } from './checks/data-skew';
import { growingLag } from './checks/growing-lag';
import { lateRecords } from './checks/late-records';
import { memory } from './checks/memory';
import { stalledWatermark } from './checks/stalled-watermark';
import type { GraphMark, GraphVertex, HealthCode, HealthFinding, JobHealth } from './report';

/** A cause comes before what may follow from it. */
const CHECKS: readonly HealthCheck[] = [
  memory,
  dataSkew,
  backPressure,
  stalledWatermark,
  lateRecords,
  growingLag,
  checkpoints,
];

const MARKS: Partial<Record<HealthCode, readonly [blamed: GraphMark, affected?: GraphMark]>> = {
  'back-pressure': ['bottleneck', 'back-pressured'],
  'data-skew': ['skewed'],
  'stalled-watermark': ['idle-input', 'stalled-watermark'],
  'future-watermark': ['future-watermark'],
  'late-records': ['late-records'],
  'growing-lag': ['lagging'],
};

function runningJob(job: InspectedJob, readings: readonly Reading[]): RunningJob {
  const deployed = job.deployed ?? job.now;
  const [reading, earlier] = readings.filter(({ time, subtasks }) => time > deployed && job.id in subtasks).reverse();
  return { job, ageMs: job.now - deployed, reading, earlier };
}

/** A batch job runs as fast as its slowest task by design, and has neither checkpoints nor watermarks. */
const checksFor = ({ isBatch }: InspectedJob): readonly HealthCheck[] => (isBatch ? [memory] : CHECKS);

const hasFigure = ({ job, reading }: RunningJob, figure: keyof SubtaskReading): boolean =>
  job.vertices.some((vertex) => highest(subtasksOf(vertex, job, reading), figure) !== undefined);

function obstacleTo(check: HealthCheck, running: RunningJob): string | undefined {
  if (running.job.vertices.some(({ state }) => state !== 'RUNNING' && state !== 'FINISHED') && !running.job.isBatch)
    return 'not all tasks are running';
  if (check.warmUpMs === undefined) return undefined;
  if (running.ageMs < check.warmUpMs) return 'its tasks have only just started';
  if (!hasFigure(running, 'recordsPerSecond')) return 'its TaskManagers gave no recent metrics';
  if (check.needs && !hasFigure(running, check.needs)) return 'Flink has no such metric for this job';
  const isOpen = !running.earlier && check.isInDoubt?.(running) && check.find(running).length === 0;
  return isOpen ? 'that takes a second reading' : undefined;
}

/** Whether a second reading is worth waiting for. */
export function leavesDoubt(job: InspectedJob, reading: Reading): boolean {
  const running = runningJob(job, [reading]);
  return checksFor(job).some((check) => running.ageMs >= (check.warmUpMs ?? 0) && check.isInDoubt?.(running));
}

/** Undefined for a job that does not run. */
export function healthOf(job: InspectedJob, readings: readonly Reading[]): JobHealth | undefined {
  if (job.state !== 'RUNNING') return undefined;
  const running = runningJob({ ...job, vertices: maskedVertices(job) }, readings);
  const checks = checksFor(job).map((check) => ({ check, obstacle: obstacleTo(check, running) }));
  const possible = checks.filter(({ obstacle }) => obstacle === undefined).map(({ check }) => check);
  const subjectsWith = (wanted: string): string[] =>
    checks.filter(({ obstacle }) => obstacle === wanted).map(({ check }) => check.subject);
  return {
    findings: possible.flatMap((check) => check.find(running)),
    checked: possible.filter((check) => !check.hasFailure?.(running)).map(({ subject }) => subject),
    unchecked: [...new Set(checks.flatMap(({ obstacle }) => obstacle ?? []))].map(
      (obstacle) => `${subjectsWith(obstacle).join(', ')} (${obstacle})`,
    ),
  };
}

/** A SQL task's name may quote a table's options. */
const maskedVertices = ({ vertices }: InspectedJob): InspectedJob['vertices'] =>
  vertices.map((vertex) => ({ ...vertex, name: maskSecrets(vertex.name) }));

export function graphOf(
  job: InspectedJob,
  readings: readonly Reading[],
  findings: readonly HealthFinding[],
): GraphVertex[] {
  const { reading } = runningJob(job, readings);
  return maskedVertices(job).map((vertex) => {
    const subtasks = subtasksOf(vertex, job, reading);
    const marks = findings.flatMap(({ code, vertex: blamed, affected }) => [
      blamed === vertex.id ? MARKS[code]?.[0] : undefined,
      affected?.includes(vertex.id) ? MARKS[code]?.[1] : undefined,
    ]);
    return {
      ...vertex,
      busy: highest(subtasks, 'busy'),
      backPressured: highest(subtasks, 'backPressured'),
      recordsPerSecond: total(subtasks, 'recordsPerSecond'),
      pendingRecords: total(subtasks, 'pendingRecords'),
      marks: [...new Set(marks.filter((mark) => mark !== undefined))],
    };
  });
}
