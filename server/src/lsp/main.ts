import { setFlagsFromString } from 'node:v8';
import { createConnection, TextDocumentSyncKind, type ServerCapabilities } from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { publishDiagnostics } from './diagnostics';
import { FEATURES } from './features';
import { REQUESTS } from './requests';
import { Session } from './session';
import { watchFiles } from './watching';

// Each edit leaves a whole tree behind, for which V8 would grow its heaps to several times what is live.
setFlagsFromString('--heap-growing-percent=40 --semi-space-growth-factor=1');

const connection = createConnection();
const session = new Session(connection);

connection.onInitialize((params) => {
  session.initialize(params);
  const capabilities: ServerCapabilities = {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
  for (const provide of FEATURES) Object.assign(capabilities, provide(session));
  return { capabilities, serverInfo: { name: 'Flinkscope', version } };
});

publishDiagnostics(session);
watchFiles(session);
for (const serve of REQUESTS) serve(session);
connection.listen();
