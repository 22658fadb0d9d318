// Bundles the three server entries, the extension and each webview into dist/.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import {
  apart,
  builtinsOnFirstUse,
  cataloguesOnFirstUse,
  dynamicImportsFrom,
  englishOnly,
  evaluatedAtBuild,
  importedOnce,
  kubeconfigOnly,
  librariesOnFirstUse,
  nodeHttpOnly,
  transportOnly,
} from './bundler-plugins.mjs';
import { notices } from './notices.mjs';

process.chdir(path.resolve(import.meta.dirname, '..'));
fs.rmSync('dist', { recursive: true, force: true });

const shared = { bundle: true, minify: !process.argv.includes('--readable'), metafile: true, logLevel: 'warning' };
const forNode = { ...shared, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

// Bundled CommonJS libraries still call require() for Node's own modules, and write-file-atomic reads __filename.
const REQUIRE =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url),__filename=import.meta.url;";

const views = fs
  .readdirSync('client/src')
  .map((feature) => ({ in: `client/src/${feature}/view/main.tsx`, out: feature }))
  .filter((view) => fs.existsSync(view.in));

const libraries = librariesOnFirstUse([
  ...['@lezer/xml', '@rgrove/parse-xml', 'luxon', 'node-forge', 'oniguruma-parser/parser', 'picomatch', 're2js'],
  ...['socks', 'vscode-jsonrpc/node', 'write-file-atomic', 'yaml', 'zod'],
]);

/** The engine needs its RPC library at once, and the MCP tools must share their copy of zod with the SDK. */
const staysInModules = (library, importer) => library.startsWith('vscode-') || /cli[\\/]mcp[\\/]/.test(importer);

const simdAtBuild = evaluatedAtBuild(/simd-program\.ts$/);

/** The commands and the engine: ES modules, in chunks that are loaded by dynamic imports. */
const modules = build({
  ...forNode,
  entryPoints: {
    cli: 'server/src/cli/main.ts',
    engine: 'server/src/engine/main.ts',
    // For the worker that searches a log, which loads it only for `why`.
    'history-lines': 'server/src/jobs/history-lines.ts',
  },
  outdir: 'dist/modules',
  format: 'esm',
  splitting: true,
  chunkNames: '[name]-[hash]',
  banner: { js: REQUIRE },
  // The Elasticsearch client loads 8 MB of Arrow for an ES|QL helper that we never call.
  alias: { 'apache-arrow/Arrow.node': './scripts/empty-module.mjs', 'apache-arrow': './scripts/empty-module.mjs' },
  plugins: [
    cataloguesOnFirstUse('..'),
    libraries.plugin('..', staysInModules),
    simdAtBuild,
    kubeconfigOnly,
    englishOnly,
    transportOnly,
    nodeHttpOnly,
  ],
});

// All else is CommonJS in one file each, which starts much sooner.
function buildOneFile(entry, outfile, ...plugins) {
  const toDist = outfile.startsWith('dist/modules/') ? '..' : '.';
  return build({
    ...forNode,
    entryPoints: [entry],
    outfile,
    define: { 'import.meta.url': '__fileUrl' },
    banner: { js: "'use strict';const __fileUrl=require('node:url').pathToFileURL(__filename).href;" },
    plugins: [cataloguesOnFirstUse(toDist), libraries.plugin(toDist), builtinsOnFirstUse, simdAtBuild, ...plugins],
  });
}

const buildWithModules = async (entry, outfile, bundled) =>
  buildOneFile(entry, outfile, dynamicImportsFrom((await modules).metafile, bundled));

/** The dynamic imports that every search of a log file makes. */
const FOR_LOG_FILES =
  /\/(sources\/(selection|files\/read-logs|with-job-names|field-advice)|records\/output|gap-finder|job-names)\.ts$/;

const buildLibrary = ([name, contents]) =>
  build({ ...forNode, stdin: { contents, resolveDir: '.' }, outfile: `dist/${name}.js`, plugins: [englishOnly] });

const results = await Promise.all([
  modules,
  buildOneFile(
    'server/src/lsp/main.ts',
    'dist/server.js',
    importedOnce('vscode-languageserver'),
    importedOnce('vscode-jsonrpc'),
  ),
  buildWithModules('server/src/cli/main-check.ts', 'dist/check.js'),
  buildWithModules('server/src/cli/main-logs.ts', 'dist/modules/logs.cjs', FOR_LOG_FILES),
  buildWithModules('server/src/connectors/files/gap-worker.ts', 'dist/modules/gap-worker.cjs', FOR_LOG_FILES),
  build({
    ...forNode,
    entryPoints: ['client/src/extension.ts'],
    outfile: 'dist/extension.cjs',
    supported: { 'dynamic-import': false },
    // The protocol takes only the types of messages from it.
    alias: { 'vscode-jsonrpc': 'vscode-jsonrpc/lib/common/messages.js' },
    plugins: [importedOnce('vscode', { external: true }), libraries.plugin('.'), apart('./client', './client.cjs')],
  }),
  build({
    ...forNode,
    entryPoints: ['client/src/language/client.ts'],
    outfile: 'dist/client.cjs',
    external: ['vscode'],
  }),
  build({ ...shared, entryPoints: views, outdir: 'dist/views', target: 'chrome120', loader: { '.ttf': 'file' } }),
]);
results.push(...(await Promise.all(libraries.entries().map(buildLibrary))));

fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
fs.writeFileSync('dist/modules/package.json', '{ "type": "module" }\n');
fs.writeFileSync('dist/engine.js', "import('./modules/engine.js');\n");
fs.writeFileSync(
  'dist/cli.js',
  `#!/usr/bin/env node
if (process.argv[2] === 'check') require('./check.js');
else if (process.argv[2] === 'logs') require('./modules/logs.cjs');
else import('./modules/cli.js');
`,
  { mode: 0o755 },
);

// It is compiled by the user's own JDK.
fs.copyFileSync('server/src/connectors/sign-in/KerberosTokens.java', 'dist/modules/KerberosTokens.java');
fs.writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  notices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);

// The pages that a finding's code links to.
fs.mkdirSync('dist/rules');
const rules = execFileSync(process.execPath, ['dist/cli.js', 'explain', '--format', 'json'], { maxBuffer: 1 << 26 });
for (const { code, page } of JSON.parse(rules)) fs.writeFileSync(`dist/rules/${code}.md`, page);
