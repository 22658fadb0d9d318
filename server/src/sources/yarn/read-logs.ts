import { FlinkRestFailure, isTransient } from '../../connectors/flink-rest/errors';
import { applicationWithId, findApplication, isApplicationId } from '../../connectors/yarn/applications';
import { ResourceManager } from '../../connectors/yarn/resource-manager';
import { systemClock } from '../../core/clock';
import { Failure, messageOf } from '../../core/errors';
import { sleep } from '../../core/sleep';
import type { LogRecord } from '../../logs/record';
import type { Endpoint, YarnConnection } from '../../project/connections';
import type { SourceReadOptions } from '../kind';
import type { RecordSelection } from '../selection';
import { StateReporter } from '../state-reporter';
import { ApplicationLogs } from './application-logs';

const POLL_MS = 1000;
/** Looking for a name lists all of Flink's applications. */
const SUCCESSOR_POLL_MS = 10_000;

/** The logs of an application's containers, merged by time. Following a name goes on to the next application of that name. */
export async function* readApplicationLogs(
  endpoint: Endpoint<YarnConnection>,
  wanted: string,
  selection: RecordSelection,
  options: SourceReadOptions,
): AsyncGenerator<readonly LogRecord[]> {
  const { follow, signal = new AbortController().signal } = options;
  const reporter = new StateReporter(`YARN at ${endpoint.connection.url}`, options);
  const manager = new ResourceManager(endpoint, { signal, onWaiting: (message) => reporter.waiting(message) });
  let logs: ApplicationLogs | undefined;
  try {
    while (!signal.aborted) {
      const ended = logs?.hasEnded ? logs : undefined;
      try {
        const application = await (logs && !ended
          ? applicationWithId(manager, logs.id)
          : findApplication(manager, wanted));
        if (follow && !logs) await manager.learnPair();
        if (application.id !== logs?.id) {
          // A successor is read from its start.
          const from = logs && selection.from === 'latest' ? undefined : selection.from;
          // Two copies of a log are matched by counting records, so both must skip the same ones.
          const chosen = { ...selection, from, contextLines: undefined };
          logs = new ApplicationLogs(manager, application.id, chosen, { ...options, signal }, reporter);
        }
        for await (const batch of logs.poll(application)) if (batch.length > 0) yield batch;
        reporter.report({ state: 'live', isBehind: logs.isBehind });
        if (!follow) break;
      } catch (error) {
        if (signal.aborted) break;
        // A wrong address or name is final. But once it has worked, a cluster in trouble may answer anything.
        if (!follow || !(isTransient(error) || (logs && error instanceof Failure))) throw error;
        reporter.waiting(`${messageOf(error)}${error instanceof FlinkRestFailure ? ' Trying again.' : ''}`);
      }
      // An id has no successor. The source stays open all the same, as `why` asks for the diagnostics only then.
      do await sleep(systemClock, ended && ended === logs ? SUCCESSOR_POLL_MS : POLL_MS, signal);
      while (logs?.hasEnded && isApplicationId(wanted) && !signal.aborted);
    }
    const rest = logs?.end() ?? [];
    if (rest.length > 0) yield rest;
  } finally {
    logs?.close();
    manager.close();
  }
}
