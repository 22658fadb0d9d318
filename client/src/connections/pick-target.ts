import * as vscode from 'vscode';
import { chosenIn } from './questions';

export async function askTopics(known: readonly string[]): Promise<string[]> {
  const text = await chooseOrType('Kafka Topic', 'Choose a topic, or type several with commas between', known);
  return text.split(/[\s,]+/).filter(Boolean);
}

export function askIndex(known: readonly string[]): Promise<string> {
  return chooseOrType('Index Pattern', 'Choose the indices, or type a pattern such as flink-logs-*', known);
}

export async function chooseOrType(title: string, placeholder: string, known: readonly string[]): Promise<string> {
  const items: readonly vscode.QuickPickItem[] = known.map((label) => ({ label }));
  const picker = Object.assign(vscode.window.createQuickPick(), { title, placeholder, items });
  picker.onDidChangeValue((value) => {
    const label = value.trim();
    picker.items = label === '' || known.includes(label) ? items : [...items, { label, description: 'as typed' }];
  });
  return (await chosenIn(picker)).label;
}
