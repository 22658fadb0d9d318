import type * as vscode from 'vscode';

const TYPING_PAUSE_MS = 200;

/** Redraws a panel once `changes` have paused, for as long as it is open. */
export function redrawOnPause(
  panel: vscode.WebviewPanel,
  log: vscode.LogOutputChannel,
  changes: (changed: () => void) => vscode.Disposable,
  redraw: () => Promise<void>,
): void {
  let timer: NodeJS.Timeout | undefined;
  const listening = changes(() => {
    clearTimeout(timer);
    timer = setTimeout(() => void redraw().catch((error: Error) => log.error(error)), TYPING_PAUSE_MS);
  });
  panel.onDidDispose(() => {
    clearTimeout(timer);
    listening.dispose();
  });
}
