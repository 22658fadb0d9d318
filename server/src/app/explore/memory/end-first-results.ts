import type { LogRecord } from '../../../logs/record';
import type { Anchor, Overview } from '../data';
import type { EntryPage, Neighbourhood, Selection, SourceContext } from '../source';
import { BufferResults } from './buffer-results';
import type { Feed } from './feed';
import { isSameRecord, RereadResults, type Rereader } from './reread-results';

/** How far the files may have grown since their end was read. */
const MAX_NEWER_RECORDS = 200_000;
const NOTICE = 'Only the end of the log is listed while the rest is read. Filters already search all of it.';

/** All records of large files. Until those are read, it lists the few that were read from their end. */
export class EndFirstResults extends RereadResults {
  private readonly ofEnd: BufferResults;

  constructor(main: Feed, end: Feed, reread: Rereader, selection: Selection, context: SourceContext) {
    super(main, reread, selection, context);
    this.ofEnd = new BufferResults(end, selection, context);
  }

  override page(anchor: Anchor, reach: number): Promise<EntryPage> {
    if (this.feed.isLoading) return this.ofEnd.page(anchor, reach);
    return super.page(typeof anchor === 'object' && 'id' in anchor ? { id: this.ownId(anchor.id) } : anchor, reach);
  }

  override record(id: number): LogRecord | undefined {
    return super.record(id) ?? this.ofEnd.record(id);
  }

  override async overview(bins: number): Promise<Overview> {
    // A count of 0 beside a list of records would look like a fault.
    const overview = await (this.feed.read === 0 ? this.ofEnd.overview(bins) : super.overview(bins));
    return this.feed.isLoading ? { ...overview, warnings: [...this.feed.warnings, NOTICE] } : overview;
  }

  override around(id: number, reach: number, signal: AbortSignal): Promise<Neighbourhood | undefined> {
    return this.feed.isLoading ? this.ofEnd.around(id, reach, signal) : super.around(this.ownId(id), reach, signal);
  }

  override nextError(id: number | undefined, backwards: boolean): Promise<number | undefined> {
    if (this.feed.isLoading) return this.ofEnd.nextError(id, backwards);
    return super.nextError(id === undefined ? id : this.ownId(id), backwards);
  }

  /** Keeps the user's place when the whole takes over from the end. */
  private ownId(id: number): number {
    const shown = this.ofEnd.record(id);
    if (!shown) return id;
    const { buffer, read, firstId } = this.feed;
    const oldest = Math.max(buffer.evicted.count, read - MAX_NEWER_RECORDS);
    for (let own = read - 1; own >= oldest; own--) if (isSameRecord(buffer.get(own)!, shown)) return firstId + own;
    return firstId + read - 1;
  }
}
