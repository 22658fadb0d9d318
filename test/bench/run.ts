// `npm run bench [-- NAME...]` runs each NAME.bench.ts here. Its default export yields figures (see figure.ts).
import fs from 'node:fs';
import os from 'node:os';
import { describeFigure } from './figure';

// Node.js would read these at each start, for us and for the peers that it runs, but not for the others.
delete process.env.NODE_EXTRA_CA_CERTS;

const wanted = process.argv.slice(2);
const names = fs
  .readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''));
const unknown = wanted.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${names.join(', ')}.`);
  process.exit(2);
}

const memory = Math.round(os.totalmem() / 2 ** 30);
console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${memory} GiB, Node.js ${process.version}`);
for (const name of wanted.length > 0 ? wanted : names) {
  console.log(`\n${name}`);
  try {
    const { default: figures } = await import(`./${name}.bench.ts`);
    for await (const figure of figures()) console.log(`  ${describeFigure(figure)}`);
  } catch (error) {
    console.log(`  FAILED: ${error.stack}`);
    process.exitCode = 1;
  }
}
process.exit();
