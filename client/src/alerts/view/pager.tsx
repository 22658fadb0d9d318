import type { JSX } from 'preact';
import type { RulePage } from '../../../../server/src/protocol/alerts';
import { IconButton } from '../../ui/controls';
import { figure } from '../../ui/figures';

export function Pager(props: {
  of: string;
  paged: RulePage['series' | 'alerts'];
  turn: (page: number) => void;
}): JSX.Element | null {
  const { page, pageSize, total, items } = props.paged;
  if (total <= pageSize) return null;
  const last = page * pageSize + items.length;
  return (
    <span class="pager">
      <span class="muted">
        {figure(page * pageSize + 1)}–{figure(last)} of {figure(total)}
      </span>
      <IconButton
        icon="chevron-left"
        label={`Previous ${props.of}`}
        disabled={page === 0}
        onClick={() => props.turn(page - 1)}
      />
      <IconButton
        icon="chevron-right"
        label={`Next ${props.of}`}
        disabled={last === total}
        onClick={() => props.turn(page + 1)}
      />
    </span>
  );
}
