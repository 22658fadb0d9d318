// Launches VS Code as code-server in Chromium, for machines that cannot download the desktop build.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findProgram, run } from '../../services/programs';
import { condaPackage } from '../../services/provision';
import { answersHttp, freePort, startServer } from '../../services/server-process';

const OFFLINE_BROWSER = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-sync'];

async function commandLine(userData: string, extensions: string) {
  const prefix = await condaPackage('code-server', '4.114.0', { dependencies: true });
  const folders = ['--user-data-dir', userData, '--extensions-dir', extensions];
  const entry = path.join(prefix, 'share/code-server/out/node/entry.js');
  return [path.join(prefix, 'bin/node'), [entry, ...folders, '--config', path.join(userData, 'config.yaml')]];
}

// An empty gallery keeps code-server from asking a marketplace about the installed extensions.
const offline = (env) => ({ ...process.env, EXTENSIONS_GALLERY: '{}', ...env });

export const codeServer = {
  programs: ['micromamba', 'chromium'],

  async install({ vsix, userData, extensions }) {
    const [node, args] = await commandLine(userData, extensions);
    await run(node, [...args, '--install-extension', vsix], { env: offline({}) });
  },

  async launch({ workspace, userData, extensions, env, viewport, trusted, language }) {
    const [node, args] = await commandLine(userData, extensions);
    const address = `127.0.0.1:${await freePort()}`;
    const flags = ['--auth', 'none', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    if (trusted) flags.push('--disable-workspace-trust');
    const [server, browser] = await Promise.all([
      startServer('code-server', node, [...args, ...flags, '--bind-addr', address], {
        env: offline(env),
        isReady: () => answersHttp(`http://${address}/healthz`),
      }),
      chromium.launch({ executablePath: findProgram('chromium'), args: OFFLINE_BROWSER }),
    ]);
    const page = await browser.newPage({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
    // What a language pack does, without translating VS Code's own texts.
    if (language) await page.addInitScript(`globalThis._VSCODE_NLS_LANGUAGE = '${language}'`);
    await page.goto(`http://${address}/?folder=${encodeURIComponent(workspace)}`, { timeout: 180_000 });
    return {
      page,
      async close() {
        await browser.close();
        await server.stop('SIGTERM');
      },
    };
  },
};
