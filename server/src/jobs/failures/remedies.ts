// Advice that is worked out from figures, for the entries that need more than a placeholder.
import { counted } from '../../core/counted';
import type { Facts } from '../facts';
import { jarOfClass } from './jars';
import type { Details } from './known-failure';

export function slotShortage(details: Details, { slots }: Facts): string {
  const needed = slots?.needed ?? details.needed;
  const has = slots?.total === undefined ? undefined : `the cluster has ${slots.total}`;
  const used = slots?.usedByOtherJobs ? `, of which other jobs use ${slots.usedByOtherJobs}` : '';
  if (needed === undefined) return `The job did not get the task slots that it needs${has ? `; ${has}${used}` : ''}.`;
  return `The job needs ${counted(Number(needed), 'task slot')}, ${has ? `and ${has}${used}` : 'and did not get them'}.`;
}

export function moreSlots(_: Details, { deployment, slots, options }: Facts): string {
  const fit = slots?.total === undefined ? 0 : slots.total - (slots.usedByOtherJobs ?? 0);
  // The cluster's default is no help where the job has a parallelism of its own.
  const isOwn = Number(options.get('parallelism.default')) < (slots?.needed ?? 0);
  const setting = isOwn ? 'or where the job sets it' : 'or `parallelism.default`';
  const basic =
    slots?.total === 0
      ? 'No TaskManager was registered, so start one.'
      : `Lower the parallelism (\`-p\`, ${setting})${fit > 0 ? ` to ${fit}` : ''}, start more TaskManagers, or raise \`taskmanager.numberOfTaskSlots\`.`;
  const pending = {
    yarn: 'On YARN, check that the queue has the memory and vcores for the containers that Flink requests.',
    kubernetes: 'On Kubernetes, `kubectl describe pod` says why TaskManager pods are pending or failing.',
    standalone: 'If TaskManagers are missing from the web UI, their logs say why they did not register.',
  };
  const unknown =
    'If TaskManagers are missing from the web UI, their logs say why they did not register; on YARN or Kubernetes the queue or quota may lack the resources.';
  return `${basic} ${deployment ? pending[deployment] : unknown}`;
}

export function stoppedTaskManager(_: Details, { lostTaskManager: lost }: Facts): string {
  if (lost?.log === 'exits') {
    return 'The TaskManager shut down, and its log shows no signal from outside. A fatal error of its own does that, and so does a call of `System.exit()` in a job or library.';
  }
  return lost?.signal
    ? `The TaskManager received ${lost.signal}, so something outside Flink stopped it: a stop script, a closed terminal, YARN, or Kubernetes on an eviction, rollout or failed probe.`
    : 'The TaskManager that ran the task was stopped or gave up its slots: by a signal, a scale-down, an eviction, or a fatal error of its own.';
}

export function findWhoStopped(_: Details, { lostTaskManager: lost }: Facts): string {
  if (lost?.log === 'exits') {
    return 'If its log ends with no error, set `cluster.intercept-user-system-exit` to `LOG` to see who calls `System.exit()`, and throw an exception there instead.';
  }
  const look = lost?.signal
    ? "If nobody stopped it on purpose, read the pod's events, the NodeManager's log or the system's journal at that time."
    : "Read the last lines of that TaskManager's log, and its pod's events or container's diagnostics.";
  return `${look} A restart strategy with checkpoints lets the job ride this out.`;
}

export function lostTaskManager(details: Details, facts: Facts): string {
  const { lostTaskManager: lost } = facts;
  if (lost?.signal) return stoppedTaskManager(details, facts);
  if (lost?.log === 'stops') {
    return 'The log of this TaskManager stops without a shutdown message, so its process was killed or its machine went down.';
  }
  return lost?.log === 'continues'
    ? 'The TaskManager went on logging, so it was not killed: a long garbage collection pause or the network cut it off.'
    : 'A TaskManager stopped answering. It was killed or crashed, often for its memory use, or a long garbage collection (GC) pause or the network cut it off.';
}

export function findLostTaskManager(details: Details, facts: Facts): string {
  const { lostTaskManager: lost } = facts;
  if (lost?.signal) return findWhoStopped(details, facts);
  const killed =
    'Look for the kill in `dmesg`, in `kubectl describe pod` (`OOMKilled`) or in the YARN diagnostics, and for an `hs_err_pid` file; after a memory kill, raise `taskmanager.memory.process.size` and `taskmanager.memory.jvm-overhead.fraction`.';
  const paused =
    'For long GC pauses, which the GC log shows, give it more heap or keep less state on the heap; raise `heartbeat.timeout` only to ride out short pauses or network faults.';
  if (lost?.log === 'stops') return killed;
  return lost?.log === 'continues' ? paused : `Read the end of that TaskManager's log. ${killed} ${paused}`;
}

export function checkpointTimeout(_: Details, { checkpoints }: Facts): string {
  const seconds = (ms: number): string => `${Number((ms / 1000).toFixed(1))} s`;
  const limit = checkpoints?.timeoutMs ? `within ${seconds(checkpoints.timeoutMs)}` : 'within its timeout';
  const last = checkpoints?.lastDurationMs
    ? ` The last one that completed took ${seconds(checkpoints.lastDurationMs)}.`
    : '';
  return `A checkpoint did not complete ${limit}.${last} Usually back pressure from a slow operator or sink holds the barriers up; large state, slow storage or a source that is busy with a snapshot can too.`;
}

export function versionConflict({ owner }: Details): string {
  const jar = jarOfClass(`${owner}.`);
  const library = jar
    ? `\`${jar}\``
    : owner
      ? 'the library with `{owner}`, or of one that this class extends'
      : 'a library or of Flink';
  return `The code[[ in \`{thrower}\`]] was compiled against one version of ${library}, and another one is loaded, from \`lib/\`, Hadoop's class path or the job jar.`;
}

/** Class file version 52 is Java 8. */
export function javaMismatch({ built, runs }: Details): string {
  const release = (version?: string): number => Number.parseInt(version ?? '') - 44;
  const compiled = release(built) > 0 ? `Java ${release(built)}` : 'a newer Java';
  return `A class was compiled for ${compiled}, and ${release(runs) > 0 ? `this JVM is Java ${release(runs)}` : 'this JVM or library is older'}.`;
}
