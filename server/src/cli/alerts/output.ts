import { breaches } from '../../alerts/definition/rule';
import { alertMessage, describeKey, formatValue } from '../../alerts/evaluation/describe';
import { alertJson, windowJson } from '../../alerts/evaluation/results';
import type { AlertChange, ClosedWindow } from '../../alerts/evaluation/rule-run';
import { counted } from '../../core/counted';
import { wallText } from '../../logs/time/timestamp';
import type { Zone } from '../../logs/time/zone';
import { colours, inert, print } from '../terminal';

/** The end of an input can close millions of windows at once, so they are not all held back for sorting. */
const MAX_HELD = 20_000;

const oneLine = (text: string): string => inert(text).replaceAll('\n', '\\n');

/** Prints each batch in time order, whichever rules its lines come from. */
export class AlertOutput {
  private lines: { time: number; text: string }[] = [];

  constructor(
    private readonly format: 'text' | 'json',
    private readonly zone: Zone,
  ) {}

  alert(change: AlertChange): void {
    const { rule, state, time } = change;
    if (this.format === 'json') return this.add(time, JSON.stringify(alertJson(change)));
    const badge = state === 'firing' ? colours.red('FIRING  ') : colours.green('resolved');
    this.add(
      time,
      `${colours.dim(this.wall(time).slice(0, 19))}  ${badge}  ${rule.severity.padEnd(8)}  ${oneLine(`${rule.name}  ${alertMessage(change)}`)}`,
    );
  }

  window(window: ClosedWindow): void {
    const { rule, series, start, end, count, value } = window;
    if (this.format === 'json') return this.add(end, JSON.stringify(windowJson(window)));
    const shown = formatValue(rule, value);
    const verdict =
      value !== null && rule.when && breaches(rule.when, value) ? colours.red(`${shown}  breaches`) : shown;
    const span = colours.dim(`${this.wall(start)} to ${this.wall(end)}`);
    this.add(
      end,
      `${span}  ${oneLine(`${rule.name}  ${describeKey(series.key)}`)}  ${counted(count, 'sample')}  ${verdict}`,
    );
  }

  async flush(): Promise<void> {
    const lines = this.lines.sort((a, b) => a.time - b.time);
    this.lines = [];
    if (lines.length > 0) await print(lines.map(({ text }) => `${text}\n`).join(''));
  }

  private add(time: number, text: string): void {
    if (this.lines.push({ time, text }) >= MAX_HELD) void this.flush();
  }

  private wall(time: number): string {
    return wallText(time, this.zone).replace(/\.000$/, '');
  }
}
