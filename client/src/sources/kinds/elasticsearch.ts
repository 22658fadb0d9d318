import type { SpecOf } from '../../../../server/src/protocol/sources';
import { signIn } from '../../connections/endpoint';
import { serverChoices } from '../../connections/pick-endpoint';
import { askIndex } from '../../connections/pick-target';
import type { Host } from '../../feature';
import type { PickerKind } from '../kind';

type Spec = SpecOf<'elasticsearch'>;

export const elasticsearch: PickerKind<Spec> = {
  entry: { label: '$(database) Elasticsearch or OpenSearch index…', takesAddress: true },
  viewer: {
    remote: true,
    opensAt: 'end',
    emptyAdvice: 'The index is empty. Press Follow to see records as they arrive, or try "Why Are My Logs Missing?".',
  },
  choices: (host, title) => serverChoices(host, 'elasticsearch', title, (endpoint) => indexOn(host, endpoint)),
  label: ({ connection, index }) => ({ title: index, origin: `${index} on ${connection.url}`, icon: 'database' }),
};

/** The index pattern that the connection names, or else one that the user picks from the server's. */
export async function indexOn(host: Host, endpoint: Spec['endpoint']): Promise<Spec> {
  const { index } = endpoint.connection;
  if (index !== undefined) return { kind: 'elasticsearch', endpoint, index };
  const signedIn = await signIn(host, endpoint);
  return { kind: 'elasticsearch', endpoint: signedIn.endpoint, index: await askIndex(signedIn.report.targets) };
}
