// esbuild plugins that shorten start-up and keep the extension small.
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';

const INLINE_JSON_LENGTH = 2000;

/**
 * Writes each large field of a catalogue to a file in dist/catalogues, which is read when the field is first used.
 * `toDist` is the way from the bundle to dist/.
 */
export const cataloguesOnFirstUse = (toDist) => ({
  name: 'catalogues-on-first-use',
  setup(bundler) {
    bundler.onLoad({ filter: /catalogue[\\/].*\.json$/ }, ({ path: file }) => {
      const catalogue = JSON.parse(fs.readFileSync(file, 'utf8'));
      // V8 reads JSON.parse('…') several times faster than an object literal.
      const inline = (value) => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;
      if (Array.isArray(catalogue)) return { contents: `export default ${inline(catalogue)}` };
      const fields = Object.entries(catalogue).map(([field, value], index) => {
        const json = JSON.stringify(value);
        if (json.length < INLINE_JSON_LENGTH) return `"${field}": ${inline(value)}`;
        const name = `catalogues/${path.basename(path.join(file, '../..'))}-${path.parse(file).name}-${field}.json`;
        fs.mkdirSync('dist/catalogues', { recursive: true });
        fs.writeFileSync(`dist/${name}`, json);
        return `get "${field}"() { return (loaded[${index}] ??= require("${toDist}/${name}")) }`;
      });
      return { contents: `const loaded = []; export default { ${fields.join()} }` };
    });
    bundler.onResolve({ filter: /^\.+\/catalogues\/.*\.json$/ }, () => ({ external: true }));
  },
});

/**
 * Leaves these libraries out of a bundle, which then requires each when one of its exports is first used.
 * `plugin(toDist, keeps)` takes the way from the bundle to dist/, and a test for imports that stay in the bundle.
 * `entries()` gives the source of each library's own bundle, by its name in dist/. It exports only what is used.
 */
export function librariesOnFirstUse(libraries) {
  const used = new Map();
  const bundleOf = (library) => `libraries/${library.replace(/^@/, '').replaceAll('/', '-')}`;
  const plugin = (toDist, keeps = () => false) => ({
    name: 'libraries-on-first-use',
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^(${libraries.join('|')})$`) }, async ({ path: library, importer }) => {
        if (!importer.endsWith('.ts') || keeps(library, importer)) return undefined;
        const names = await namesImported(importer, library);
        used.set(library, new Set([...(used.get(library) ?? []), ...names]));
        return { path: `${library}:${names}`, namespace: 'library', sideEffects: false };
      });
      bundler.onLoad({ filter: /^/, namespace: 'library' }, ({ path: request }) => {
        const [library, names] = request.split(':');
        const loaded = `(library ??= require("${toDist}/${bundleOf(library)}.js"))`;
        if (names === 'default') {
          // A getter cannot stand for it, as esbuild takes all of `module.exports` for the default.
          const traps = `apply: (_, self, args) => ${loaded}.default(...args), get: (_, key) => ${loaded}.default[key]`;
          return { contents: `let library; export default new Proxy(() => {}, { ${traps} })` };
        }
        const getters = names.split(',').map((name) => `get ${name}() { return ${loaded}.${name} }`);
        return { contents: `let library; module.exports = { ${getters.join()} }` };
      });
      bundler.onResolve({ filter: /^/, namespace: 'library' }, () => ({ external: true }));
    },
  });
  const entries = () =>
    [...used].map(([library, names]) => [bundleOf(library), `export { ${[...names].sort()} } from '${library}'`]);
  return { plugin, entries };
}

async function namesImported(importer, library) {
  const { code } = await transform(fs.readFileSync(importer, 'utf8'), { loader: 'ts' });
  const [, listed, namespace] = new RegExp(`import (?:\\{([^}]*)\\}|\\* as (\\w+)|\\w+) from "${library}"`).exec(code);
  if (listed) return listed.split(',').map((specifier) => specifier.trim().split(' ')[0]);
  if (!namespace) return ['default'];
  return [...new Set([...code.matchAll(new RegExp(`\\b${namespace}\\.(\\w+)`, 'g'))].map(([, name]) => name))];
}

/** Libraries require these for features that we seldom or never use, and Node.js takes milliseconds to load each. */
export const builtinsOnFirstUse = {
  name: 'builtins-on-first-use',
  setup(bundler) {
    bundler.onResolve({ filter: /^(node:)?(child_process|crypto)$/ }, ({ path: name, kind, namespace }) =>
      kind === 'require-call' && namespace === 'file' ? { path: name, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, key) => require("${name}")[key] })`,
    }));
  },
};

/** Replaces a module whose exports are all plain data by their values, so that no start has to work them out. */
export const evaluatedAtBuild = (filter) => ({
  name: 'evaluated-at-build',
  setup(bundler) {
    bundler.onLoad({ filter }, async ({ path: file }) => {
      const { outputFiles } = await build({ entryPoints: [file], bundle: true, format: 'esm', write: false });
      const values = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
      const exports = Object.entries(values).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
      return { contents: exports.join('\n') };
    });
  },
});

/**
 * Sends each dynamic import to the chunk that another build, given by its metafile, has made for it. Those whose file
 * matches `bundled` stay in the bundle.
 */
export const dynamicImportsFrom = ({ outputs }, bundled) => ({
  name: 'dynamic-imports-from',
  setup(bundler) {
    const chunks = new Map(
      Object.entries(outputs).map(([chunk, { entryPoint = '' }]) => [path.resolve(entryPoint), chunk]),
    );
    bundler.onResolve({ filter: /^\./ }, ({ path: imported, resolveDir, kind }) => {
      const file = path.resolve(resolveDir, `${imported}.ts`);
      if (kind !== 'dynamic-import' || bundled?.test(file.replaceAll(path.sep, '/'))) return undefined;
      const folder = path.posix.dirname(bundler.initialOptions.outfile);
      return { path: `./${path.posix.relative(folder, chunks.get(file))}`, external: true };
    });
  },
});

/** Leaves one dynamic import to a bundle of its own, which is then not even parsed until it is needed. */
export const apart = (imported, bundle) => ({
  name: 'apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, kind }) =>
      kind === 'dynamic-import' && path === imported ? { path: bundle, external: true } : undefined,
    );
  },
});

/** esbuild would copy the hundreds of exports of a CommonJS module for each file that imports it. */
export const importedOnce = (name, { external = false } = {}) => ({
  name: 'imported-once',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${name}$`) }, ({ importer, namespace }) => {
      if (namespace === 'once') return external ? { external } : undefined;
      return importer.endsWith('.ts') ? { path: `${name}:exports`, namespace: 'once' } : undefined;
    });
    bundler.onLoad({ filter: new RegExp(`^${name}:`), namespace: 'once' }, () => ({
      contents: `export * from '${name}'`,
      resolveDir: '.',
    }));
  },
});

/** Leaves out what an importer loads and we never use. `contents` stands in for it. */
const without = (name, imported, importer, contents) => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter: imported }, (request) =>
      importer.test(request.importer) ? { path: 'unused', namespace: name } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: name }, () => ({ contents }));
  },
});

/** The Kubernetes client's kubeconfig module imports the whole generated API and node-fetch, for methods that we never call. */
export const kubeconfigOnly = without(
  'kubeconfig-only',
  /^(\.\/gen\/index\.js|node-fetch)$/,
  /client-node[\\/]dist[\\/]config\.js$/,
  'export let createConfiguration, ServerConfiguration, Headers;',
);

/** Zod imports its English messages by their own path. */
export const englishOnly = without('english-only', /^\.\.\/locales\/index\.js$/, /[\\/]zod[\\/]v4[\\/]/, 'export {};');

/** Every request goes through the Elasticsearch client's transport, and none through its generated methods. */
export const transportOnly = without(
  'transport-only',
  /^\.\/api$/,
  /elasticsearch[\\/]lib[\\/]client\.js$/,
  'export default class {}',
);

/** That transport is given Node's own HTTP, so it never makes a connection with undici. */
export const nodeHttpOnly = without('node-http-only', /^undici$/, /@elastic[\\/]transport[\\/]/, 'export {};');
