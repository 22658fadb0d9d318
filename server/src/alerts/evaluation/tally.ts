import { counted } from '../../core/counted';
import { didYouMean } from '../../core/suggest';
import { readsCounter, type AlertRule } from '../definition/rule';
import { formatDuration } from '../definition/units';
import { labelOf, type Labels, type Sample } from '../sample';
import { describeKey } from './describe';
import { matchesPattern } from './selection';
import type { SeriesIdentity } from './series';

const MAX_REMEMBERED = 2000;
const LISTED = 5;
const MANY_LATE = 0.05;

/** Counts what a run saw, and says why its result may not be what the rule's author meant. */
export class Tally {
  samples = 0;
  windows = 0;
  windowsWithoutValue = 0;
  firings = 0;
  /** Samples that missed a window. The dropped ones among them missed all. */
  late = 0;
  dropped = 0;
  private worstLag = 0;
  private readonly latePlaces: number[] = [];
  private readonly skippedMetrics = new Set<string>();
  private readonly missingFields = new Set<string>();
  private mixedBy: string[] | undefined;
  private withoutBandwidth: SeriesIdentity | undefined;

  constructor(private readonly rule: AlertRule) {}

  countLate(sample: Sample, arrival: 'late' | 'dropped', lag: number): void {
    this.late++;
    if (arrival === 'dropped') this.dropped++;
    this.worstLag = Math.max(this.worstLag, lag);
    if (this.latePlaces.length < LISTED) this.latePlaces.push(sample.place);
  }

  noteSkipped(labels: Labels): void {
    const metric = labelOf(labels, 'metric');
    if (metric !== undefined && this.skippedMetrics.size < MAX_REMEMBERED) this.skippedMetrics.add(String(metric));
  }

  noteSeries(series: SeriesIdentity): void {
    for (const field of this.rule.keyBy) if (series.key[field] === null) this.missingFields.add(field);
    if (this.rule.value === 'utilization' && Number.isNaN(series.bitsPerSecond)) this.withoutBandwidth ??= series;
  }

  /** Samples of two label sets take turns in one series. */
  noteMixed(one: Labels, other: Labels): void {
    if (this.mixedBy || !readsCounter(this.rule.value)) return;
    const fields = Object.keys({ ...one, ...other }).filter((field) => String(one[field]) !== String(other[field]));
    if (fields.length > 0) this.mixedBy = fields;
  }

  /** `sortAdvice` tells how to sort the input by time. Only a file has one. */
  notes(sortAdvice?: string): string[] {
    const notes: string[] = [];
    if (this.samples === 0) notes.push(this.whyNoSamples());
    if (this.late > 0) notes.push(this.aboutLateness(sortAdvice));
    if (this.missingFields.size > 0) {
      const fields = [...this.missingFields].join(', ');
      notes.push(`Some samples have no ${fields}, so they share a series in which it is null. Check keyBy.`);
    }
    if (this.mixedBy) {
      const fields = this.mixedBy.join(', ');
      notes.push(
        `Samples that differ in ${fields} share a series. If they are different counters, ` +
          `the steps between them are false: add ${fields} to keyBy.`,
      );
    }
    if (this.withoutBandwidth) {
      const series = describeKey(this.withoutBandwidth.key);
      notes.push(`No bandwidth entry matches ${series}, so it has no utilization. End the list with { is: … }.`);
    } else if (this.windows > 0 && this.windowsWithoutValue === this.windows) {
      notes.push(`No window holds the two samples that ${this.rule.value} needs. Make the window longer.`);
    }
    return notes;
  }

  private whyNoSamples(): string {
    const { metric, logs } = this.rule;
    if (logs !== undefined) return 'No log record matches its query and where.';
    const seen = [...this.skippedMetrics];
    if (metric === undefined || seen.some((name) => matchesPattern(metric, name))) return 'No sample passes its where.';
    const guess = didYouMean(metric, seen) ?? seen.find((name) => name.endsWith(`_${metric}`));
    const listed = `${seen.slice(0, LISTED).join(', ')}${seen.length > LISTED ? ' and more' : ''}`;
    const help = guess ? ` Did you mean "${guess}"?` : seen.length > 0 ? ` The input has ${listed}.` : '';
    return `No sample has the metric "${metric}".${help}`;
  }

  private aboutLateness(sortAdvice: string | undefined): string {
    const more = this.late > LISTED ? ', …' : '';
    const places = sortAdvice ? ` (line ${this.latePlaces.join(', ')}${more})` : '';
    const enough = formatDuration(Math.ceil((this.worstLag + this.rule.outOfOrderness) / 1000) * 1000);
    const advice = sortAdvice && this.late >= this.samples * MANY_LATE ? ` ${sortAdvice}` : '';
    return (
      `${counted(this.late, 'late sample')}${places} came after a window had closed; ${this.dropped.toLocaleString('en')} ` +
      `missed every window. An outOfOrderness of ${enough} would wait for all.${advice}`
    );
  }
}
