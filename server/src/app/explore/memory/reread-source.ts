import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { ERROR_RANK, levelRank, WARN_RANK } from '../../../logs/levels';
import { selectsEverything } from '../../../logs/query/syntax';
import type { LogRecord } from '../../../logs/record';
import type { SourceStatus } from '../data';
import type { ContainerCount, Results, Selection, SourceContext } from '../source';
import { BufferedSource } from './buffered-source';
import { EndFirstResults } from './end-first-results';
import { Feed, type FeedReports, type Reader } from './feed';
import { RereadResults, type Rereader } from './reread-results';

/** The whole reading would take a core from the view, which is still starting and has the last page to show. */
const HEAD_START_MS = 600;

/** A source that can be read again, so that it is searched whole even once it has outgrown the buffer. */
export class RereadSource extends BufferedSource {
  private readonly tally: ContainerTally;
  private readonly end: Feed | undefined;

  /** @param lastRecords Of a source that takes long to read, to show meanwhile. */
  constructor(
    private readonly reread: Rereader,
    context: SourceContext,
    readAll: Reader,
    lastRecords: readonly LogRecord[],
  ) {
    const tally = new ContainerTally();
    super(async function* (reports: FeedReports) {
      if (lastRecords.length > 0) await sleep(HEAD_START_MS);
      for await (const batch of readAll(reports)) {
        tally.add(batch);
        yield batch;
      }
    }, context);
    this.tally = tally;
    if (lastRecords.length > 0) this.end = new Feed(() => Readable.from([lastRecords]), context);
  }

  override get status(): SourceStatus {
    return { ...this.feed.status, opensAt: this.end && 'end' };
  }

  get revision(): 'held' | 'outgrown' {
    return this.feed.buffer.evicted.count === 0 && !(this.end && this.feed.isLoading) ? 'held' : 'outgrown';
  }

  override select(selection: Selection, signal: AbortSignal): Results {
    if (this.end && selectsEverything(selection.query))
      return new EndFirstResults(this.feed, this.end, this.reread, selection, { ...this.context, signal });
    if (this.revision === 'held') return super.select(selection, signal);
    return new RereadResults(this.feed, this.reread, selection, { ...this.context, signal });
  }

  override containers(): readonly ContainerCount[] {
    return this.tally.counts;
  }
}

/** Counts evicted records too, since a click in the tree finds them again. */
class ContainerTally {
  readonly counts: { job?: string; container?: string; count: number; errors: number; warnings: number }[] = [];
  private readonly byJob = new Map<string | undefined, Map<string | undefined, ContainerTally['counts'][number]>>();

  add(records: readonly LogRecord[]): void {
    for (const { job, container, level } of records) {
      let containers = this.byJob.get(job);
      // A value cut from a chunk of a file would keep the whole chunk alive.
      if (!containers) {
        containers = new Map();
        this.byJob.set(structuredClone(job), containers);
      }
      let tally = containers.get(container);
      if (!tally) {
        tally = structuredClone({ job, container, count: 0, errors: 0, warnings: 0 });
        containers.set(tally.container, tally);
        this.counts.push(tally);
      }
      const rank = levelRank(level);
      tally.count++;
      if (rank >= ERROR_RANK) tally.errors++;
      else if (rank === WARN_RANK) tally.warnings++;
    }
  }
}
