import { FlinkRestFailure } from '../../connectors/flink-rest/errors';
import type { LogServer } from '../../connectors/flink-rest/log-folders';
import { waitingReason, type YarnApplication } from '../../connectors/yarn/applications';
import { listAttempts } from '../../connectors/yarn/attempts';
import { ContainerLogs } from '../../connectors/yarn/container-logs';
import type { ResourceManager } from '../../connectors/yarn/resource-manager';
import { Failure } from '../../core/errors';
import { firstLineOf } from '../../core/lines';
import type { LogRecord } from '../../logs/record';
import { zoneWithOffset } from '../../logs/time/zone';
import { ClusterLogs } from '../flink-rest/read-logs';
import type { RecordBatches, SourceReadOptions, SourceState } from '../kind';
import type { RecordSelection } from '../selection';
import type { StateReporter } from '../state-reporter';
import { readAggregatedLogs } from './aggregated-logs';
import { GivenRecords } from './given-records';
import { ProxyLogs } from './proxy-logs';

/** Reads one application from wherever its logs are: on its nodes, behind the proxy, or aggregated once it has ended. */
export class ApplicationLogs {
  hasEnded = false;
  private running: ClusterLogs | undefined;
  private proxy: ProxyLogs | undefined;
  private readonly given: GivenRecords;
  private readonly told = new Set<string>();

  constructor(
    private readonly manager: ResourceManager,
    readonly id: string,
    private selection: RecordSelection,
    private readonly options: SourceReadOptions & { readonly signal: AbortSignal },
    private readonly reporter: StateReporter,
  ) {
    this.given = new GivenRecords(selection.from === 'latest' ? Date.now() : undefined);
  }

  get isBehind(): boolean {
    return this.running?.isBehind ?? false;
  }

  /** What has been logged since the last call. */
  async *poll(application: YarnApplication): AsyncGenerator<readonly LogRecord[]> {
    if (this.hasEnded) return;
    if (application.ended === undefined) {
      this.running ??= await this.open(application);
      for await (const batch of this.running?.poll() ?? []) yield this.give(batch);
      return;
    }
    const wasFollowed = this.running !== undefined;
    yield this.end();
    this.close();
    this.tell(
      `${this.id} ("${application.name}") has ended as ${application.state}.${application.state === 'KILLED' ? ` ${firstLineOf(application.diagnostics)}` : ''}`,
      false,
    );
    for await (const batch of this.afterEnd(application, wasFollowed))
      yield batch.filter((record) => this.given.isNew(record));
    this.hasEnded = true;
  }

  end(): readonly LogRecord[] {
    const records = this.running?.end(this.options.signal.aborted) ?? [];
    this.running = undefined;
    return this.give(records);
  }

  close(): void {
    this.proxy?.close();
  }

  private async open(application: YarnApplication): Promise<ClusterLogs | undefined> {
    const { state } = application;
    const nodes = await this.onNodes();
    if (nodes instanceof ClusterLogs) return nodes;
    if (state !== 'RUNNING') {
      const reason = nodes?.message ?? firstLineOf(waitingReason(application));
      this.tell(`${this.id} is ${state}, and has no logs that can be read yet. ${reason}`, !this.options.follow);
      return undefined;
    }
    this.proxy ??= new ProxyLogs(this.manager, this.id, this.options.signal);
    const logs = this.from(this.proxy, await this.proxy.zoneOffsetMs());
    this.tell(
      `The logs come through YARN's proxy, which has none of containers that have ended. The nodes have those, but: ${nodes?.message}`,
      false,
    );
    return logs;
  }

  /** Gives the reason where the JobManager's node cannot be read, and nothing where it has no node. */
  private async onNodes(): Promise<ClusterLogs | Failure | undefined> {
    const { container, node } = (await listAttempts(this.manager, this.id)).findLast(({ node }) => node) ?? {};
    if (!container || !node) return undefined;
    const containers = new ContainerLogs(this.manager, this.id);
    try {
      const { zoneOffsetMs } = await containers.folderOf({ container, node });
      return zoneOffsetMs === undefined
        ? new Failure(`The node of ${container} has no log files.`)
        : this.from(containers, zoneOffsetMs);
    } catch (error) {
      if (error instanceof FlinkRestFailure) return error;
      throw error;
    }
  }

  /** Flink's stock layout names no zone. */
  private from(server: LogServer, zoneOffsetMs: number): ClusterLogs {
    if (!this.selection.isZoneGiven)
      this.selection = { ...this.selection, zone: zoneWithOffset(zoneOffsetMs, Date.now()) };
    return new ClusterLogs(server, this.selection, this.options, this.reporter);
  }

  /** Without aggregation, the nodes keep the logs for some hours. With it, they may redirect to a log server. */
  private async *afterEnd(application: YarnApplication, wasFollowed: boolean): RecordBatches {
    let reason = 'Log aggregation is off, and its nodes no longer serve them.';
    if ((await listAttempts(this.manager, this.id)).every(({ container }) => !container)) return;
    const onState = (state: SourceState): void => this.reporter.report(state);
    try {
      if (application.logAggregation !== 'DISABLED') {
        yield* readAggregatedLogs(this.manager, application, { ...this.selection, ...this.options, onState });
        return;
      }
    } catch (error) {
      if (error instanceof FlinkRestFailure || !(error instanceof Failure)) throw error;
      reason = `${error.message} Where it works, run: yarn logs -applicationId ${this.id} > ${this.id}.log`;
    }
    this.selection = { ...this.selection, from: undefined };
    const nodes = await this.onNodes();
    if (!(nodes instanceof ClusterLogs))
      return this.tell(`The ${wasFollowed ? 'last lines' : 'logs'} of ${this.id} were not read. ${reason}`, true);
    yield* nodes.poll();
    yield nodes.end(false);
  }

  private give(records: readonly LogRecord[]): readonly LogRecord[] {
    if (this.options.follow) this.given.add(records);
    return records;
  }

  private tell(message: string, isIncomplete: boolean): void {
    if (!this.told.has(message)) this.options.onNotice?.(message.trim(), isIncomplete);
    this.told.add(message);
  }
}
