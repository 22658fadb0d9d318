import type { Connection, ConnectionOf, Endpoint } from '../../../server/src/protocol/connections';
import { JobInAddress } from '../../../server/src/protocol/why';
import type { Host } from '../feature';
import { askAddress, askSecurity, AT_AN_ADDRESS, connectionAt } from './ask-connection';
import { endpointFor, testEndpoint } from './endpoint';
import { savedChoices } from './pick-endpoint';
import { askAfterFailure, section, type Openable } from './questions';

const SECURE = 'Sign In or Set Up TLS…';

/** The saved connections, and a new address. `complete` also gets the job that a copied address shows. */
export async function clusterChoices<Type extends 'flink-rest' | 'yarn', Result>(
  host: Host,
  type: Type,
  title: string,
  complete: (endpoint: Endpoint<ConnectionOf<Type>>, job?: string) => Result | Promise<Result>,
): Promise<Openable<Result>[]> {
  type Reached = Endpoint<ConnectionOf<Type>>;
  const saved = (await savedChoices(host, type)).map((choice) => ({
    ...choice,
    open: async () => complete((await choice.open()) as Reached),
  }));
  const open = async (typed?: string): Promise<Result> => {
    const { endpoint, address } = await askUntilReached(host, title, type, typed);
    return complete(endpoint as Reached, (await host.engine.request(JobInAddress, { address })).job);
  };
  return [{ ...AT_AN_ADDRESS, open }, ...section('flinkscope.yaml', saved)];
}

/** Most clusters want no sign-in, so that is asked about only once the address alone has failed. */
async function askUntilReached(
  host: Host,
  title: string,
  type: 'flink-rest' | 'yarn',
  typed: string | undefined,
): Promise<{ endpoint: Endpoint; address: string }> {
  let plain = typed ? connectionAt(type, typed) : await askAddress(title, type);
  for (let connection: Connection = plain, askAgain = false; ;) {
    try {
      const endpoint = await endpointFor(host, connection, undefined, { askAgain, retries: false });
      await testEndpoint(host, endpoint);
      return { endpoint, address: plain.url };
    } catch (error) {
      const choice = await askAfterFailure('The cluster cannot be read.', error, [
        'Change Address',
        'Try Again',
        SECURE,
      ]);
      // The stored password is tried first, and skipped once it has been refused.
      askAgain = choice === SECURE && connection !== plain;
      if (choice === SECURE) connection = await askSecurity(title, connection);
      else if (choice === 'Change Address') connection = plain = await askAddress(title, type, plain.url);
    }
  }
}
