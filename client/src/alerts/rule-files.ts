import * as vscode from 'vscode';
import type { RuleText } from '../../../server/src/protocol/alerts';
import { askChoice } from '../connections/questions';
import type { Host } from '../feature';

export const RULE_FILES = '**/*.alerts.{yaml,yml}';

/** What a command gets from a lens or from a menu. */
export type RulePointer = vscode.Uri | { readonly uri: string; readonly rule?: string };

export interface ChosenRules {
  readonly document: vscode.TextDocument;
  readonly rule?: string;
}

export const isRuleFile = ({ uri }: { readonly uri: vscode.Uri }): boolean =>
  uri.scheme === 'file' && /\.alerts\.ya?ml$/i.test(uri.path);

export const textOf = (document: vscode.TextDocument): RuleText => ({
  path: document.uri.fsPath,
  text: document.getText(),
});

export const sampleUri = (host: Host, ...path: string[]): vscode.Uri =>
  vscode.Uri.joinPath(host.context.extensionUri, 'samples', ...path);

export const findRuleFiles = (atMost = 500): Thenable<vscode.Uri[]> =>
  vscode.workspace.findFiles(RULE_FILES, '**/node_modules/**', atMost);

/** The file that was pointed at, or one that is on screen, or one of the workspace's, or else the sample rules. */
export async function chooseRuleFile(host: Host, pointer: RulePointer | undefined): Promise<ChosenRules> {
  const open = async (uri: vscode.Uri, rule?: string): Promise<ChosenRules> => ({
    document: await vscode.workspace.openTextDocument(uri),
    rule,
  });
  if (pointer instanceof vscode.Uri) return open(pointer);
  if (pointer?.uri) return open(vscode.Uri.parse(pointer.uri), pointer.rule);
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const shown = [activeTextEditor, ...visibleTextEditors].find((editor) => editor && isRuleFile(editor.document));
  if (shown) return { document: shown.document };
  const files = (await findRuleFiles())
    .map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const file = files.length > 1 ? await askChoice('Alert Rules', 'Choose a rule file', files) : files[0];
  const rules = await open(file?.uri ?? sampleUri(host, 'metrics', 'switches.alerts.yaml'));
  await vscode.window.showTextDocument(rules.document, { viewColumn: vscode.ViewColumn.One, preview: false });
  return rules;
}
