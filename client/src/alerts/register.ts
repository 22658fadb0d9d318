import * as vscode from 'vscode';
import { addCommand, type Host } from '../feature';
import { exportSql } from './export-sql';
import { newRuleFile } from './new-rule-file';
import { PreviewPanel } from './panel';
import { chooseRuleFile, findRuleFiles, isRuleFile, type RulePointer } from './rule-files';
import { RuleTests } from './testing';
import { reportEndedWebhook } from './watches';

export function registerAlerts(host: Host): void {
  // VS Code shows its Testing icon as soon as there is a controller, so none is made before there is a rule file.
  let made: RuleTests | undefined;
  const tests = (): RuleTests => (made ??= new RuleTests(host));
  host.context.subscriptions.push(
    { dispose: () => made?.dispose() },
    vscode.workspace.onDidOpenTextDocument((document) => isRuleFile(document) && tests()),
  );
  if (vscode.workspace.textDocuments.some(isRuleFile)) tests();
  else void findRuleFiles(1).then((found) => found.length > 0 && tests());
  let panel: PreviewPanel | undefined;

  addCommand(host, 'flinkscope.previewAlerts', async (pointer?: RulePointer) => {
    const rules = await chooseRuleFile(host, pointer);
    panel ??= new PreviewPanel(host, () => (panel = undefined));
    await panel.show(rules);
  });
  addCommand(host, 'flinkscope.exportAlertSql', async (pointer?: RulePointer) =>
    exportSql(host, await chooseRuleFile(host, pointer)),
  );
  addCommand(host, 'flinkscope.runAlertTests', async (pointer?: RulePointer) =>
    tests().runIn(await chooseRuleFile(host, pointer)),
  );
  addCommand(host, 'flinkscope.newAlertRules', () => newRuleFile(host));
  reportEndedWebhook(host);
}
