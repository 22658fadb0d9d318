import fs from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '../support/paths';
import { run } from './programs';
import { mavenArtifacts } from './provision';
import { freePort, QUICK_JVM, startServer } from './server-process';

const VERSION = '4.1.0';

export const propertiesText = (settings: object) =>
  Object.entries(settings).reduce((text, [key, value]) => `${text}${key}=${value}\n`, '');

/** The broker, its tools and the Java client, with logging through Log4j. */
export const kafkaJars = () =>
  mavenArtifacts([
    `org.apache.kafka:kafka_2.13:${VERSION}`,
    `org.apache.kafka:kafka-tools:${VERSION}`,
    'org.apache.logging.log4j:log4j-slf4j-impl:2.24.3',
  ]);

/** A consumer on the protocol that is new in Kafka 4. It has committed what was in the topic when this resolves. */
export async function startNewProtocolConsumer(brokers: string, topic: string, group: string, hasCommitted) {
  const tool = [...QUICK_JVM, '-cp', `${await kafkaJars()}/*`, 'org.apache.kafka.tools.consumer.ConsoleConsumer'];
  const flags = ['--bootstrap-server', brokers, '--topic', topic, '--group', group, '--from-beginning'];
  const properties = ['group.protocol=consumer', 'auto.commit.interval.ms=100'];
  const args = [...tool, ...flags, ...properties.flatMap((property) => ['--consumer-property', property])];
  return startServer('The consumer', 'java', args, { isReady: hasCommitted });
}

/**
 * Starts one KRaft node on loopback. `listeners` adds more as `{ NAME: { port, protocol, advertised? } }`, and
 * `settings` overrides the broker's. After `stop()`, `start()` brings it back with its data and ports.
 */
export async function startKafka({ port = 0, listeners = {}, settings = {}, formatArgs = [], jvm = QUICK_JVM } = {}) {
  port ||= await freePort();
  const controllerPort = await freePort();
  const folder = scratchFolder();
  const all = Object.entries({
    PLAINTEXT: { port, protocol: 'PLAINTEXT' },
    CONTROLLER: { port: controllerPort, protocol: 'PLAINTEXT' },
    ...listeners,
  });
  const list = (describe) => all.map(([name, listener]) => describe(name, listener)).join(',');
  const properties = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    listeners: list((name, { port }) => `${name}://127.0.0.1:${port}`),
    'advertised.listeners': list((name, { port, advertised }) => `${name}://${advertised ?? `127.0.0.1:${port}`}`),
    'listener.security.protocol.map': list((name, { protocol }) => `${name}:${protocol}`),
    'log.dirs': path.join(folder, 'data'),
    // Test records carry old timestamps.
    'log.retention.ms': -1,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    ...settings,
  };
  const config = path.join(folder, 'server.properties');
  fs.writeFileSync(config, propertiesText(properties));
  const logging = path.join(folder, 'log4j2.properties');
  fs.writeFileSync(
    logging,
    `rootLogger = WARN, Out
    logger.start.name = kafka.server.KafkaRaftServer
    logger.start.level = INFO
    appender.out.type = Console
    appender.out.name = Out`,
  );

  const java = [...jvm, '-Xmx1g', `-Dlog4j2.configurationFile=${logging}`, '-cp', `${await kafkaJars()}/*`];
  const clusterId = 'Zmxpbmtzb3BlLXRlc3RzAA';
  await run('java', [...java, 'kafka.tools.StorageTool', 'format', '-t', clusterId, '-c', config, ...formatArgs]);

  let server;
  const kafka = {
    brokers: `127.0.0.1:${port}`,
    async start() {
      const isReady = (output) => output.includes('Kafka Server started');
      server = await startServer('Kafka', 'java', [...java, 'kafka.Kafka', config], { isReady });
    },
    stop: (signal?: string) => server.stop(signal),
  };
  await kafka.start();
  return kafka;
}
