import type { JSX } from 'preact';
import type { RunView } from '../../../../server/src/protocol/shipper';
import { Button, Icon, Notice, Stat } from '../../ui/controls';
import { figure } from '../../ui/figures';
import { TRIGGERS } from './words';

const PHASES: Record<RunView['phase'], { icon: string; title: string }> = {
  running: { icon: 'loading', title: 'Shipping' },
  stopping: { icon: 'loading', title: 'Flushing and committing' },
  done: { icon: 'pass', title: 'Shipped' },
  stopped: { icon: 'stop-circle', title: 'Stopped' },
  failed: { icon: 'error', title: 'Failed' },
};

export function RunCard(props: { run: RunView; onStop: () => void; onOpenDeadLetters: () => void }): JSX.Element {
  const { phase, source, target, progress, notes, failure, firstReason } = props.run;
  const { icon, title } = PHASES[phase];
  const isActive = icon === 'loading';
  const flushes = TRIGGERS.filter((trigger) => progress?.flushes[trigger]).map(
    (trigger) => `${trigger} ${figure(progress!.flushes[trigger])}`,
  );
  return (
    <section class={`run ${phase}`} aria-label="Run">
      <header>
        <Icon name={icon} spin={isActive} />
        <strong role="status">{title}</strong>
        {phase === 'running' && (
          <Button secondary icon="debug-stop" onClick={props.onStop}>
            Stop
          </Button>
        )}
      </header>
      <p class="muted">
        {source} → {target}
      </p>
      {isActive && progress?.fractionRead !== undefined && <progress aria-label="Read" value={progress.fractionRead} />}
      {progress && (
        <div class="row stats">
          <Stat label="indexed">{figure(progress.indexed)}</Stat>
          {isActive && <Stat label="records a second">{figure(progress.rate)}</Stat>}
          {progress.lag !== undefined && <Stat label="lag">{figure(progress.lag)}</Stat>}
          <Stat label={isActive ? 'pending' : 'not sent'}>{figure(progress.pending ?? 0)}</Stat>
          <Stat label="retries">{figure(progress.retries)}</Stat>
          <Stat label="dead letters">{figure(progress.deadLettered)}</Stat>
        </div>
      )}
      {flushes.length > 0 && <p class="muted">Flushes: {flushes.join(', ')}</p>}
      {isActive && progress?.obstacle && <Notice kind="warning">Waiting: {progress.obstacle}</Notice>}
      {failure !== undefined && <Notice kind="error">{failure}</Notice>}
      {progress !== undefined && progress.deadLettered > 0 && (
        <Notice kind="warning">
          Some records could not be indexed{firstReason === undefined ? '.' : `. The first: ${firstReason}`}{' '}
          <button type="button" class="link" onClick={props.onOpenDeadLetters}>
            Open the dead letters
          </button>
        </Notice>
      )}
      {notes.map((note, at) => (
        <p key={at} class="muted">
          {note}
        </p>
      ))}
    </section>
  );
}
