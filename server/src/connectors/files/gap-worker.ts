// The entry of the thread that `GapFinder` starts.
import { parentPort, workerData } from 'node:worker_threads';
import { CONTEXT_LINES } from '../../jobs/context-lines';
import { anyTextFormat } from '../../logs/formats/formats';
import { RecordSkipper } from '../../logs/skipping/record-skipper';
import { zoneNamed } from '../../logs/time/zone';
import { gapsInFile, type FileStretch, type GapWorkerData } from './gap-finder';

async function serve({ texts, range, contextName, patterns, zone }: GapWorkerData): Promise<void> {
  const context = contextName === undefined ? undefined : await CONTEXT_LINES[contextName]!();
  const skipper = new RecordSkipper({ texts, range, context }, anyTextFormat({ patterns, zone: zoneNamed(zone) }));
  parentPort!.on('message', (stretch: FileStretch) => parentPort!.postMessage(gapsInFile(skipper, stretch)));
  parentPort!.postMessage([]);
}

void serve(workerData as GapWorkerData);
