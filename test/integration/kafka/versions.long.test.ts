import { afterAll, beforeAll, expect, test } from 'vitest';
import { startZooKeeperKafka } from '../../services/zookeeper-kafka';
import { runCli } from '../../support/cli';
import { describeWith } from '../../support/needs';
import { scratchFolder } from '../../support/paths';
import { SEARCH_URL, SERVER_PROGRAMS } from '../../support/servers';
import { call, countIn, kafkaAt, summaryOf } from '../shipper/support';
import { endpointOf, EPOCH, messagesOf, numbers, openTopics, readAll, startTail } from './topics';

for (const version of ['0.11.0.3', '1.1.1', '2.8.2']) {
  describeWith(SERVER_PROGRAMS, `Kafka ${version}`, () => {
    let kafka, topics, topic;
    beforeAll(async () => {
      kafka = await startZooKeeperKafka(version);
      topics = await openTopics(kafka.brokers);
      topic = await topics.create(3, { replicationFactor: 1 });
      await topics.log(topic, numbers(3000), (n) => n % 3);
    });
    afterAll(async () => {
      await topics?.close().catch(() => {});
      await kafka?.stop();
    });

    test('is read from the beginning, from a time and live', async () => {
      const endpoint = endpointOf(kafka.brokers);
      expect(await readAll(endpoint, [topic])).toEqual(messagesOf(numbers(3000)));
      expect(await readAll(endpoint, [topic], { start: { time: EPOCH + 2998_000 } })).toEqual(messagesOf([2998, 2999]));
      const tail = await startTail(endpoint, [topic], { start: 'latest' });
      await topics.log(topic, [3000]);
      await expect.poll(() => tail.messages).toEqual(['message 3000']);
      await tail.stop();
    });

    test('does not create a topic that is asked for', async () => {
      await expect(readAll(endpointOf(kafka.brokers), ['absent'])).rejects.toThrow('has no topic "absent"');
      expect(await topics.admin.listTopics()).not.toContain('absent');
    });

    test('is shipped in a group, which resumes', async () => {
      const flags = ['--brokers', kafka.brokers, '--topic', topic, '--group', 'g', '--exit-at-end', '--format', 'json'];
      const ship = () => runCli(['ship', ...flags, '--es', SEARCH_URL, '--index', topic], { cwd: scratchFolder() });
      const { read } = summaryOf(await ship());
      expect(read).toBeGreaterThanOrEqual(3000);
      expect([await countIn(SEARCH_URL, topic), await kafkaAt(kafka.brokers).committed('g', topic)]).toEqual([
        read,
        read,
      ]);
      expect(summaryOf(await ship()).read).toBe(0);
      await call(SEARCH_URL, 'DELETE', topic);
    });
  });
}
