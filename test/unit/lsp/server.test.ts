import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { runCli } from '../../support/cli';
import { startLanguageServer } from '../../support/language-client';
import { CLI, SAMPLES, scratchFolder } from '../../support/paths';

const LOG4J =
  'rootLogger.level = WARNING\nrootLogger.appenderRef.c.ref = Out\nappender.c.type = Console\nappender.c.name = Out\n';
const MANIFEST = `kind: ConfigMap\ndata:\n  log4j.properties: |\n${LOG4J.replace(/^(?=.)/gm, '    ')}`;

let folder, server;
beforeAll(async () => {
  folder = scratchFolder({ 'marked/log4j.properties': `\uFEFF${LOG4J}` });
  fs.cpSync(path.join(SAMPLES, 'orders'), path.join(folder, 'orders'), { recursive: true });
  server = await startLanguageServer(folder, CLI, ['language-server']);
});
afterAll(() => server.stop());

const documentOf = (text: string) => TextDocument.create('', '', 0, text);
const after = (text: string, part: string) => ({
  position: documentOf(text).positionAt(text.indexOf(part) + part.length),
});
const edited = (text: string, edits) => TextDocument.applyEdits(documentOf(text), edits);
const whole = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

test('publishes the findings of the command line, for files that are not open too', async () => {
  const { stdout } = await runCli(['check', 'orders', '--format', 'json'], { cwd: folder });
  const findings = JSON.parse(stdout);
  const files = [...new Set(findings.map(({ file }) => file))];
  const published = () =>
    files.flatMap((file) =>
      server.diagnostics(file)?.map(({ range, message }) => [file, range.start.line + 1, message]),
    );
  await expect.poll(published).toEqual(findings.map(({ file, line, message }) => [file, line, message]));
  const [{ codeDescription, code }] = server.diagnostics(files[0]);
  expect(fs.readFileSync(new URL(codeDescription.href), 'utf8')).toContain(`# ${code}`);
});

test('says which files it has checked, and which look like ours but were not read', async () => {
  const project = scratchFolder({ 'log4j.properties': LOG4J, 'conf/log4j2.json': '{}' });
  const own = await startLanguageServer(project, CLI, ['language-server']);
  const coverage = await own.rpc.sendRequest('flinkscope/coverage', {}).finally(() => own.stop());
  expect(coverage).toBe(
    'Checked 1 file (Log4j: 1). Not checked: conf/log4j2.json (Log4j is read only as properties or XML).',
  );
});

test('findings across files follow an edit and a deletion', async () => {
  const mentionsJob = () =>
    server
      .diagnostics('orders/conf/log4j.properties')
      .some(({ severity, message }) => severity === 2 && message.includes('flinkJobName'));
  await server.open('orders/submit.sh', 'flink run-application -t yarn-application orders.jar\n');
  await expect.poll(mentionsJob).toBe(true);
  await server.change('orders/submit.sh', { text: fs.readFileSync(path.join(folder, 'orders/submit.sh'), 'utf8') });
  await expect.poll(mentionsJob).toBe(false);

  fs.rmSync(path.join(folder, 'orders/logstash'), { recursive: true });
  await server.rpc.sendNotification('workspace/didChangeWatchedFiles', {
    changes: [{ uri: server.uriOf('orders/logstash'), type: 3 }],
  });
  await expect.poll(() => server.diagnostics('orders/logstash/logstash.conf')).toEqual([]);
});

test('definition goes from ${sys:…} to its -D', async () => {
  const text = fs.readFileSync(path.join(folder, 'orders/conf/log4j.properties'), 'utf8');
  const places = await server.ask('definition', 'orders/conf/log4j.properties', after(text, '${sys:flinkJob'));
  expect(places).toMatchObject([{ uri: server.uriOf('orders/submit.sh') }]);
});

test.each([
  ['plain/log4j.properties', LOG4J],
  ['embedded/k8s.yaml', MANIFEST],
])('editing features work in %s', async (file, text) => {
  await server.open(file, text);
  const changed = ({ changes }) => edited(text, changes[server.uriOf(file)]);

  expect((await server.ask('hover', file, after(text, '= Cons'))).contents.value).toContain('Console');
  expect(await server.ask('completion', file, after(text, 'type = Cons'))).toContainEqual(
    expect.objectContaining({ label: 'RollingFile' }),
  );
  expect((await server.ask('documentSymbol', file)).length).toBeGreaterThan(0);
  expect(changed(await server.ask('rename', file, { ...after(text, 'ref = O'), newName: 'Screen' }))).toBe(
    text.replaceAll('Out', 'Screen'),
  );

  const actions = await server.ask('codeAction', file, { range: whole, context: { diagnostics: [] } });
  expect(changed(actions.find(({ isPreferred }) => isPreferred).edit)).toBe(text.replace('WARNING', 'WARN'));
  const [fixAll] = await server.ask('codeAction', file, {
    range: whole,
    context: { diagnostics: [], only: ['source.fixAll'] },
  });
  expect(changed(fixAll.edit)).toBe(text.replace('WARNING', 'WARN'));
  const ignoring = changed(actions.find(({ title }) => title.startsWith('Ignore log4j-unknown-level')).edit);
  await server.change(file, { text: ignoring });
  await expect.poll(() => server.diagnostics(file).filter(({ severity }) => severity === 1)).toEqual([]);
});

test('formats Logstash', async () => {
  const text = 'input{stdin{}}\n';
  await server.open('format/a.conf', text);
  const edits = await server.ask('formatting', 'format/a.conf', { options: { tabSize: 2, insertSpaces: true } });
  expect(edited(text, edits)).toBe('input {\n  stdin {}\n}\n');
});

test('sees the byte order mark that the editor hides', async () => {
  await server.open('marked/log4j.properties', LOG4J.replace('WARNING', 'INFO'));
  expect(server.diagnostics('marked/log4j.properties')).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(/byte order/) }),
  );
});

test('the libraries that the bundle loads on first use all work', async () => {
  const files = {
    'flinkscope.yaml': 'version: 1\nignore: [old]\nrules: { no-such-rule: off }\n',
    'a.alerts.yaml':
      'version: 1\nrules:\n  - { name: a, logs: "time>15m /(/", window: { type: tumbling, size: 1m }, when: "> 1" }\n',
    'config.yaml': 'parallelism: { default: x }\n',
    'logback.xml': '<configuration><root level="INFO"></configuration>',
    'logstash.conf': 'filter { if [a] =~ /(/ { drop {} } }\n',
  };
  const server = await startLanguageServer(scratchFolder(files));
  const codes = [];
  for (const [name, text] of Object.entries(files)) codes.push((await server.open(name, text)).map(({ code }) => code));
  await server.stop();
  expect(codes).toEqual([
    ['project-unknown-rule'],
    ['alerts-log-query'],
    ['flink-invalid-value'],
    ['xml-syntax'],
    ['logstash-invalid-regexp'],
  ]);
});

test.each([
  ['new/conf/config.yaml', '', 'parallelism.default'],
  ['new/conf/config.yaml', '# Orders\nparal', 'parallelism.default'],
  ['new/conf/config.yaml', 'jobmanager:\n  ', 'rpc.address'],
  ['new/logstash.conf', '', 'input'],
  ['new/logstash/10.conf', 'inp', 'input'],
  ['sites/blog/config.yaml', '', undefined],
  ['site/conf/config.yaml', 'title: My site\n', undefined],
])('a new %s with %j is offered %s, and gets no finding', async (file, text, label) => {
  void server.open(file, text);
  const items = await server.ask('completion', file, { position: documentOf(text).positionAt(text.length) });
  if (label) expect(items.map((item) => item.label)).toContain(label);
  else expect(items).toBeNull();
  expect(server.diagnostics(file) ?? []).toEqual([]);
});
