// Kerberos tokens, from a small program that runs on the user's own JDK.
import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../../core/errors';
import { firstLineOf } from '../../core/lines';
import type { KerberosSettings } from '../../project/connections';

/** The build puts it beside the bundles. */
const SOURCE = fileURLToPath(new URL('KerberosTokens.java', import.meta.url));

interface Request extends KerberosSettings {
  readonly action: 'login' | 'spnego' | 'sasl' | 'forget';
  readonly host?: string;
  readonly conversation?: number;
  readonly challenge?: Buffer;
}

const CAUSES: readonly (readonly [RegExp, (request: Request) => string])[] = [
  [/Clock skew/i, () => "this machine's clock differs too much from the server's. Set the time"],
  [
    /Server not found|LOOKING_UP_SERVER|UNKNOWN_SERVER/i,
    ({ service, host }) =>
      `the KDC knows no service ${service}/${host}. Use the host's full name, or set "service" under the connection's "kerberos"`,
  ],
  [/Client not found/i, ({ principal }) => `the KDC knows no principal ${principal}. Correct its name and realm`],
  [
    /Cannot locate (?:default realm|KDC)|Cannot get kdc|krb5\.conf/i,
    () => 'no realm or KDC is configured. Name your krb5.conf in KRB5_CONFIG',
  ],
  [
    /timed out|Connection refused|Unreachable|UnknownHost/i,
    () => 'the KDC does not answer. Check your VPN and krb5.conf',
  ],
  [
    /Unable to obtain|expired|No valid credentials|Pre-authentication|Checksum failed|Integrity check/i,
    ({ keytab, principal }) =>
      keytab
        ? `${keytab} holds no valid key for ${principal}. Check the name with klist -k, or get a new keytab`
        : 'there is no ticket, or it has expired. Run kinit, with a ticket cache that is a file',
  ],
];

class TokenProgram {
  private readonly waiting: ((line: string) => void)[] = [];

  constructor(private readonly child: ChildProcessWithoutNullStreams) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      // The JVM's own notes, such as those on JAVA_TOOL_OPTIONS, are no answers.
      if (/^(?:done|more|error)\b/.test(line)) this.waiting.shift()?.(line);
      if (this.waiting.length === 0) (child.stdout as Socket).unref();
    });
    const end = (): void => {
      running = undefined;
      for (const answer of this.waiting.splice(0)) answer('error Java has ended');
    };
    child.on('error', end).on('close', end).stdin.on('error', end);
    // It ends with its input, and keeps this process alive only while it is asked.
    for (const handle of [child, child.stdin as Socket, child.stderr.resume() as Socket]) handle.unref();
  }

  ask(line: string): Promise<string> {
    (this.child.stdout as Socket).ref();
    this.child.stdin.write(`${line}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

let running: Promise<TokenProgram> | undefined;

async function start(): Promise<TokenProgram> {
  const { JAVA_HOME: home, KRB5_CONFIG: config } = process.env;
  const tool = (name: string): string => (home ? path.join(home, 'bin', name) : name);
  const classes = fs.mkdtempSync(path.join(os.tmpdir(), 'flinkscope-kerberos-'));
  process.once('exit', () => fs.rmSync(classes, { recursive: true, force: true }));
  const quick = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
  try {
    // Not in the workspace, where Windows would look for the program first.
    const flags = [...quick.map((flag) => `-J${flag}`), '-nowarn', '-proc:none', '-d', classes, SOURCE];
    await promisify(execFile)(tool('javac'), flags, { cwd: classes, windowsHide: true });
  } catch (error) {
    running = undefined;
    throw new Failure(
      `Kerberos needs a JDK, 8 or later, and javac could not be run (${firstLineOf(messageOf(error))}). Install one, or set JAVA_HOME.`,
    );
  }
  const settings = config ? [`-Djava.security.krb5.conf=${path.resolve(config)}`] : [];
  const flags = [...quick, '-Xmx64m', ...settings, '-cp', classes, 'KerberosTokens'];
  return new TokenProgram(spawn(tool('java'), flags, { cwd: os.homedir(), windowsHide: true }));
}

async function ask(request: Request): Promise<{ token: Buffer; isLast: boolean }> {
  const { action, principal, keytab, service, host, conversation, challenge } = request;
  if (keytab && !principal) throw new Failure('A keytab needs its principal. Set "principal" under "kerberos".');
  if (keytab && !fs.existsSync(keytab)) throw new Failure(`There is no keytab ${keytab}. Correct the path.`);
  const fields = [action, principal, keytab, service, host, conversation, challenge?.toString('base64')];
  const answer = await (
    await (running ??= start())
  ).ask(fields.map((field) => encodeURIComponent(field ?? '')).join(' '));
  const [state, token = ''] = answer.split(' ', 2);
  if (state !== 'error') return { token: Buffer.from(token, 'base64'), isLast: state === 'done' };
  const cause = CAUSES.find(([pattern]) => pattern.test(answer))?.[1](request) ?? answer.slice('error '.length, 300);
  throw new Failure(`The Kerberos sign-in failed: ${cause}.`);
}

export const kerberosLogin = (settings: KerberosSettings = {}): Promise<unknown> =>
  ask({ ...settings, action: 'login' });

export async function spnegoToken(settings: KerberosSettings | undefined, host: string): Promise<string> {
  const { token } = await ask({ ...settings, action: 'spnego', service: settings?.service ?? 'HTTP', host });
  return token.toString('base64');
}

let conversations = 0;

/** SASL's GSSAPI exchange. `send` gives the server a token, and returns its answer. */
export async function gssapiExchange(
  settings: KerberosSettings | undefined,
  host: string,
  send: (token: Buffer) => Promise<Buffer>,
): Promise<void> {
  const request = { ...settings, service: settings?.service ?? 'kafka', host, conversation: ++conversations };
  try {
    for (let challenge: Buffer | undefined; ;) {
      const { token, isLast } = await ask({ ...request, action: 'sasl', challenge });
      challenge = await send(token);
      if (isLast) return;
    }
  } finally {
    await ask({ ...request, action: 'forget' });
  }
}
