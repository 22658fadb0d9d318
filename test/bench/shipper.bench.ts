import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BulkBody } from '../../server/src/shipper/bulk-body';
import { idsOf } from '../../server/src/shipper/ids';
import { DEFAULT_SETTINGS } from '../../server/src/shipper/settings';
import { isoText } from '../../server/src/logs/time/timestamp';
import { call, kafkaAt } from '../integration/shipper/support';
import { startKafka } from '../services/kafka';
import { startOpenSearch } from '../services/opensearch';
import { findProgram } from '../services/programs';
import { CLI, scratchFolder } from '../support/paths';
import { BROKERS, SEARCH_URL, uniqueName } from '../support/servers';
import { logLine, logLines, START } from '../unit/shipper/records';
import { median, type Figure } from './figure';
import { timedNode } from './timed-node';

const SCALE = Number(process.env.FLINKSCOPE_BENCH_SCALE ?? 1);
const FILE_RECORDS = 1_000_000 * SCALE;
const SERVER_RECORDS = 100_000 * SCALE;
const ROUNDS = 3;
const { maxActions, maxInFlight } = DEFAULT_SETTINGS;

const READ_AND_PARSE = `
  const lines = require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]) });
  lines.on('line', (line) => JSON.parse(line));`;

async function ship(records: number, ...flags: string[]) {
  const run = await timedNode([CLI, 'ship', '--format', 'json', ...flags]);
  if (JSON.parse(run.stdout).indexed !== records) throw new Error(`Expected ${records} records: ${run.stdout}`);
  return run;
}

function writeRecords(count: number) {
  const file = path.join(scratchFolder(), 'records.jsonl');
  for (let at = 0; at < count; at += 10_000) fs.appendFileSync(file, logLines(Math.min(10_000, count - at), at));
  return file;
}

async function* againstAcknowledger(): AsyncGenerator<Figure> {
  const server = http.createServer((request, response) => {
    let lines = 0;
    request.on('data', (chunk) => {
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    });
    request.on('end', () => {
      const items = '{"index":{"status":201}},'.repeat(lines / 2).slice(0, -1);
      response.writeHead(200, { 'content-type': 'application/json' }).end(`{"errors":false,"items":[${items}]}`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = ['--es', `http://127.0.0.1:${server.address().port}`, '--index', 'logs_%{+YYYY-MM-dd}'];
  const [small, large] = [writeRecords(FILE_RECORDS / 10), writeRecords(FILE_RECORDS)];
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await timedNode(['-e', READ_AND_PARSE, large]));
    ours.push(await ship(FILE_RECORDS, '--input', large, ...target));
  }
  const tenth = await ship(FILE_RECORDS / 10, '--input', small, ...target);
  server.close();
  fs.rmSync(large);

  const of = (runs, figure) => median(runs.map((run) => run[figure]));
  const records = `${FILE_RECORDS.toLocaleString('en')} records`;
  const peer = { name: 'readline and JSON.parse', value: of(theirs, 'ms') };
  yield {
    what: `${records} from a file to a server that only acknowledges`,
    value: of(ours, 'ms'),
    unit: 'ms',
    peer,
    target: { atMost: 2 },
  };
  yield { what: 'Peak memory at a tenth of that', value: tenth.mb, unit: 'MB', target: { atMost: 250 } };
  yield { what: `Peak memory at ${records}`, value: of(ours, 'mb'), unit: 'MB', target: { atMost: 250 } };
}

function prebuiltBodies(index: string) {
  const idOf = idsOf(index);
  const documents = Array.from({ length: SERVER_RECORDS }, (_, n) => {
    const line = logLine(n);
    return { id: idOf(n, line), index, text: `{"@timestamp":"${isoText(START + n)}",${line.slice(1)}` };
  });
  return Array.from(
    { length: SERVER_RECORDS / maxActions },
    (_, at) => BulkBody.of(documents.slice(at * maxActions, (at + 1) * maxActions), 'index').bytes,
  );
}

async function postPrebuilt(url: string, index: string) {
  const bodies = prebuiltBodies(index).reverse();
  const start = performance.now();
  const post = async () => {
    for (let body = bodies.pop(); body; body = bodies.pop()) {
      const request = { method: 'POST', headers: { 'content-type': 'application/x-ndjson' }, body };
      if ((await (await fetch(`${url}/_bulk?filter_path=errors`, request)).json()).errors) throw new Error('Refused.');
    }
  };
  await Promise.all(Array.from({ length: maxInFlight }, post));
  return performance.now() - start;
}

/** With our batch size and as many workers as we have requests. It adds no `@timestamp` and no id, which saves it work. */
async function runRsyslog(brokers: string, topic: string, url: string, index: string) {
  const folder = scratchFolder({
    'rsyslog.conf': `
      module(load="imkafka")
      module(load="omelasticsearch")
      template(name="raw" type="string" string="%rawmsg%")
      ruleset(name="ship" queue.type="FixedArray" queue.size="100000" queue.dequeueBatchSize="${maxActions}"
              queue.workerThreads="${maxInFlight}" queue.workerThreadMinimumMessages="${maxActions}") {
        action(type="omelasticsearch" server="127.0.0.1" serverport="${new URL(url).port}" template="raw"
               searchIndex="${index}" searchType="" esVersion.major="8" bulkmode="on")
      }
      input(type="imkafka" topic="${topic}" broker="${brokers}" consumergroup="${index}" ruleset="ship"
            confParam=["auto.offset.reset=earliest"])`,
  });
  const start = performance.now();
  const child = spawn(findProgram('rsyslogd'), ['-n', '-f', `${folder}/rsyslog.conf`, '-i', `${folder}/pid`], {
    stdio: 'ignore',
  });
  try {
    while ((await call(url, 'GET', `${index}/_stats/indexing`))._all.primaries.indexing.index_total < SERVER_RECORDS) {
      if (child.exitCode !== null || performance.now() - start > 120_000) throw new Error('rsyslog did not deliver.');
      await sleep(100);
    }
    return performance.now() - start;
  } finally {
    child.kill('SIGKILL');
  }
}

async function* againstOpenSearch(): AsyncGenerator<Figure> {
  const broker = BROKERS ? { brokers: BROKERS } : await startKafka();
  const search = SEARCH_URL ? { url: SEARCH_URL } : await startOpenSearch({ jvm: [] });
  const [{ brokers }, { url }] = [broker, search];
  const [kafka, topic, file] = [kafkaAt(brokers), uniqueName('bench'), writeRecords(SERVER_RECORDS)];
  const shipTo = async (index, ...source) => (await ship(SERVER_RECORDS, ...source, '--es', url, '--index', index)).ms;
  const contenders = {
    prebuilt: (index) => postPrebuilt(url, index),
    file: (index) => shipTo(index, '--input', file),
    kafka: (index) => shipTo(index, '--brokers', brokers, '--topic', topic, '--group', index, '--exit-at-end'),
    ...(findProgram('rsyslogd') && { rsyslog: (index) => runRsyslog(brokers, topic, url, index) }),
  };
  async function rateOf(contender) {
    const index = uniqueName('bench');
    await call(url, 'PUT', index);
    const ms = await contender(index).finally(() => call(url, 'DELETE', index));
    return (SERVER_RECORDS / ms) * 1000;
  }
  try {
    await kafka.createTopic(topic, 3);
    await kafka.produce(
      topic,
      Array.from({ length: SERVER_RECORDS }, (_, n) => logLine(n)),
    );
    for (const warmUp of [contenders.prebuilt, contenders.kafka]) await rateOf(warmUp);
    const rates = {};
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, contender] of Object.entries(contenders)) (rates[name] ??= []).push(await rateOf(contender));
    }
    const figure = (what, ours, name, theirs, atLeast) => ({
      what,
      value: median(ours),
      unit: 'records/s',
      peer: { name, value: median(theirs) },
      target: { atLeast },
    });
    yield figure('File to OpenSearch', rates.file, 'pre-built bodies with ids', rates.prebuilt, 0.9);
    yield figure('Kafka to OpenSearch', rates.kafka, 'pre-built bodies with ids', rates.prebuilt, 0.9);
    if (rates.rsyslog) yield figure('Kafka to OpenSearch', rates.kafka, 'rsyslog', rates.rsyslog, 1);
  } finally {
    await kafka.deleteTopic(topic);
    await Promise.all([broker.stop?.(), search.stop?.()]);
  }
}

export default async function* shipperFigures() {
  yield* againstAcknowledger();
  yield* againstOpenSearch();
}
