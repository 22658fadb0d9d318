import { InspectionFeed } from '../../jobs/cluster/add-inspection';
import type { Inspection } from '../../jobs/cluster/inspection';
import { withInspection } from '../../jobs/cluster/with-inspection';
import { JobHistory } from '../../jobs/history';
import { HISTORY_LINES } from '../../jobs/history-lines';
import type { Report } from '../../jobs/report';
import { reportOf } from '../../jobs/reporting';
import { HISTORY_QUERY } from '../../jobs/selection';
import { allOf, selectsEverything } from '../../logs/query/syntax';
import { teamFailures } from '../../project/team-failures';
import type { SourceReadOptions } from '../../sources/kind';
import type { RecordSelection } from '../../sources/selection';
import { kindOf, loggedReader, type SourceSpec } from '../../sources/sources';

const MAX_NOTES = 20;

/** Reads a source into the history of its jobs. `report` may be called while `read` is still at work. */
export class Investigation {
  /** Some records could not be read, so "no failure" is not an all-clear. */
  isIncomplete = false;
  private readonly history: JobHistory;
  private inspection: Inspection | undefined;
  private readonly notes = new Set<string>();

  constructor(
    private readonly spec: SourceSpec,
    private readonly selection: RecordSelection,
  ) {
    this.history = new JobHistory(teamFailures(selection.project.settings));
  }

  async read(options: Omit<SourceReadOptions, 'onNotice'> & { readonly onRecords?: () => void } = {}): Promise<void> {
    const { spec, selection } = this;
    const isIndex = kindOf(spec).searchesOnServer;
    if (isIndex) this.notes.add('Only warnings, errors and the lines about jobs were fetched from the index.');
    const query = isIndex ? allOf(selection.query, HISTORY_QUERY) : selection.query;
    const observed = this.observing(options);
    const read = loggedReader(spec);
    // Only where every record counts is a skipped one known to count.
    const batches = selectsEverything(query)
      ? read(
          { ...selection, query: HISTORY_LINES.query, contextLines: HISTORY_LINES },
          { ...observed, onSkipped: (count) => (this.history.records += count) },
        )
      : read({ ...selection, query }, observed);
    for await (const records of batches) {
      observed.onLogged!(records);
      options.onRecords?.();
    }
  }

  /** The options with which somebody else's reading of the source feeds this too, in place of `read`. */
  observing(options: SourceReadOptions): SourceReadOptions {
    const feed = new InspectionFeed(this.history, this.selection.range);
    return {
      ...options,
      onInspection: (inspection) => {
        feed.add((this.inspection = inspection));
        options.onInspection?.(inspection);
      },
      onLogged: (records) => {
        for (const record of records) this.history.add(record);
      },
      onNotice: (message, incomplete) => {
        this.isIncomplete ||= incomplete;
        if (this.notes.size < MAX_NOTES) this.notes.add(message);
        options.onNotice?.(message, incomplete);
      },
    };
  }

  report(): Report {
    const logged = reportOf(this.history);
    const report = this.inspection ? withInspection(logged, this.inspection) : logged;
    return { ...report, notes: [...report.notes, ...this.notes] };
  }
}
