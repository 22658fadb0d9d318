import type { JobReport } from '../../jobs/report';
import { jobTitle } from '../../jobs/wording';

/** `unhealthy`: it had a failure or restarts, or has a health finding, but is not failing now. `unknown`: the logs do not give its state. */
export type Health = 'failing' | 'unhealthy' | 'healthy' | 'stopped' | 'unknown';

/** How a job stands, for a list of jobs. */
export interface JobStanding {
  /** Finds the job again in a later report. */
  readonly key: string;
  readonly title: string;
  readonly health: Health;
  /** Such as `Restart loop`, `Failed` or `Running`. */
  readonly state: string;
  readonly restarts: number;
  readonly summary: string;
  /** The title of its most urgent failure or health finding. */
  readonly failure?: string;
}

/** @param isWhole All of the source has been read. Until then, no job is given an all-clear. */
export function standingOf(job: JobReport, isWhole: boolean): JobStanding {
  const { restarts, summary, failures } = job;
  const [seen, state] = healthOf(job);
  const health = seen === 'healthy' && !isWhole ? 'unknown' : seen;
  return {
    key: jobKey(job),
    title: jobTitle(job),
    health,
    state,
    restarts,
    summary,
    failure: (failures[0] ?? job.health?.findings[0])?.title,
  };
}

/** A job's name may be learnt late, so it counts only where the id is absent, or one that many clusters give. */
export const jobKey = ({ id = '', name = '', label }: JobReport): string =>
  /^0*\d?$/.test(id) ? `${id} ${label ?? name}` : id;

function healthOf({ id, state, restarts, health, failures: [failure] }: JobReport): [Health, string] {
  const word = state && state[0] + state.slice(1).toLowerCase();
  if (state?.startsWith('FAIL')) return ['failing', word!];
  if (failure?.outcome === 'looping') return ['failing', 'Restart loop'];
  if (failure?.outcome === 'recovered' && state === 'RUNNING') return ['unhealthy', 'Recovered'];
  if (failure?.outcome === 'recovered' || failure?.outcome === 'earlier') return ['unhealthy', word ?? 'Recovered'];
  if (failure?.outcome === 'restarted' && state === 'RUNNING') return ['failing', 'Restarted'];
  if (failure) return ['failing', state === 'RESTARTING' ? word! : word ? `${word}, with a failure` : 'Failure'];
  if (word === undefined) return ['unknown', id === undefined ? 'Only warnings' : 'State unknown'];
  if (health?.findings.length) return ['unhealthy', `${word}, unhealthy`];
  if (restarts > 0) return ['unhealthy', word];
  return [state === 'RUNNING' || state === 'FINISHED' ? 'healthy' : 'stopped', word];
}
