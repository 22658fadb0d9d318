import { afterAll, beforeAll, describe } from 'vitest';
import { javaHomeOf, startElasticsearch } from '../../services/elasticsearch';
import { startOpenSearch } from '../../services/opensearch';
import { QUICK_JVM } from '../../services/server-process';
import { describeWith } from '../../support/needs';
import { SERVER_PROGRAMS } from '../../support/servers';
import { sameRecordsSuite } from './same-records';
import { serverLimitsSuite } from './server-limits';
import { sessionSuite } from './sessions';

const SERVERS = {
  'Elasticsearch 7.10': () => startElasticsearch('7.10.2'),
  'Elasticsearch 7.17': () => startElasticsearch('7.17.29'),
  'Elasticsearch 8.19': () => startElasticsearch('8.19.4'),
  'Elasticsearch 9.1': () => startElasticsearch('9.1.4'),
  'OpenSearch 3.5': async () =>
    startOpenSearch({
      version: '3.5.0',
      javaHome: await javaHomeOf(21),
      jvm: [...QUICK_JVM, '-javaagent:agent/opensearch-agent.jar'],
    }),
};

for (const [name, start] of Object.entries(SERVERS)) {
  describeWith([...SERVER_PROGRAMS, 'unzip'], name, () => {
    let server;
    beforeAll(async () => void (server = await start()));
    afterAll(() => server?.stop());
    describe('a session', () => sessionSuite(() => server.url));
    describe("the server's limits", () => serverLimitsSuite(() => server.url, { isOwn: true }));
    describe('generated queries', () => sameRecordsSuite(() => server.url, 100));
  });
}
