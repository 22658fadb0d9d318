import type {
  Connection,
  ConnectionOf,
  ConnectionType,
  HttpConnection,
  ServerConnection,
} from '../../../server/src/protocol/connections';
import { askChoice, askFile, askOptionalText, askText } from './questions';

type Tls = NonNullable<ServerConnection['tls']>;
type Kerberos = ServerConnection['kerberos'];
type Oauth = ServerConnection['oauth'];

const ADDRESSES: Readonly<Record<ConnectionType, { prompt: string; placeHolder: string }>> = {
  kafka: { prompt: 'Brokers, as host:port with commas between', placeHolder: 'localhost:9092' },
  elasticsearch: { prompt: 'Address of Elasticsearch or OpenSearch', placeHolder: 'http://localhost:9200' },
  'flink-rest': { prompt: "Address of the JobManager's web UI", placeHolder: 'http://localhost:8081' },
  yarn: {
    prompt: "Address of the ResourceManager's web UI, or both of an HA pair with a comma between",
    placeHolder: 'http://localhost:8088',
  },
  kubernetes: { prompt: "The cluster's namespace and name", placeHolder: 'flink/orders' },
};

export const AT_AN_ADDRESS = { label: '$(edit) Type an address…', takesAddress: true } as const;

/** A connection with no TLS settings and no sign-in. */
export async function askAddress<Type extends ConnectionType>(
  title: string,
  type: Type,
  value?: string,
): Promise<ConnectionOf<Type>> {
  const validateInput = (text: string): string | undefined => {
    if (text.includes('@')) return 'Leave the user and the password out of the address.';
    return text.trim() === '' ? 'Type an address.' : undefined;
  };
  const { prompt, placeHolder } = ADDRESSES[type];
  return connectionAt(type, await askText(title, prompt, { placeHolder, value, validateInput }));
}

/** The engine takes the address apart. */
export function connectionAt<Type extends ConnectionType>(type: Type, address: string): ConnectionOf<Type> {
  if (type === 'kubernetes') return { type, namespace: address } as ConnectionOf<Type>;
  return (type === 'kafka' ? { type, brokers: [address] } : { type, url: address }) as ConnectionOf<Type>;
}

/** Replaces a connection's TLS and sign-in settings. Its earlier answers are filled in. */
export async function askSecurity(title: string, connection: Connection): Promise<Connection> {
  if (connection.type === 'kubernetes') return connection;
  return connection.type === 'kafka' ? askKafkaSecurity(title, connection) : askHttpSecurity(title, connection);
}

async function askKafkaSecurity(title: string, earlier: ConnectionOf<'kafka'>): Promise<Connection> {
  const { sasl, kerberos, oauth, aws, ...connection } = earlier;
  const { label } = await askChoice(title, "The listener's security.protocol", [
    { label: 'PLAINTEXT', description: 'No encryption and no sign-in' },
    { label: 'SSL', description: 'TLS, with or without a client certificate' },
    { label: 'SASL_SSL', description: 'A sign-in over TLS, as for Amazon MSK with IAM' },
    { label: 'SASL_PLAINTEXT', description: 'A sign-in, not encrypted' },
  ]);
  const tls = label.endsWith('SSL') ? await askTls(title) : undefined;
  if (!label.startsWith('SASL')) return { ...connection, tls };
  const { label: written } = await askChoice(title, 'The SASL mechanism', [
    ...['SCRAM-SHA-512', 'SCRAM-SHA-256', 'PLAIN'].map((label) => ({ label, description: 'A user and a password' })),
    { label: 'GSSAPI', description: 'Kerberos' },
    { label: 'OAUTHBEARER', description: 'OAuth, with a client id and secret' },
    ...(tls ? [{ label: 'AWS_MSK_IAM', description: 'Amazon MSK, with your AWS credentials' }] : []),
  ]);
  const signedIn = { ...connection, tls, sasl: { mechanism: written.toLowerCase().replaceAll('_', '-') } };
  if (written === 'GSSAPI') return { ...signedIn, kerberos: await askKerberos(title, kerberos) };
  if (written === 'OAUTHBEARER') return { ...signedIn, oauth: await askOauth(title, oauth) };
  if (written === 'AWS_MSK_IAM') return { ...signedIn, aws };
  const username = await askText(title, 'User name', { value: sasl?.username });
  return { ...signedIn, sasl: { ...signedIn.sasl, username } };
}

async function askHttpSecurity(title: string, earlier: HttpConnection): Promise<Connection> {
  const { username, kerberos, oauth, aws, ...connection } = earlier;
  const files = /^https:/i.test(connection.url) ? await askTls(title) : {};
  const secured = { ...connection, auth: undefined, tls: Object.keys(files).length > 0 ? files : undefined };
  const { method } = await askChoice(title, 'How to sign in', [
    { label: 'No sign-in', method: 'none' },
    { label: 'User and password', method: 'basic' },
    ...(connection.type === 'elasticsearch'
      ? [
          { label: 'API key', method: 'api-key' },
          { label: 'AWS credentials', method: 'aws' },
        ]
      : []),
    { label: 'Kerberos (SPNEGO)', method: 'kerberos' },
    { label: 'Bearer token', method: 'bearer' },
    { label: 'OAuth client credentials', method: 'oauth' },
  ]);
  if (method === 'none') return secured;
  if (method === 'basic') return { ...secured, username: await askText(title, 'User name', { value: username }) };
  return {
    ...secured,
    auth: method,
    kerberos: method === 'kerberos' ? await askKerberos(title, kerberos) : undefined,
    oauth: method === 'oauth' ? await askOauth(title, oauth) : undefined,
    aws: method === 'aws' ? aws : undefined,
  } as Connection;
}

async function askKerberos(title: string, earlier: Kerberos): Promise<Kerberos> {
  const { hasKeytab } = await askChoice(title, 'Where the Kerberos ticket comes from. A JDK must be installed.', [
    { label: 'My ticket cache', description: 'From kinit', hasKeytab: false },
    { label: 'A keytab…', hasKeytab: true },
  ]);
  const service = earlier?.service;
  if (!hasKeytab) return service === undefined ? undefined : { service };
  const keytab = await askFile('Keytab');
  const principal = await askText(title, "The keytab's principal, as name@REALM", { value: earlier?.principal });
  return { keytab, principal, service };
}

async function askOauth(title: string, earlier: Oauth): Promise<Oauth> {
  const tokenUrl = await askText(title, "Address of the identity provider's token endpoint", {
    value: earlier?.tokenUrl,
    placeHolder: 'https://login.example.com/oauth2/token',
  });
  const clientId = await askText(title, 'Client id', { value: earlier?.clientId });
  return { tokenUrl, clientId, scope: await askOptionalText(title, 'Scope (optional)', { value: earlier?.scope }) };
}

async function askTls(title: string): Promise<Tls> {
  const { isPrivate } = await askChoice(title, "Who signed the server's certificate", [
    { label: 'A CA that this computer trusts', isPrivate: false },
    { label: 'A private CA…', description: 'Choose its PEM file or trust store', isPrivate: true },
  ]);
  const tls: Tls = isPrivate ? { ca: await askFile('PEM file or trust store of the CA') } : {};
  const { form } = await askChoice(title, 'Whether the server wants a client certificate', [
    { label: 'No client certificate', form: 'none' },
    { label: 'PEM files…', description: 'A certificate and its key', form: 'pem' },
    { label: 'PKCS12 or JKS store…', description: 'A .p12, .pfx or .jks file', form: 'pkcs12' },
  ]);
  if (form === 'pkcs12') return { ...tls, pkcs12: await askFile('Key store') };
  return form === 'pem' ? { ...tls, cert: await askFile('Client certificate'), key: await askFile('Client key') } : tls;
}
