import { basename } from 'node:path';
import * as vscode from 'vscode';
import { mayBeOurs } from '../../../server/src/protocol/recognition';
import { DescribeCoverage, WriteWholeFile } from '../../../server/src/protocol/workspace';
import { addCommand, asPlainText, type Host } from '../feature';
import { FileStatuses } from './file-statuses';
import { assignLanguages } from './language-modes';
import { showTarget } from './target-status';
import { registerUpgrade } from './upgrade';

export function registerLanguage(host: Host): void {
  const statuses = new FileStatuses(host);
  assignLanguages(host, statuses);
  showTarget(host, statuses);
  registerUpgrade(host);

  const startIfOurs = (document: vscode.TextDocument): void => {
    const isOurs =
      document.languageId === 'logstash' || mayBeOurs(basename(document.fileName), () => document.getText());
    if (document.uri.scheme === 'file' && isOurs) void host.languageServer.start();
  };
  vscode.workspace.textDocuments.forEach(startIfOurs);
  host.context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(startIfOurs),
    vscode.workspace.onDidSaveTextDocument(startIfOurs),
    // A first Flink table needs completion before its file is saved.
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
      if (!change || !/sql$/.test(document.languageId) || change.range.start.line >= document.lineCount) return;
      if (/'connector'|\bSET\s+'/i.test(document.lineAt(change.range.start.line).text)) startIfOurs(document);
    }),
  );

  addCommand(host, 'flinkscope.checkWorkspace', async () => {
    const coverage = await host.languageServer.request(DescribeCoverage, {});
    await vscode.commands.executeCommand('workbench.actions.view.problems');
    void vscode.window.showInformationMessage(asPlainText(coverage));
  });
  addCommand(host, 'flinkscope.fixAll', () => fixAll(host));
  addCommand(host, 'flinkscope.restartLanguageServer', async () => {
    await host.languageServer.stop().catch(() => {});
    await host.languageServer.start();
  });
  addCommand(host, 'flinkscope.removeByteOrderMark', (uri: string) => removeByteOrderMark(host, uri));
}

async function fixAll(host: Host): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri;
  if (!uri) throw new Error('Open the file to fix first.');
  await host.languageServer.start();
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    new vscode.Range(0, 0, 0, 0),
    'source.fixAll.flinkscope',
  );
  if (action?.edit) await vscode.workspace.applyEdit(action.edit);
  else vscode.window.setStatusBarMessage('No finding in this file has one clear fix.', 5000);
}

/** The mark is not part of the editor's text, so no edit can remove it. */
async function removeByteOrderMark({ languageServer }: Host, uri: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  if (document.isDirty && !(await document.save())) return;
  await languageServer.request(WriteWholeFile, { uri, text: document.getText() });
}
