// The parts of `npm run test:long`.
import fs from 'node:fs';
import path from 'node:path';
import { root } from './steps.mjs';

const under = (suite, folders) => folders.split(' ').map((folder) => `test/${suite}/${folder}/`);

/**
 * `servers` are the shared ones that a part's tests use. A part that is `alone` measures rates or waits for time-outs,
 * so it runs one file at a time, and needs a machine that does nothing else.
 */
export const PARTS = {
  'fuzz-config': { folders: under('unit', 'flink log4j logstash sql submit') },
  'fuzz-edits': { folders: under('unit', 'check setup') },
  'fuzz-logs': { folders: under('unit', 'elasticsearch explorer flink-rest jobs kafka logs sources') },
  'fuzz-streams': { folders: under('unit', 'alerts shipper') },
  mutants: { folders: under('oracle', 'flink log4j xml') },
  oracles: { folders: under('oracle', 'alerts logs logstash sql submit') },
  kafka: { folders: under('integration', 'alerts kafka sign-in'), servers: ['kafka', 'search'] },
  search: { folders: under('integration', 'elasticsearch explorer'), servers: ['search'] },
  shipper: { folders: under('integration', 'shipper') },
  deployments: { folders: under('integration', 'kubernetes package setup yarn'), servers: ['search'] },
  editor: { folders: under('editor', 'clusters connections files language'), servers: ['search'] },
  limits: { folders: under('unit', 'limits'), alone: true },
  failures: { folders: under('integration', 'jobs'), servers: ['kafka'], alone: true },
  health: { folders: under('integration', 'flink-rest'), alone: true },
  soak: { folders: under('editor', 'explorer'), servers: ['kafka'], alone: true },
};

/** The test files that `npm test` leaves out, or runs at a smaller size. */
export function longTestFiles() {
  const isLong = (file) => file.endsWith('.long.test.ts') || /\bsized\(/.test(fs.readFileSync(path.join(root, file)));
  return fs
    .readdirSync(path.join(root, 'test'), { recursive: true })
    .map((file) => `test/${file.replaceAll(path.sep, '/')}`)
    .filter((file) => file.endsWith('.test.ts') && isLong(file));
}

export const filesOf = ({ folders }) =>
  longTestFiles().filter((file) => folders.some((folder) => file.startsWith(folder)));
