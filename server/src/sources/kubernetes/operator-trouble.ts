import { firstSeen, lastSeen } from '../../connectors/kubernetes/events';
import type { KubernetesEvent, OperatorResource } from '../../connectors/kubernetes/objects';
import { firstLineOf } from '../../core/lines';
import { sentence, type Trouble } from './trouble';

const MAX_WARNINGS = 3;
const MAX_WARNING_LENGTH = 300;

interface OperatorError {
  readonly type?: string;
  readonly message?: string;
  readonly additionalMetadata?: { readonly reason?: string };
  readonly throwableList?: readonly OperatorError[];
}

/**
 * What the operator says of a FlinkDeployment or FlinkSessionJob.
 * @param hasJobs Flink itself has told of its jobs, and knows more about them.
 */
export function* operatorTrouble(
  resource: OperatorResource,
  allEvents: readonly KubernetesEvent[],
  hasJobs: boolean,
): Generator<Trouble> {
  const { kind, metadata, status: { error, lifecycleState, jobStatus, reconciliationStatus } = {} } = resource;
  const subject = `the ${kind} ${metadata.name}`;
  const warnings = allEvents.filter(
    ({ type, involvedObject: { kind: about, name, uid = metadata.uid } }) =>
      type === 'Warning' && about === kind && name === metadata.name && uid === metadata.uid,
  );
  const said = error ? errorText(error) : '';
  const isInStatus = ({ message = '' }: KubernetesEvent): boolean =>
    message !== '' && said.includes(message.split(/\n| -> /, 1)[0]!);
  if (said) {
    // The status does not say since when.
    const event = warnings.findLast(isInStatus);
    const message = `The operator reports for ${subject}:\n${said}`;
    yield { id: `${metadata.uid} ${said}`, time: event && firstSeen(event), message, isOngoing: true };
  }
  if ([lifecycleState, reconciliationStatus?.state].includes('ROLLED_BACK'))
    yield { message: `The operator rolled ${subject} back to its last stable spec.`, isOngoing: true };
  const exceptions = hasJobs ? [] : warnings.filter(({ reason }) => reason === 'JobException');
  for (const event of exceptions)
    yield { id: event.metadata.uid, time: firstSeen(event), message: event.message ?? '' };
  if (!said && !hasJobs && exceptions.length === 0 && [lifecycleState, jobStatus?.state].includes('FAILED'))
    yield { message: `The operator reports that ${subject} has FAILED, and gives no reason.`, isOngoing: true };

  if (lifecycleState === 'SUSPENDED') yield `The operator reports that ${subject} is suspended.`;
  else if (isAtRest(resource) && !hasJobs) yield `The operator reports that the job of ${subject} has finished.`;
  if (!said && !lifecycleState && !reconciliationStatus?.state && !jobStatus?.state)
    yield `The operator has not handled ${subject}. Check that it runs, and that it watches this namespace.`;
  const others = warnings.filter((event) => event.reason !== 'JobException' && !isInStatus(event));
  for (const event of [...new Map(others.map((each) => [each.reason, each])).values()]
    .sort((a, b) => lastSeen(a) - lastSeen(b))
    .slice(-MAX_WARNINGS))
    yield sentence(
      `The operator warned of ${subject} (${event.reason})`,
      event.message && firstLineOf(event.message).slice(0, MAX_WARNING_LENGTH),
    );
}

/** It is not meant to run, so that it is right to have no pods. */
export const isAtRest = ({ status }: OperatorResource): boolean =>
  status?.lifecycleState === 'SUSPENDED' ||
  (status?.lifecycleState !== 'UPGRADING' && status?.jobStatus?.state === 'FINISHED');

/** As Java prints a chain of exceptions. The operator writes it as JSON, and some errors as plain text. */
function errorText(written: string): string {
  try {
    const error = JSON.parse(written) as OperatorError;
    const lines = [error, ...(error.throwableList ?? [])].map(
      ({ type, message, additionalMetadata: { reason } = {} }) => [type, reason, message].filter(Boolean).join(': '),
    );
    return lines.join('\nCaused by: ') || written;
  } catch {
    return written;
  }
}
