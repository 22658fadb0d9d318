import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Step, Timeline } from '../../../../server/src/protocol/shipper';
import { figure } from '../../ui/figures';
import { seconds, TRIGGERS } from './words';

const LEFT = 46;
const RIGHT = 12;
const HEIGHT = 316;
const AXIS = 296;
const FLUSHES = { top: 42, bottom: 112 };
const POSITIONS = { top: 142, bottom: 218 };
const RISK = { top: 248, bottom: AXIS };
/** Beyond this many, flushes are thinner than a pointer, and get no tooltip. */
const MOST_TOOLTIPS = 500;

type Lane = typeof FLUSHES;

interface ChartProps {
  readonly timeline: Timeline;
  readonly endMs: number;
  readonly crashMs: number;
  readonly onCrashAt: (time: number) => void;
}

export function TimelineChart({ timeline, endMs, crashMs, onCrashAt }: ChartProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(600);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.max(160, entry!.contentRect.width)));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);

  const span = width - LEFT - RIGHT;
  const xOf = (time: number): number => LEFT + (time / endMs) * span;
  const lanes = useMemo(() => <Lanes {...{ timeline, endMs, xOf }} />, [timeline, endMs, width]);
  const moveTo = (time: number): void => onCrashAt(Math.round(Math.max(0, Math.min(endMs, time))));
  const drag = (event: PointerEvent): void => {
    if (event.type === 'pointerdown') holder.current!.setPointerCapture(event.pointerId);
    if (!holder.current!.hasPointerCapture(event.pointerId)) return;
    moveTo(((event.clientX - holder.current!.getBoundingClientRect().left - LEFT) / span) * endMs);
  };
  const press = (event: KeyboardEvent): void => {
    const steps = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -20,
      PageUp: 20,
      Home: -200,
      End: 200,
    }[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    moveTo(crashMs + steps * Math.max(1, endMs / 200));
  };
  const x = xOf(crashMs);
  const handleX = Math.min(x, width - 28);

  return (
    <div
      ref={holder}
      class="chart"
      role="slider"
      tabIndex={0}
      aria-label="Time of the crash"
      aria-valuemin={0}
      aria-valuemax={endMs}
      aria-valuenow={crashMs}
      aria-valuetext={seconds(crashMs)}
      onPointerDown={drag}
      onPointerMove={drag}
      onKeyDown={press}
    >
      <svg width={width} height={HEIGHT} aria-hidden="true">
        {lanes}
        <g class="crash">
          <line x1={x} x2={x} y1={18} y2={AXIS} />
          <rect x={handleX - 27} y={1} width={54} height={18} rx={9} />
          <text x={handleX} y={14} text-anchor="middle">
            ‹ crash ›
          </text>
        </g>
      </svg>
    </div>
  );
}

function Lanes({
  timeline,
  endMs,
  xOf,
}: {
  timeline: Timeline;
  endMs: number;
  xOf: (time: number) => number;
}): JSX.Element {
  const { flushes, steps } = timeline;
  const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 1);
  const mostRecords = most(flushes.map(({ records }) => records));
  const total = most(steps.map(({ taken }) => taken));
  const mostAtRisk = most(steps.map(({ lost, sentTwice }) => Math.max(lost, sentTwice)));
  const yOf = ({ top, bottom }: Lane, share: number): number => bottom - share * (bottom - top);
  const stairs = (lane: Lane, scale: number, value: (step: Step) => number): string =>
    `M${LEFT} ${lane.bottom}${steps.map((step) => `H${xOf(step.time)}V${yOf(lane, value(step) / scale)}`).join('')}H${xOf(endMs)}`;
  const bar = (time: number, records: number): string =>
    `M${xOf(time)} ${FLUSHES.bottom}V${Math.min(FLUSHES.bottom - 2, yOf(FLUSHES, records / mostRecords))}`;
  const commits = steps.filter((step, at) => at > 0 && step.committed !== steps[at - 1]!.committed);
  const span = xOf(endMs) - LEFT;

  return (
    <g>
      {ticks(endMs, span).map((time) => (
        <g key={time}>
          <line class="grid" x1={xOf(time)} x2={xOf(time)} y1={AXIS} y2={AXIS + 4} />
          <text x={xOf(time)} y={AXIS + 16} text-anchor="middle">
            {seconds(time, 3)}
          </text>
        </g>
      ))}
      <Frame lane={FLUSHES} most={mostRecords} right={xOf(endMs)}>
        Records in each flush
      </Frame>
      <g stroke-width={Math.max(1, Math.min(5, span / flushes.length / 3))}>
        {flushes.length <= MOST_TOOLTIPS
          ? flushes.map(({ time, trigger, records, bytes }, at) => (
              <path key={at} class={`flush ${trigger}`} d={bar(time, records)}>
                <title>{`${seconds(time)}, by ${trigger}: ${figure(records)} records, ${figure(Math.ceil(bytes / 1024))} KB`}</title>
              </path>
            ))
          : TRIGGERS.map((trigger) => (
              <path
                key={trigger}
                class={`flush ${trigger}`}
                d={flushes.map((flush) => (flush.trigger === trigger ? bar(flush.time, flush.records) : '')).join('')}
              />
            ))}
      </g>

      <Frame lane={POSITIONS} most={total} right={xOf(endMs)}>
        Position: <tspan class="key acknowledged">━</tspan> indexed <tspan class="key committed">◆</tspan> committed
      </Frame>
      <path class="line acknowledged" d={stairs(POSITIONS, total, (step) => step.acknowledged)} />
      <path class="line committed" d={stairs(POSITIONS, total, (step) => step.committed)} />
      <path
        class="key committed"
        d={commits
          .map(({ time, committed }) => `M${xOf(time)} ${yOf(POSITIONS, committed / total) - 4}l4 4-4 4-4-4z`)
          .join('')}
      />

      <Frame lane={RISK} most={mostAtRisk} right={xOf(endMs)}>
        In a crash: <tspan class="key twice">■</tspan> sent twice <tspan class="key lost">■</tspan> lost
      </Frame>
      <path class="area twice" d={`${stairs(RISK, mostAtRisk, (step) => step.sentTwice)}V${AXIS}z`} />
      <path class="area lost" d={`${stairs(RISK, mostAtRisk, (step) => step.lost)}V${AXIS}z`} />
    </g>
  );
}

function Frame(props: { lane: Lane; most: number; right: number; children: ComponentChildren }): JSX.Element {
  const { top, bottom } = props.lane;
  return (
    <g>
      <text class="title" x={LEFT} y={top - 8}>
        {props.children}
      </text>
      <path class="grid" d={`M${LEFT} ${top}H${props.right}M${LEFT} ${bottom}H${props.right}`} />
      <text x={LEFT - 6} y={top + 4} text-anchor="end">
        {props.most.toLocaleString('en', { notation: props.most < 10_000 ? 'standard' : 'compact' })}
      </text>
      <text x={LEFT - 6} y={bottom + 4} text-anchor="end">
        0
      </text>
    </g>
  );
}

/** Round times, at least 60 pixels apart. */
function ticks(endMs: number, pixels: number): number[] {
  const least = Math.max(1, (endMs * 60) / pixels);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= least)!;
  return Array.from({ length: Math.floor(endMs / step) + 1 }, (_, at) => at * step);
}
