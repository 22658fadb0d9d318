import * as vscode from 'vscode';
import {
  ListConnections,
  type Connection,
  type ConnectionOf,
  type ConnectionType,
  type Endpoint,
} from '../../../server/src/protocol/connections';
import { FindServers } from '../../../server/src/protocol/workspace';
import { requireTrust, type Host } from '../feature';
import { addConnection } from './add-connection';
import { askAddress, AT_AN_ADDRESS, connectionAt } from './ask-connection';
import { endpointFor, withEngine } from './endpoint';
import { addressOf, openChoice, section, SERVER_NAMES, unlessCancelled, type Openable } from './questions';

interface Offer {
  readonly connection: Connection;
  /** Where it was found, for the user. */
  readonly source: string;
}

/** Undefined means that the user cancelled. */
export function pickEndpoint<Type extends ConnectionType>(
  host: Host,
  type: Type,
): Promise<Endpoint<ConnectionOf<Type>> | undefined> {
  const title = `Connect to ${SERVER_NAMES[type]}`;
  const choices = (): Promise<Openable<Endpoint<ConnectionOf<Type>>>[]> =>
    serverChoices(host, type, title, (endpoint) => endpoint);
  return unlessCancelled(withEngine(host, () => openChoice(title, 'Choose a server', choices())));
}

/** The saved connections, those in the workspace's files, and the ways to name another. `complete` gets the chosen one. */
export async function serverChoices<Type extends ConnectionType, Result>(
  host: Host,
  type: Type,
  title: string,
  complete: (endpoint: Endpoint<ConnectionOf<Type>>) => Result | Promise<Result>,
): Promise<Openable<Result>[]> {
  requireTrust();
  const [saved, found] = await Promise.all([savedChoices(host, type), workspaceOffers(host, type)]);
  const offered = found.map(({ connection, source }) => ({
    label: `$(file-code) ${addressOf(connection)}`,
    description: targetOf(connection),
    detail: source,
    open: () => endpointFor(host, connection),
  }));
  const choices: Openable<Endpoint>[] = [
    ...section('flinkscope.yaml', saved),
    ...section('Found in the workspace', offered),
    ...section<Openable<Endpoint>>('', [
      {
        ...AT_AN_ADDRESS,
        open: async (address) =>
          endpointFor(host, address ? connectionAt(type, address) : await askAddress(title, type)),
      },
      {
        label: '$(add) Add a connection…',
        description: 'With TLS or a sign-in',
        open: () => addConnection(host, type),
      },
    ]),
  ];
  return choices.map((choice) => ({
    ...choice,
    open: async (address) => complete((await choice.open(address)) as Endpoint<ConnectionOf<Type>>),
  }));
}

function targetOf(connection: Connection): string | undefined {
  if (connection.type === 'kafka') return connection.topics?.join(', ');
  return connection.type === 'elasticsearch' ? connection.index : undefined;
}

export async function savedChoices(host: Host, type: ConnectionType): Promise<Openable<Endpoint>[]> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const projects = await Promise.all(folders.map((folder) => host.engine.request(ListConnections, { folder })));
  return [...new Map(projects.map(({ folder, connections }) => [folder, connections]))].flatMap(
    ([folder, connections]) =>
      Object.entries(connections)
        .filter(([, connection]) => connection.type === type)
        .map(([name, connection]) => ({
          label: `$(plug) ${name}`,
          description: [addressOf(connection), targetOf(connection)].filter(Boolean).join(' · '),
          open: () => endpointFor(host, connection, folder),
        })),
  );
}

async function workspaceOffers(host: Host, type: ConnectionType): Promise<Offer[]> {
  if ((type !== 'kafka' && type !== 'elasticsearch') || !vscode.workspace.workspaceFolders) return [];
  const servers = await host.languageServer
    .request(FindServers, {})
    .catch((error: Error) => host.log.warn(error.message));
  const found: { file: string; connection: Connection }[] =
    type === 'kafka'
      ? (servers?.topics ?? []).map(({ file, brokers, topics }) => ({ file, connection: { type, brokers, topics } }))
      : (servers?.indices ?? []).map(({ file, url, index }) => ({ file, connection: { type, url, index } }));
  const distinct = new Map(found.toReversed().map((offer) => [JSON.stringify(offer.connection), offer]));
  return [...distinct.values()]
    .reverse()
    .map(({ file, connection }) => ({ connection, source: vscode.workspace.asRelativePath(file) }));
}
