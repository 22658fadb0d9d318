import * as vscode from 'vscode';
import type { Connection, ConnectionType } from '../../../server/src/protocol/connections';
import { asPlainText } from '../feature';

export const SERVER_NAMES: Readonly<Record<ConnectionType, string>> = {
  kafka: 'Kafka',
  elasticsearch: 'Elasticsearch',
  'flink-rest': 'Flink',
  yarn: 'YARN',
  kubernetes: 'Flink on Kubernetes',
};

export function addressOf(connection: Connection): string {
  if (connection.type === 'kubernetes') return [connection.namespace, connection.cluster].filter(Boolean).join('/');
  return connection.type === 'kafka' ? connection.brokers.join(',') : connection.url;
}

/** Escape ends the whole command, quietly. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

/** Gives undefined where the user pressed Escape. */
export async function unlessCancelled<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof vscode.CancellationError) return undefined;
    throw error;
  }
}

export async function askText(title: string, prompt: string, options: vscode.InputBoxOptions = {}): Promise<string> {
  const validateInput = (text: string): string | undefined =>
    text.trim() === '' ? 'This cannot be empty.' : undefined;
  const text = answered(
    await vscode.window.showInputBox({
      title,
      prompt: asPlainText(prompt),
      ignoreFocusOut: true,
      validateInput,
      ...options,
    }),
  );
  return options.password ? text : text.trim();
}

/** Gives undefined for an empty answer. */
export async function askOptionalText(
  title: string,
  prompt: string,
  options: vscode.InputBoxOptions = {},
): Promise<string | undefined> {
  return (await askText(title, prompt, { validateInput: undefined, ...options })) || undefined;
}

export async function askChoice<Item extends vscode.QuickPickItem>(
  title: string,
  placeHolder: string,
  items: readonly Item[] | Promise<readonly Item[]>,
): Promise<Item> {
  const options = { title, placeHolder, ignoreFocusOut: true, matchOnDescription: true };
  return answered(await vscode.window.showQuickPick(items, options));
}

/** Shows why a step failed, and gives the button that the user pressed. A cancellation is no failure, and is thrown again. */
export async function askAfterFailure(summary: string, error: unknown, choices: readonly string[]): Promise<string> {
  if (error instanceof vscode.CancellationError) throw error;
  const options = { modal: true, detail: (error as Error).message };
  return answered(await vscode.window.showErrorMessage(summary, options, ...choices));
}

/** Shows a quick pick until an entry is chosen. */
export async function chosenIn<Item extends vscode.QuickPickItem>(picker: vscode.QuickPick<Item>): Promise<Item> {
  const choice = await new Promise<Item | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.ignoreFocusOut = true;
    picker.show();
  });
  picker.dispose();
  return answered(choice);
}

/** An entry of a quick pick, which may ask further questions once it is chosen. */
export interface Openable<Result> extends vscode.QuickPickItem {
  /** It stays listed when an address is typed into the filter, and `open` then gets that. */
  readonly takesAddress?: boolean;
  open(address?: string): Result | Promise<Result>;
}

/** A URL, or a host with a dot or a port. One with a password is left to the question that refuses it. */
const ADDRESS = /^(?:https?:\/\/[^\s@]+|[\w-]+(?:\.[\w-]|:\d)[^\s@]*)$/i;

export async function openChoice<Result>(
  title: string,
  placeholder: string,
  items: Promise<readonly Openable<Result>[]>,
): Promise<Result> {
  const options = { title, placeholder, matchOnDescription: true, busy: true };
  const picker = Object.assign(vscode.window.createQuickPick<Openable<Result>>(), options);
  let address: string | undefined;
  const chosen = chosenIn(picker);
  const listing = items.then((all) => {
    const forAddress = all.map((item) =>
      item.takesAddress && item.kind === undefined ? { ...item, alwaysShow: true } : item,
    );
    let listed: typeof all | undefined;
    const list = (): void => {
      address = ADDRESS.exec(picker.value.trim())?.[0];
      const wanted = address === undefined ? all : forAddress;
      if (wanted !== listed) picker.items = listed = wanted;
    };
    picker.onDidChangeValue(list);
    picker.busy = false;
    list();
    return chosen;
  });
  const choice = await Promise.race([chosen, listing]).finally(() => picker.dispose());
  return choice.open(choice.takesAddress ? address : undefined);
}

/** The entries under a heading, which cannot be chosen itself. */
export function section<Item extends vscode.QuickPickItem>(label: string, items: readonly Item[]): Item[] {
  const kind = vscode.QuickPickItemKind.Separator;
  return !items[0] || items[0].kind === kind ? [...items] : [{ ...items[0], label, kind }, ...items];
}

export async function askFile(title: string): Promise<string> {
  const defaultUri = vscode.workspace.workspaceFolders?.[0]?.uri;
  return answered((await vscode.window.showOpenDialog({ title, defaultUri }))?.[0]).fsPath;
}
