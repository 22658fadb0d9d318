import { firstLineOf } from '../../core/lines';
import type { Endpoint, FlinkRestConnection, YarnConnection } from '../../project/connections';
import { FlinkRestClient, type ClientOptions } from '../flink-rest/client';
import { FlinkRestFailure, type RefusedRequest, type ServerWording } from '../flink-rest/errors';

export type YarnOptions = Pick<ClientOptions, 'signal' | 'onWaiting'>;

const YARN: ServerWording = {
  name: 'YARN',
  otherServer: "does not answer like YARN. Give the address of the ResourceManager's web UI, usually on port 8088.",
  explain,
};

const NODE: ServerWording = {
  name: 'YARN',
  otherServer: 'does not answer like a NodeManager.',
  explain: explainOfNode,
};

export const givenUrls = ({ connection }: Endpoint<YarnConnection>): string[] => connection.url.split(',');

/** A server of the cluster. It gets the password and the client certificate only if the user gave its address. */
export function endpointAt(endpoint: Endpoint<YarnConnection>, url: string): Endpoint<FlinkRestConnection> {
  const { username, tls, auth, oauth, kerberos, proxy } = endpoint.connection;
  // A Kerberos token is made for one host, and is of no use to it elsewhere.
  const anywhere = { type: 'flink-rest', url, proxy, kerberos, auth: auth === 'kerberos' ? auth : undefined } as const;
  return givenUrls(endpoint).some((given) => new URL(given).origin === new URL(url).origin)
    ? { connection: { ...anywhere, username, tls, auth, oauth }, secrets: endpoint.secrets }
    : {
        connection: { ...anywhere, tls: tls?.ca ? { ca: tls.ca } : undefined },
        secrets: { trustStorePassword: endpoint.secrets.trustStorePassword },
      };
}

export const resourceManagerClient = (
  endpoint: Endpoint<YarnConnection>,
  url: string,
  { signal }: YarnOptions,
): FlinkRestClient => new FlinkRestClient(endpointAt(endpoint, url), { signal, wording: YARN });

export const nodeManagerClient = (
  endpoint: Endpoint<YarnConnection>,
  url: string,
  options: YarnOptions,
): FlinkRestClient => new FlinkRestClient(endpointAt(endpoint, url), { ...options, wording: NODE });

/** A NodeManager answers 503 for a container that it does not know, so waiting does not help. */
function explainOfNode(refusal: RefusedRequest): FlinkRestFailure {
  const { place, status } = refusal;
  if (status === 503 || status === 404) return new FlinkRestFailure(`The node at ${place} does not have them.`, 404);
  return explain(refusal);
}

function explain({ place, path, status, reply, redirect }: RefusedRequest): FlinkRestFailure {
  const failure = (rest: string, as = status): FlinkRestFailure => new FlinkRestFailure(`YARN at ${place} ${rest}`, as);
  const wantsPassword = status === 401 || status === 403;
  if (redirect && status === 200)
    return failure(`redirects to the web page ${redirect.to.origin + redirect.to.pathname}. It may want a sign-in.`);
  if (redirect?.isElsewhere && wantsPassword) {
    return failure(
      `redirects to ${redirect.to.origin}, which wants credentials. They never follow a redirect to another host, ` +
        'so give both addresses, with a comma between.',
    );
  }
  if (wantsPassword)
    return failure(
      `answered ${status}: it wants another user or password. A password goes only to the addresses that you give.`,
    );
  // A standby that finds no active ResourceManager redirects to nowhere.
  if (status === 307 || status === 503)
    return failure('has no active ResourceManager. It may be starting or failing over.', 503);
  const cause = (reply as { RemoteException?: { message?: unknown } } | undefined)?.RemoteException?.message;
  if (path === '/ws/v1/cluster/info' && status < 500) return new FlinkRestFailure(`${place} ${YARN.otherServer}`, 200);
  return failure(`answered ${status}${typeof cause === 'string' ? ` (${firstLineOf(cause).slice(0, 300)})` : ''}.`);
}
