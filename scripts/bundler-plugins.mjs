// esbuild plugins that shorten start-up.
import { createHash } from 'node:crypto';
import fs from 'node:fs';

/** V8 reads JSON.parse('…') several times faster than an object literal. */
export const jsonAsText = {
  name: 'json-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /catalogue[\\/].*\.json$/ }, ({ path: file }) => {
      const compact = JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8')));
      return { contents: `export default JSON.parse(${JSON.stringify(compact)})` };
    });
  },
};

/**
 * Runs the modules whose import path matches only once one of their exports is used. They must have no side effect, and
 * no default export but an object.
 */
export const onFirstUse = (filter) => ({
  name: 'on-first-use',
  setup(bundler) {
    bundler.onResolve({ filter, namespace: 'file' }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      return {
        path: createHash('sha256').update(found.path).digest('hex'),
        namespace: 'deferred',
        pluginData: found.path,
      };
    });
    // An importer's view of a module keeps that module's prototype, so the proxy sees each export's first use.
    bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ pluginData: path }) => ({
      resolveDir: '.',
      contents: `module.exports = Object.create(new Proxy({}, {
        get(_, name, importer) {
          return Object.defineProperty(importer, name, { value: require(${JSON.stringify(path)})[name] })[name];
        },
      }));`,
    }));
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
