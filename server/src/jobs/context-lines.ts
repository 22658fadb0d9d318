import type { ContextLines } from '../logs/skipping/skip-plan';

/** By their names. Each is loaded when it is asked for, as one needs the whole catalogue of failures. */
export const CONTEXT_LINES: Readonly<Record<string, () => Promise<ContextLines>>> = {
  naming: async () => (await import('./job-names')).NAMING_LINES,
  history: async () => (await import('./history-lines')).HISTORY_LINES,
};
