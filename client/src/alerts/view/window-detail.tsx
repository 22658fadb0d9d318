import type { JSX } from 'preact';
import type { WindowDetail as Detail } from '../../../../server/src/protocol/alerts';
import { IconButton } from '../../ui/controls';
import { figure } from '../../ui/figures';
import { clock, useWallText } from './format';
import { ask } from './host';

const STEP_NOTES = { rise: '', wrap: 'wrapped', restart: 'restarted' };

export function WindowDetail({ detail }: { detail: Detail }): JSX.Element {
  const { series, start, end, previousEnd, nextEnd, samples, arithmetic } = detail;
  const wall = useWallText();
  const go = (time: number | undefined) => (): void => ask({ selected: { series, time: time ?? end } });
  const hasSteps = samples.some(({ step }) => step);
  const unlisted = detail.count - samples.filter(({ late }) => !late).length;
  return (
    <section class="detail" aria-label="Window">
      <div class="heading">
        <strong>
          Window {clock(wall(start))} to {clock(wall(end))}
        </strong>
        <span class="pager">
          <IconButton
            icon="chevron-left"
            label="Previous window"
            disabled={previousEnd === undefined}
            onClick={go(previousEnd)}
          />
          <IconButton icon="chevron-right" label="Next window" disabled={nextEnd === undefined} onClick={go(nextEnd)} />
          <IconButton icon="close" label="Close the window" onClick={() => ask({ selected: null })} />
        </span>
      </div>
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              <th>Time</th>
              <th class="number">Value</th>
              {hasSteps && <th class="number">Step</th>}
              <th />
            </tr>
          </thead>
          <tbody>
            {samples.map(({ time, value, step, late }, index) => (
              <tr key={index} class={late ? 'missed' : ''}>
                <td>{wall(time).slice(11)}</td>
                <td class="number">{value}</td>
                {hasSteps && <td class="number">{step && `+${step.size}`}</td>}
                <td class="remark">{late ? 'late, left out' : step && STEP_NOTES[step.kind]}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {unlisted > 0 && <p class="muted">And {figure(unlisted)} more.</p>}
      </div>
      <ol class="arithmetic mono">
        {arithmetic.map((line, index) => (
          <li key={index} class={detail.breaches && index === arithmetic.length - 1 ? 'breach' : ''}>
            {line}
          </li>
        ))}
      </ol>
    </section>
  );
}
