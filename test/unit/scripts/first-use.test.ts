// What the built entries load before any work is asked of them. The limits on size leave some room to grow.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { ROOT, SAMPLES, scratchFolder } from '../../support/paths';

const DIST = path.join(ROOT, 'dist');
const kilobytesOf = (file: string) => fs.statSync(path.join(DIST, file)).size / 1000;

/** The files of dist/ that a command has loaded. It fails at the first ES module. */
async function loadedBy(args: string[], success: RegExp) {
  const folder = scratchFolder({
    'hooks.mjs': 'export function load(url) { throw new Error(`${url} was imported.`); }',
    'list.cjs': `
      const { pathToFileURL } = require('node:url');
      process.nextTick(() => require('node:module').register('./hooks.mjs', pathToFileURL(__filename)));
      process.on('exit', () => require('node:fs').writeFileSync(__dirname + '/loaded', Object.keys(require.cache).join('\\n')));`,
  });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(path.join(folder, 'list.cjs'))}` };
  const { stdout, stderr } = await runCli(args, { cwd: folder, env });
  expect(stdout + stderr).toMatch(success);
  const loaded = fs.readFileSync(path.join(folder, 'loaded'), 'utf8').split('\n');
  return loaded.filter((file) => file.startsWith(DIST)).map((file) => path.relative(DIST, file).replace(path.sep, '/'));
}

const loadedByCheck = (target: string) => loadedBy(['check', target], / in \d+ files? \(/);

const librariesIn = (files: string[]) => files.filter((file) => file.startsWith('libraries/')).sort();

test("check of a Log4j file loads no library, and no other program's catalogue", async () => {
  const folder = scratchFolder({ 'log4j.properties': 'rootLogger.level = INFO\n' });
  const loaded = await loadedByCheck(path.join(folder, 'log4j.properties'));
  expect(loaded).toContain('check.js');
  expect(librariesIn(loaded)).toEqual([]);
  expect(loaded.filter((file) => /^catalogues\/(flink|logback|logstash|sql)-/.test(file))).toEqual([]);
  expect(loaded.reduce((sum, file) => sum + kilobytesOf(file), 0)).toBeLessThan(1050);
});

test('check of the sample job loads only the libraries that read flinkscope.yaml', async () => {
  const loaded = await loadedByCheck(path.join(SAMPLES, 'orders'));
  expect(librariesIn(loaded)).toEqual(['libraries/yaml.js', 'libraries/zod.js']);
  expect(loaded.filter((file) => /^catalogues\/(logback|sql)-/.test(file))).toEqual([]);
});

test('a search of a log file loads one bundle', async () => {
  const folder = scratchFolder({ 'a.log': '2024-01-31 12:00:00,000 ERROR a.B [] - late\n' });
  const loaded = await loadedBy(['logs', path.join(folder, 'a.log'), '--query', 'late'], /a\.B - late/);
  expect(loaded).toEqual(['cli.js', 'modules/logs.cjs']);
  expect(kilobytesOf('modules/logs.cjs')).toBeLessThan(300);
});

test("the extension's bundle takes VS Code's API once, and leaves both RPC clients to other files", () => {
  const bundle = fs.readFileSync(path.join(DIST, 'extension.cjs'), 'utf8');
  const required = [...bundle.matchAll(/require\("(?!node:)([^"]+)"\)/g)].map(([, name]) => name);
  expect(required.filter((name) => name === 'vscode')).toHaveLength(1);
  expect(new Set(required)).toEqual(new Set(['vscode', './client.cjs', './libraries/vscode-jsonrpc-node.js']));
  expect(kilobytesOf('extension.cjs')).toBeLessThan(160);
});

test("the language server's bundle stays small", () => {
  expect(kilobytesOf('server.js')).toBeLessThan(1150);
});
