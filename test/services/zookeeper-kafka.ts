import path from 'node:path';
import { scratchFolder } from '../support/paths';
import { javaHomeOf } from './elasticsearch';
import { propertiesText } from './kafka';
import { mavenArtifacts } from './provision';
import { freePort, QUICK_JVM, startServer } from './server-process';

/** One broker of a release before KRaft, with its ZooKeeper, on loopback. */
export async function startZooKeeperKafka(version: string) {
  const jars = await mavenArtifacts([
    `org.apache.kafka:kafka_2.12:${version}`,
    'org.slf4j:slf4j-log4j12:1.7.30',
    'javax.xml.bind:jaxb-api:2.3.1',
  ]);
  const [port, keeperPort, data] = [await freePort(), await freePort(), scratchFolder()];
  const folder = scratchFolder({
    'log4j.properties': propertiesText({
      'log4j.rootLogger': 'INFO, out',
      'log4j.appender.out': 'org.apache.log4j.ConsoleAppender',
      'log4j.appender.out.layout': 'org.apache.log4j.SimpleLayout',
    }),
    keeper: propertiesText({
      dataDir: `${data}/keeper`,
      clientPort: keeperPort,
      clientPortAddress: '127.0.0.1',
      'admin.enableServer': false,
    }),
    broker: propertiesText({
      'zookeeper.connect': `127.0.0.1:${keeperPort}`,
      listeners: `PLAINTEXT://127.0.0.1:${port}`,
      'log.dirs': `${data}/broker`,
      'log.retention.ms': -1,
      'offsets.topic.replication.factor': 1,
      'offsets.topic.num.partitions': 1,
      'group.initial.rebalance.delay.ms': 0,
    }),
  });
  const java = path.join(await javaHomeOf(11), 'bin/java');
  const start = (main: string, config: string, ready: RegExp) =>
    startServer(main, java, [...QUICK_JVM, '-cp', `${folder}:${jars}/*`, main, path.join(folder, config)], {
      isReady: (output) => ready.test(output),
    });
  const keeper = await start('org.apache.zookeeper.server.quorum.QuorumPeerMain', 'keeper', /binding to port/);
  const broker = await start('kafka.Kafka', 'broker', /\[Kafka ?Server.*started/).catch(async (error) => {
    await keeper.stop();
    throw error;
  });
  return { brokers: `127.0.0.1:${port}`, stop: () => Promise.all([broker.stop(), keeper.stop()]) };
}
