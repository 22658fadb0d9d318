import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { ShownTask } from '../../../../server/src/protocol/why';
import { useSize } from '../../explorer/view/use-size';
import { counted } from '../../ui/figures';
import { layoutsOf } from './graph-layout';

/** Laying out more takes seconds, and nobody could read the result. */
const MOST_DRAWN = 150;

/** A job's tasks, with their figures and the marks of its health findings. */
export function Graph({ tasks }: { tasks: readonly ShownTask[] }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width } = useSize(frame);
  const isTooLarge = tasks.length > MOST_DRAWN;
  const drawn = isTooLarge ? markedAmong(tasks) : tasks;
  const shape = JSON.stringify(drawn.map(({ id, inputs }) => [id, inputs]));
  const layouts = useMemo(() => layoutsOf(drawn), [shape]);
  const room = Math.max(width, Math.min(...layouts.map((each) => each.width)));
  const layout = layouts.find((each) => each.width <= room)!;
  return (
    <section aria-label="Job graph">
      <h2>Job graph</h2>
      {isTooLarge && (
        <p class="muted">
          Of its {counted(tasks.length, 'task')}, only those with a finding are drawn: {drawn.length || 'none'}.
        </p>
      )}
      <div class="graph-frame" ref={frame}>
        <div class={layout.isWide ? 'graph wide' : 'graph'} style={{ width: layout.width, height: layout.height }}>
          <svg width={layout.width} height={layout.height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
              <path d="M0 0L6 3L0 6z" />
            </marker>
            {layout.edges.map((points) => (
              <polyline points={points} marker-end="url(#arrow)" />
            ))}
          </svg>
          <ol>
            {drawn.map((task) => (
              <Task key={task.id} task={task} place={{ ...layout.places.get(task.id)!, ...layout.box }} />
            ))}
          </ol>
        </div>
      </div>
    </section>
  );
}

/** The tasks to blame come before those that only wait for them. */
function markedAmong(tasks: readonly ShownTask[]): ShownTask[] {
  const marked = tasks.filter(({ row }) => row.marks !== '');
  return marked.sort((a, b) => Number(b.isCause) - Number(a.isCause)).slice(0, MOST_DRAWN);
}

function Task({ task, place }: { task: ShownTask; place: JSX.CSSProperties }): JSX.Element {
  const { number, name, inputs, parallelism, busy, backPressured, rate, marks } = task.row;
  const load = [busy && `busy ${busy}`, backPressured && `back-pressured ${backPressured}`].filter(Boolean);
  const size = [`×${parallelism}`, rate && `${rate} records/s`].filter(Boolean).join(' · ');
  const title = [`#${number} ${name}`, `Parallelism ${parallelism}`, inputs && `Input: ${inputs}`, ...load, marks];
  return (
    <li
      class={`task ${task.isCause ? 'to-blame' : marks ? 'affected' : ''}`}
      style={place}
      title={title.filter(Boolean).join('\n')}
    >
      <strong class="task-name">{name.replaceAll(' -> ', ' → ')}</strong>
      <div class="task-figures muted">
        {[size, ...load].map((text) => (
          <div class="brief">{text}</div>
        ))}
      </div>
      {marks && <div class="task-marks brief">{marks}</div>}
    </li>
  );
}
