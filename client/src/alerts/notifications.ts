import * as vscode from 'vscode';
import type { AlertJson } from '../../../server/src/protocol/alerts';
import { asPlainText } from '../feature';
import { counted } from '../ui/figures';

const QUIET_MS = 5000;
const MAX_LENGTH = 300;

/** Shows alerts as notifications. A storm becomes one notification every few seconds. */
export class AlertNotifications implements vscode.Disposable {
  enabled = true;
  private waiting: AlertJson[] = [];
  private waitingCount = 0;
  private quiet: NodeJS.Timeout | undefined;

  constructor(private readonly show: (rule: string) => void) {}

  add({ alerts, count }: { alerts: readonly AlertJson[]; count: number }): void {
    if (!this.enabled) return;
    const [first] = [...this.waiting, ...alerts].sort((a, b) => a.state.localeCompare(b.state));
    this.waiting = first ? [first] : [];
    this.waitingCount += count;
    if (!this.quiet) this.announce();
  }

  dispose(): void {
    clearTimeout(this.quiet);
  }

  private announce(): void {
    const [alert] = this.waiting.splice(0);
    const others = this.waitingCount - 1;
    [this.quiet, this.waitingCount] = [undefined, 0];
    if (!alert || !this.enabled) return;
    this.quiet = setTimeout(() => this.announce(), QUIET_MS);
    const more = others > 0 ? ` (and ${counted(others, 'more change')})` : '';
    const text = `${alert.rule} ${alert.state === 'firing' ? 'is firing' : 'is resolved'}: ${alert.message}`;
    void notifierFor(alert)(asPlainText(text.slice(0, MAX_LENGTH) + more), 'Show').then(
      (choice) => choice && this.show(alert.rule),
    );
  }
}

function notifierFor({ state, severity }: AlertJson): typeof vscode.window.showInformationMessage {
  if (state === 'resolved' || severity === 'info') return vscode.window.showInformationMessage;
  return severity === 'warning' ? vscode.window.showWarningMessage : vscode.window.showErrorMessage;
}
