import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { openIndices } from '../../integration/elasticsearch/indices';
import { startUnwellCluster } from '../../integration/flink-rest/unwell-cluster';
import { messagesOf, numbers, openTopics } from '../../integration/kafka/topics';
import {
  startSignInKafka,
  startSocks,
  startSpnegoFront,
  startTokenEndpoint,
  UNSIGNED_TOKENS,
} from '../../integration/sign-in/servers';
import { makeCertificates, PASSPHRASE } from '../../services/certificates';
import { DISTRIBUTION_PROGRAMS } from '../../services/flink-distribution';
import { KDC_PROGRAMS, REALM, startKdc } from '../../services/kdc';
import { run } from '../../services/programs';
import { freePort } from '../../services/server-process';
import { describeWith } from '../../support/needs';
import { scratchFolder } from '../../support/paths';
import { SEARCH_URL, uniqueName } from '../../support/servers';
import { pageWith } from '../clusters/connect';
import { viewerOf } from '../explorer/viewer';
import { EDITOR_PROGRAMS, openEditor } from '../rig/editor';
import { startGuard } from './guard';

const PROGRAMS = [...DISTRIBUTION_PROGRAMS, ...EDITOR_PROGRAMS, ...KDC_PROGRAMS, 'microsocks', 'keytool', 'openssl'];
const SECRETS = {
  client: 'first-client-secret',
  nextClient: 'second-client-secret',
  token: 'first-bearer-token',
  nextToken: 'second-bearer-token',
  trustStore: 'trust-store-secret',
  keyStore: PASSPHRASE,
  aws: 'made-up-aws-secret',
  wrong: 'a-mistyped-secret',
};
const AWS = { AWS_EC2_METADATA_DISABLED: 'true', AWS_ACCESS_KEY_ID: 'AKIDMADEUP', AWS_SECRET_ACCESS_KEY: SECRETS.aws };
const MESSAGES = messagesOf(numbers(3));

/** An address that is ours, and takes no connection. */
async function startRefusingServer() {
  const server = net.createServer((socket) => socket.resetAndDestroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${server.address().port}`, stop: () => server.close() };
}

/** The arguments of a process and of all below it. */
function argumentsBelow(pid): string[] {
  const read = (file) => (fs.existsSync(`/proc/${pid}`) ? fs.readFileSync(`/proc/${pid}/${file}`, 'utf8') : '');
  return [read('cmdline'), ...read(`task/${pid}/children`).split(' ').filter(Boolean).flatMap(argumentsBelow)];
}

describeWith(PROGRAMS, 'sign-ins in the editor', () => {
  const workspace = scratchFolder();
  const projectFile = path.join(workspace, 'flinkscope.yaml');
  const saved = () => parse(fs.readFileSync(projectFile, 'utf8')).connections;
  const servers = [];
  const started = async (starting) => (servers.push(await starting), starting);
  const seenArguments = new Set<string>();
  let editor, kdc, kafka, tokens, closed, flink, certificates, topics, topic, indices, index, astray, searchGuard;

  const dialog = () => editor.page.locator('.monaco-dialog-box');
  async function failsWith(text: string | RegExp, button: string, screenshot?: string) {
    await dialog().getByText(text).waitFor();
    if (screenshot) await editor.screenshot(`sign-in-${screenshot}`);
    await dialog().getByRole('button', { name: button }).click();
  }
  async function pickAll(...choices) {
    for (const choice of choices) await editor.pick(choice);
  }
  async function add(kind: string | RegExp, address: string, ...choices) {
    await editor.start('flinkscope.addConnection');
    await editor.pick(kind);
    await editor.answer(/^Brokers|^Address of/, address);
    await pickAll(...choices);
  }
  async function saveAs(name: string) {
    await editor.answer('A name for the connection', name);
    await editor.page.getByText(`The connection "${name}" is saved`).first().waitFor();
    return saved()[name];
  }
  async function saveKafkaAs(name: string) {
    await editor.answer(/Choose a topic/, topic);
    return saveAs(name);
  }
  async function tail(name: string) {
    await editor.start('flinkscope.tailTopic');
    await editor.pick(new RegExp(`plug +${name},`));
    // A recent source in the first list says "from the beginning" too.
    await editor.page.getByPlaceholder('Where to start').waitFor();
    await editor.pick('From the beginning');
    return viewerOf(editor, topic);
  }
  const expectRecordsThrough = async (name: string) => expect.poll((await tail(name)).messages).toEqual(MESSAGES);
  async function noteArguments() {
    for (const line of argumentsBelow(await editor.evaluate(() => process.pid))) seenArguments.add(line);
  }
  async function closeViews() {
    for (const command of ['flinkscope.closeLogs', 'workbench.action.closeAllEditors', 'notifications.clearAll'])
      await editor.command(command);
  }

  beforeAll(async () => {
    [kdc, tokens, closed, certificates] = await Promise.all([
      started(startKdc(['ann', 'kafka/localhost', 'HTTP/localhost'], 3600)),
      started(startTokenEndpoint(SECRETS.client, 30)),
      started(startRefusingServer()),
      makeCertificates(),
    ]);
    astray = { port: await freePort(), protocol: 'PLAINTEXT', advertised: closed.address };
    const listeners = {
      ASTRAY: astray,
      MUTUAL: { port: await freePort(), protocol: 'SSL' },
      IAM: { port: await freePort(), protocol: 'SASL_SSL' },
    };
    const settings = {
      'ssl.keystore.type': 'PKCS12',
      'ssl.keystore.location': certificates.server.pkcs12,
      'ssl.keystore.password': PASSPHRASE,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': certificates.ca,
      'listener.name.mutual.ssl.client.auth': 'required',
      'listener.name.iam.sasl.enabled.mechanisms': 'OAUTHBEARER',
      'listener.name.iam.oauthbearer.sasl.jaas.config': UNSIGNED_TOKENS,
    };
    [kafka, flink] = await Promise.all([
      started(startSignInKafka(kdc, { listeners, settings })),
      started(startUnwellCluster('1.20.1')),
    ]);
    await flink.run('failed');
    [topics, indices] = [await openTopics(kafka.brokers), openIndices(SEARCH_URL)];
    topic = await topics.create();
    await topics.log(topic, numbers(3));
    index = await indices.create([{ '@timestamp': new Date().toISOString(), level: 'INFO', message: 'hello' }]);
    editor = await openEditor({ workspace, env: { ...kdc.env, ...AWS, AWS_PROFILE: '', AWS_REGION: '' } });
    await editor.setTheme('light');
  });
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail') await editor.screenshot(`sign-in-failed-${task.name.slice(0, 20)}`);
    await noteArguments();
    await editor.page.keyboard.press('Escape');
    await closeViews();
  });
  afterAll(async () => {
    await Promise.all([editor?.close(), topics?.close(), indices?.close()]);
    await Promise.all(servers.map((server) => server.stop()));
  });

  test('a ticket cache is read again after kinit, in the dialog and in an open viewer', async () => {
    await kdc.kinit('ann', 1);
    await add('Kafka', kafka.addresses.KERBEROS, 'SASL_PLAINTEXT', 'GSSAPI', 'My ticket cache');
    await dialog().getByText('Run kinit').waitFor();
    await kdc.kinit('ann');
    await failsWith('Run kinit', 'Try Again', 'no-ticket');
    expect(await saveKafkaAs('cache')).toEqual({
      type: 'kafka',
      brokers: [kafka.addresses.KERBEROS],
      sasl: { mechanism: 'gssapi' },
      topics: [topic],
    });

    await expect.poll(() => editor.processesOf('engine.js')).toEqual([]);
    await kdc.kinit('ann', 45);
    const view = await tail('cache');
    await expect.poll(view.messages).toEqual(MESSAGES);
    await view.frame.getByText('Run kinit').waitFor({ timeout: 150_000 });
    await editor.screenshot('sign-in-expired-ticket');
    await kdc.kinit('ann');
    await expect.poll(view.state).toBe('Live');
    await expect.poll(view.messages).toEqual(MESSAGES);
  });

  test('a wrong principal and a wrong service name are corrected one at a time', async () => {
    await add('Kafka', kafka.addresses.KERBEROS, 'SASL_PLAINTEXT', 'GSSAPI', 'A keytab');
    await editor.chooseFile('Keytab', kdc.keytabOf('ann'));
    await editor.answer("The keytab's principal", `anne@${REALM}`);
    await failsWith(`anne@${REALM}`, 'Change Settings', 'wrong-principal');
    await editor.page.getByPlaceholder('The setting to change').waitFor();
    await editor.screenshot('sign-in-change-settings');
    await editor.pick('Kerberos service name');
    await editor.answer('before the slash', 'kafak');
    await failsWith(`anne@${REALM}`, 'Change Settings');
    await pickAll('TLS and sign-in', 'SASL_PLAINTEXT', 'GSSAPI', 'A keytab');
    await editor.chooseFile('Keytab', kdc.keytabOf('ann'));
    await editor.answer("The keytab's principal", `ann@${REALM}`);
    await failsWith('knows no service kafak/localhost', 'Change Settings', 'wrong-service');
    await editor.pick('Kerberos service name');
    await editor.answer('before the slash', 'kafka');
    const kerberos = { keytab: kdc.keytabOf('ann'), principal: `ann@${REALM}`, service: 'kafka' };
    expect(await saveKafkaAs('keytab')).toMatchObject({ kerberos });
    await expectRecordsThrough('keytab');
  });

  test('OAUTHBEARER: a wrong secret, and one that changes under an open viewer', async () => {
    await add('Kafka', kafka.addresses.OAUTH, 'SASL_PLAINTEXT', 'OAUTHBEARER');
    await editor.answer('token endpoint', tokens.url);
    await editor.answer('Client id', 'reader');
    await editor.answer('Scope', '');
    await editor.answer('Secret of the client reader', SECRETS.wrong);
    await failsWith('invalid_client', 'Try Again', 'wrong-client-secret');
    await editor.answer('Secret of the client reader', SECRETS.client);
    expect((await saveKafkaAs('oauth')).oauth).toEqual({ tokenUrl: tokens.url, clientId: 'reader' });
    const view = await tail('oauth');
    await expect.poll(view.messages).toEqual(MESSAGES);
    tokens.secret = SECRETS.nextClient;
    await view.button('Sign in again').waitFor({ timeout: 150_000 });
    await editor.screenshot('sign-in-changed-client-secret');
    await view.button('Sign in again').click();
    await editor.answer('Secret of the client reader', SECRETS.nextClient);
    await expect.poll(view.state).toBe('Live');
  });

  test("Java's stores, whose right password is not typed twice", async () => {
    const keytool = (line: string) => run('keytool', [...line.split(' '), '-noprompt'], { cwd: workspace });
    await keytool(`-importcert -file ${certificates.ca} -keystore trust.jks -storepass ${SECRETS.trustStore}`);
    const source = `-srckeystore ${certificates.client.pkcs12} -srcstorepass ${PASSPHRASE}`;
    await keytool(`-importkeystore ${source} -destkeystore key.jks -deststoretype JKS -deststorepass ${PASSPHRASE}`);
    await add('Kafka', kafka.addresses.MUTUAL, 'TLS, with or without', 'A private CA');
    await editor.chooseFile('trust store of the CA', path.join(workspace, 'trust.jks'));
    await editor.pick('JKS store');
    await editor.chooseFile('Key store', path.join(workspace, 'key.jks'));
    await editor.answer('Password of the trust store', SECRETS.trustStore);
    await editor.answer('Passphrase of key.jks', SECRETS.wrong);
    await failsWith('passphrase of', 'Try Again', 'wrong-passphrase');
    await editor.page.getByText('Password of the trust store').waitFor();
    await editor.screenshot('sign-in-filled-in');
    await editor.page.keyboard.press('Enter');
    await editor.answer('Passphrase of key.jks', PASSPHRASE);
    expect((await saveKafkaAs('stores')).tls).toEqual({ ca: 'trust.jks', pkcs12: 'key.jks' });
    await expectRecordsThrough('stores');
  });

  test('an address map', async () => {
    const tunnel = `127.0.0.1:${astray.port}`;
    await add('Kafka', tunnel, 'No encryption');
    await failsWith(closed.address, 'Change Settings', 'advertised');
    await editor.pick('Broker address map');
    await editor.answer('advertised address', `${closed.address} = ${tunnel}`);
    expect((await saveKafkaAs('tunnel')).addresses).toEqual({ [closed.address]: tunnel });
    await expectRecordsThrough('tunnel');
  });

  test('a SOCKS proxy', async () => {
    const port = await freePort();
    await started(startSocks(port));
    await add('Kafka', closed.address, 'No encryption');
    await failsWith(closed.address, 'Change Settings');
    await editor.pick('Proxy');
    await editor.answer('SOCKS proxy', `socks5://127.0.0.1:${port}`);
    await failsWith(closed.address, 'Change Settings');
    await editor.pick(/^Address/);
    await editor.answer('Brokers', kafka.addresses.HIDDEN);
    expect((await saveKafkaAs('socks')).proxy).toBe(`socks5://127.0.0.1:${port}`);
    await expectRecordsThrough('socks');
  });

  test('AWS: signed searches, and a broker that is not MSK', async () => {
    const guard = await started(
      startGuard(SEARCH_URL, /^AWS4-HMAC-SHA256 Credential=AKIDMADEUP\/\d+\/eu-west-1\/es\//),
    );
    await add('Elasticsearch', guard.url, 'AWS credentials');
    await failsWith('AWS region', 'Change Settings', 'no-region');
    await editor.pick('AWS region');
    await editor.answer("The server's AWS region", 'eu-west-1');
    await editor.answer(/Choose the indices/, index);
    expect(await saveAs('aws')).toMatchObject({ auth: 'aws', aws: { region: 'eu-west-1' } });
    await editor.start('flinkscope.searchIndex');
    await editor.pick('aws');
    await expect.poll((await viewerOf(editor, index, 'tab')).messages).toEqual(['hello']);

    await add('Kafka', kafka.addresses.IAM, 'SASL_SSL', 'A private CA');
    await editor.chooseFile('trust store of the CA', certificates.ca);
    await pickAll('No client certificate', 'AWS_MSK_IAM');
    await failsWith('AWS region', 'Change Settings');
    await editor.pick('AWS region');
    await editor.answer("The server's AWS region", 'eu-west-1');
    await failsWith('refused the AWS credentials', 'Save Anyway', 'msk');
    expect(await saveAs('msk')).toMatchObject({ sasl: { mechanism: 'aws-msk-iam' }, aws: { region: 'eu-west-1' } });
  });

  test('SPNEGO: the page takes a sign-in that is added to flinkscope.yaml after a refusal', async () => {
    const front = await started(startSpnegoFront(kdc, 'localhost', flink.url));
    const why = async () => {
      await editor.start('flinkscope.connectCluster');
      await pickAll("Flink's web UI", /plug +spnego,/);
    };
    await add("Flink's REST API", front.url, 'No sign-in');
    await failsWith('wants Kerberos', 'Save Anyway', 'wants-kerberos');
    await saveAs('spnego');
    await why();
    await pageWith(editor, 'wants Kerberos');
    await editor.screenshot('sign-in-why-refused');
    fs.appendFileSync(projectFile, '    auth: kerberos\n');
    await why();
    await pageWith(editor, 'NumberFormatException');
    await editor.screenshot('sign-in-why-spnego');
    await expect.poll(() => editor.page.locator('.part.sidebar').innerText()).toMatch(/spnego\s*watching/);
    expect(await editor.page.locator('.part.sidebar').innerText()).not.toMatch(
      /cannot be read|wants Kerberos|localhost/,
    );

    await add("Flink's REST API", front.url, 'Kerberos (SPNEGO)', 'A keytab');
    await editor.chooseFile('Keytab', kdc.keytabOf('ann'));
    await editor.answer("The keytab's principal", `ann@${REALM}`);
    expect(await saveAs('spnego-keytab')).toMatchObject({ auth: 'kerberos', kerberos: { principal: `ann@${REALM}` } });
  });

  test('a bearer token that has changed is typed again from the page, and serves its viewer too', async () => {
    const guard = await started(startGuard(flink.url, `Bearer ${SECRETS.token}`));
    await add("Flink's REST API", guard.url, 'Bearer token');
    await editor.answer('Bearer token for', SECRETS.token);
    await saveAs('bearer');
    guard.accepted = `Bearer ${SECRETS.nextToken}`;
    await editor.start('flinkscope.connectCluster');
    await pickAll("Flink's web UI", /plug +bearer,/);
    const page = await pageWith(editor, 'refused the token');
    await editor.screenshot('sign-in-why-token');
    await page.getByRole('button', { name: 'Sign in again' }).click();
    await editor.answer('Bearer token for', SECRETS.wrong);
    await failsWith('refused the token', 'Sign In Again');
    await editor.answer('Bearer token for', SECRETS.nextToken);
    await (await pageWith(editor, 'NumberFormatException')).getByRole('button', { name: 'Show logs' }).click();
    await expect.poll((await viewerOf(editor, guard.url, 'tab')).state).toBe('Live');
  });

  test('a topic behind Kerberos is shipped to an index behind a token that has changed, beside a viewer', async () => {
    searchGuard = await started(startGuard(SEARCH_URL, `Bearer ${SECRETS.token}`));
    await add('Elasticsearch', searchGuard.url, 'Bearer token');
    await editor.answer('Bearer token for', SECRETS.token);
    await editor.answer(/Choose the indices/, index);
    await saveAs('search');
    searchGuard.accepted = `Bearer ${SECRETS.nextToken}`;
    await expectRecordsThrough('keytab');

    await editor.command('flinkscope.ship');
    const view = await editor.webview('.chart');
    for (const source of ['keytab', 'oauth']) {
      const target = uniqueName('signed');
      await view.getByTitle('Choose the source').click();
      await pickAll('Kafka topic', new RegExp(`plug +${source},`));
      await editor.answer('The group stores the committed offsets', target);
      await view.getByText(`Consumer group: ${target}`).waitFor();
      await view.getByLabel('To index').fill(target);
      await view.getByRole('button', { name: 'Ship…' }).click();
      await editor.pick(/plug +search,/);
      if (source === 'keytab') {
        await failsWith('refused the token', 'Sign In Again', 'ship-token');
        await editor.answer('Bearer token for', SECRETS.nextToken);
      }
      await dialog().getByRole('button', { name: 'Ship', exact: true }).click();
      await expect.poll(async () => (await indices.call('GET', `/${target}/_count`)).count).toBe(3);
      await noteArguments();
      await editor.screenshot(`sign-in-ship-${source}`);
      await view.getByRole('button', { name: 'Stop' }).click();
      await view.locator('.run.stopped').waitFor();
      await indices.call('DELETE', `/${target}`);
    }
  });

  test('after a reload no secret is asked for again', async () => {
    await editor.start('flinkscope.searchIndex');
    await editor.pick(/plug +search,/);
    await expect.poll((await viewerOf(editor, index, 'tab')).messages).toEqual(['hello']);
    await editor.reload();
    await (await editor.webview('.waiting')).getByRole('button', { name: 'Connect' }).click();
    await expect.poll((await viewerOf(editor, index, 'tab')).messages).toEqual(['hello']);
    for (const name of ['oauth', 'stores', 'cache']) {
      await expectRecordsThrough(name);
      await noteArguments();
      await editor.command('flinkscope.closeLogs');
    }
  });

  test("no secret is in the workspace, the settings, the logs, the editor's state or a process's arguments", async () => {
    const files = [workspace, editor.userData]
      .flatMap((folder) => fs.readdirSync(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => path.join(parentPath, name));
    const places = {
      ...Object.fromEntries(files.map((file) => [file, fs.readFileSync(file, 'latin1')])),
      state: JSON.stringify(await editor.page.context().storageState({ indexedDB: true })),
      arguments: [...seenArguments].join(),
    };
    // The right places were read.
    expect(files).toContainEqual(expect.stringMatching(/Flinkscope\.log$/));
    expect(places.arguments).toMatch(/engine\.js.*KerberosTokens/s);
    expect(Object.entries(places).filter(([, text]) => text.includes('flinkscope.recentSources'))).not.toEqual([]);
    const secrets = [...Object.values(SECRETS), ...tokens.issued];
    const leaks = Object.entries(places).filter(([, text]) => secrets.some((secret) => text.includes(secret)));
    expect(leaks.map(([place]) => place)).toEqual([]);
  });
});
