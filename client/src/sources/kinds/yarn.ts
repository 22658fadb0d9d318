import {
  ListYarnApplications,
  type Endpoint,
  type YarnApplication,
  type YarnConnection,
} from '../../../../server/src/protocol/connections';
import type { SpecOf } from '../../../../server/src/protocol/sources';
import { clusterChoices } from '../../connections/ask-cluster';
import { whileConnecting, withWorkingSecrets } from '../../connections/endpoint';
import { askChoice, askText } from '../../connections/questions';
import type { Host } from '../../feature';
import { showsUtc } from '../../explorer/settings';
import { toTheSecond } from '../../ui/times';
import type { PickerKind } from '../kind';

type Spec = SpecOf<'yarn'>;

/** What Flink calls an application that was given no name. */
const STOCK_NAME = /^Flink (application|per-job|session) cluster$/i;

export const yarn: PickerKind<Spec> = {
  entry: {
    label: '$(server) Application on YARN…',
    description: "From the ResourceManager's address",
    takesAddress: true,
  },
  viewer: {
    remote: false,
    opensAt: 'end',
    emptyAdvice: 'YARN serves no log lines of this application. "Why Did My Job Fail?" still has its diagnostics.',
  },
  cluster: {
    named: (connection) =>
      connection.application === undefined
        ? undefined
        : { kind: 'yarn', connection, application: connection.application },
    askWhich: applicationOn,
  },
  choices: (host, title) =>
    clusterChoices(host, 'yarn', title, async (endpoint, job) => ({
      ...(await applicationOn(host, endpoint, title)),
      job,
    })),
  label: ({ connection: { url }, application }) => ({
    title: application,
    origin: `${application} on ${url}`,
    icon: 'server',
  }),
};

/** The application that the connection names, or else one that the user picks. */
async function applicationOn(host: Host, endpoint: Endpoint<YarnConnection>, title: string): Promise<Spec> {
  const { application } = endpoint.connection;
  if (application !== undefined) return { kind: 'yarn', endpoint, application };
  const signedIn = await withWorkingSecrets(host, endpoint);
  return { kind: 'yarn', endpoint: signedIn, application: await askApplication(host, signedIn, title) };
}

async function askApplication(host: Host, endpoint: Endpoint<YarnConnection>, title: string): Promise<string> {
  const applications = await whileConnecting(endpoint.connection.url, (token) =>
    host.engine.request(ListYarnApplications, endpoint, token),
  );
  if (applications.length === 0)
    return askText(title, "YARN lists no Flink application. If yours has another type, give the application's id");
  const items = applications.map((application) => {
    const { id, name, state, user, queue, started } = application;
    const detail = `${user}, queue ${queue}, started ${toTheSecond(started, showsUtc())}`;
    return { application, label: name, description: `${state} · ${id}`, detail };
  });
  return nameOrId((await askChoice(title, 'Choose an application', items)).application, applications);
}

/** A name still holds after the next deployment, so it is kept wherever it can mean no other application. */
function nameOrId(chosen: YarnApplication, all: readonly YarnApplication[]): string {
  const [first, second] = all.filter(({ name }) => name === chosen.name);
  const isOnlyOne = first === chosen && (second === undefined || second.ended !== undefined);
  return isOnlyOne && !STOCK_NAME.test(chosen.name) ? chosen.name : chosen.id;
}
