import { describe } from 'vitest';
import { describeWith } from '../../support/needs';
import { SEARCH_URL, SERVER_PROGRAMS } from '../../support/servers';
import { sized } from '../../support/size';
import { sameRecordsSuite } from './same-records';
import { serverLimitsSuite } from './server-limits';
import { sessionSuite } from './sessions';

describeWith(SERVER_PROGRAMS, 'OpenSearch 2', () => {
  describe('a session', () => sessionSuite(() => SEARCH_URL));
  describe("the server's limits", () => serverLimitsSuite(() => SEARCH_URL));
  describe('generated queries', () => sameRecordsSuite(() => SEARCH_URL, sized(30, 1000)));
});
