import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { SeriesChart, WindowDetail } from '../../../../server/src/protocol/alerts';
import { shortFigure } from '../../ui/figures';
import { toSeconds, useWallText } from './format';
import { ask } from './host';

export interface Axes {
  /** The same in every chart of a page, so that they can be compared. */
  readonly from: number;
  readonly to: number;
  readonly unit: string;
  readonly threshold?: number;
}

type Point = SeriesChart['points'][number];

/** Drawn in percent of the plot, so it needs no measuring and takes its colours from the theme. */
export function Chart({
  series,
  axes,
  detail,
}: {
  series: SeriesChart;
  axes: Axes;
  detail?: WindowDetail;
}): JSX.Element {
  const { points, spans, lateTimes, id, label } = series;
  const { from, to, unit, threshold } = axes;
  const wall = useWallText();
  const [hovered, setHovered] = useState<Point>();
  const values = [0, threshold ?? 0, ...points.map(([, value]) => value ?? 0)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (time: number): number => Math.max(0, Math.min(100, (100 * (time - from)) / (to - from)));
  const y = (value: number): number => 97 - (89 * (value - low)) / (high - low || 1);
  const line = points.map(([time, value], index) =>
    value === null ? '' : `${points[index - 1]?.[1] == null ? 'M' : 'L'}${x(time)} ${y(value)}`,
  );
  const loneDots = points.map(([time, value], index) =>
    value === null || (points[index - 1]?.[1] ?? points[index + 1]?.[1]) != null ? '' : `M${x(time)} ${y(value)}h0`,
  );
  const ticks = [threshold, high, low].filter((tick) => tick !== undefined);
  const spacedTicks = ticks.filter((tick, index) =>
    ticks.slice(0, index).every((other) => Math.abs(y(other) - y(tick)) > 16),
  );

  const nearest = (event: MouseEvent): Point | undefined => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const time = from + ((to - from) * (event.clientX - box.left)) / box.width;
    return points.toSorted((a, b) => Math.abs(a[0] - time) - Math.abs(b[0] - time))[0];
  };
  const select = (time: number | undefined): void =>
    void (time !== undefined && ask({ selected: { series: id, time } }));
  const onKeyDown = (event: KeyboardEvent): void => {
    const start = detail?.end ?? spans[0]?.from ?? points.at(-1)?.[0];
    if (event.key === 'Enter') select(start);
    if (event.key === 'ArrowLeft') select(detail ? detail.previousEnd : start);
    if (event.key === 'ArrowRight') select(detail ? detail.nextEnd : start);
  };
  const axisText = (time: number): string =>
    wall(time).slice(to - from > 86_400_000 ? 5 : 11, to - from < 600_000 ? 19 : 16);

  return (
    <div class="chart">
      <div class="ticks" aria-hidden="true">
        {spacedTicks.map((tick) => (
          <span key={tick} class={tick === threshold ? 'limit' : ''} style={{ top: `${y(tick)}%` }}>
            {shortFigure(tick)}
            {unit.length <= 2 && unit}
          </span>
        ))}
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="button"
        tabindex={0}
        aria-label={`Chart of ${label}. Enter shows a window's samples, and the arrow keys step through the windows.`}
        onMouseMove={(event) => setHovered(nearest(event))}
        onMouseLeave={() => setHovered(undefined)}
        onClick={(event) => select(nearest(event)?.[0])}
        onKeyDown={onKeyDown}
      >
        {spans.map((span) => (
          <rect
            key={`${span.reason}${span.from}`}
            class={`span ${span.reason}`}
            x={x(span.from)}
            width={Math.max(0.4, x(span.to ?? to) - x(span.from))}
            height={100}
          />
        ))}
        {detail && <rect class="selected" x={x(detail.start)} width={x(detail.end) - x(detail.start)} height={100} />}
        {threshold !== undefined && <path class="threshold" d={`M0 ${y(threshold)}H100`} />}
        <path class="line" d={line.join('')} />
        <path class="line lone" d={loneDots.join('')} />
        <path class="late" d={lateTimes.map((time) => `M${x(time)} 90V100`).join('')} />
        {hovered && <path class="cursor" d={`M${x(hovered[0])} 0V100`} />}
      </svg>
      <div class="times">
        {hovered ? (
          <span class="readout">
            {toSeconds(wall(hovered[0]))} · {hovered[1] === null ? 'no value' : shortFigure(hovered[1]) + unit}
          </span>
        ) : (
          [from, (from + to) / 2, to].map((time) => <span key={time}>{axisText(time)}</span>)
        )}
      </div>
    </div>
  );
}
