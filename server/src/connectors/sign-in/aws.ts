// Amazon MSK and Amazon OpenSearch, through AWS's own credential chain and signers.
import { Sha256 } from '@aws-crypto/sha256-js';
import { fromNodeProviderChain } from '@aws-sdk/credential-providers';
import { SignatureV4 } from '@smithy/signature-v4';
import { generateAuthTokenFromCredentialsProvider } from 'aws-msk-iam-sasl-signer-js';
import { Failure, messageOf } from '../../core/errors';
import { firstLineOf } from '../../core/lines';
import { once } from '../../core/once';
import type { AwsSettings } from '../../project/connections';
import type { Expiring } from './renewed';

type Credentials = Awaited<ReturnType<ReturnType<typeof fromNodeProviderChain>>>;

/** It keeps credentials until shortly before they expire. */
const chain = once(() => fromNodeProviderChain());

const credentials = (): Promise<Credentials> =>
  chain()().catch((error: unknown) => {
    throw new Failure(
      `No AWS credentials were found (${firstLineOf(messageOf(error))}). Set AWS_PROFILE, or run aws sso login.`,
    );
  });

function regionOf(settings: AwsSettings | undefined, host: string): string {
  const inHost = /\.([a-z]{2}(?:-[a-z]+)+-\d)\.(?:\w+\.)?(?:amazonaws\.com|on\.aws)/.exec(host)?.[1];
  const region = settings?.region ?? inHost ?? process.env.AWS_REGION;
  if (region) return region;
  throw new Failure(
    `The AWS region of ${host} is not known. Set AWS_REGION, or "region" under the connection's "aws".`,
  );
}

export async function mskToken(settings: AwsSettings | undefined, broker: string): Promise<Expiring> {
  const region = regionOf(settings, broker);
  const { token, expiryTime } = await generateAuthTokenFromCredentialsProvider({
    region,
    awsCredentialsProvider: credentials,
  });
  return { token, lifeMs: expiryTime - Date.now() };
}

/** The headers that sign a request. */
export async function signatureHeaders(
  settings: AwsSettings | undefined,
  method: string,
  url: URL,
  body: unknown,
): Promise<Record<string, string>> {
  const service = settings?.service ?? (url.hostname.includes('.aoss.') ? 'aoss' : 'es');
  const signer = new SignatureV4({ service, region: regionOf(settings, url.hostname), credentials, sha256: Sha256 });
  const { protocol, hostname, host, pathname: path, searchParams } = url;
  const query = Object.fromEntries(searchParams);
  return (await signer.sign({ method, protocol, hostname, path, query, headers: { host }, body })).headers;
}
