import type { CommitMode, Trigger } from '../../../../server/src/protocol/shipper';

export const MODES: readonly CommitMode[] = ['on-checkpoints', 'kafka-periodic', 'disabled'];
export const TRIGGERS: readonly Trigger[] = ['actions', 'size', 'interval', 'checkpoint', 'end'];

export function seconds(timeMs: number, digits = 2): string {
  return `${(timeMs / 1000).toLocaleString('en', { maximumFractionDigits: digits })} s`;
}
