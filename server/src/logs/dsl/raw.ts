import { messageOf, UsageError } from '../../core/errors';
import { isDocument } from '../field-values';
import { ALL, type Clause } from './clauses';

const MAX_LENGTH = 1_000_000;
const MAX_DEPTH = 200;
const BODY_KEYS = /^(query|sort|size|from|aggs|aggregations|_source|fields|highlight|track_total_hits|post_filter)$/;
/** The first line of a request copied from Kibana's console. */
const REQUEST_LINE = /^\s*(GET|POST) .*/i;

/** The query of a search body, or a bare query. `unused` names the other members that would have changed the result. */
export function parseRawDsl(text: string): { clause: Clause; unused: string[] } {
  if (text.length > MAX_LENGTH) throw new UsageError(`Raw DSL may have ${MAX_LENGTH} characters at most.`);
  let body: unknown;
  try {
    body = JSON.parse(text.replace(REQUEST_LINE, '').trim());
  } catch (error) {
    throw new UsageError(`The DSL is not valid JSON: ${messageOf(error)}`);
  }
  if (!isDocument(body)) throw new UsageError('The DSL must be a JSON object, such as {"query": {"match_all": {}}}.');
  if (isDeeperThan(body, MAX_DEPTH)) throw new UsageError(`Raw DSL may nest ${MAX_DEPTH} levels deep at most.`);
  const keys = Object.keys(body);
  if (keys.length > 0 && !keys.some((key) => BODY_KEYS.test(key))) return { clause: body, unused: [] };
  const { query = ALL } = body;
  if (!isDocument(query)) throw new UsageError('The "query" of the DSL must be a JSON object.');
  return { clause: query, unused: keys.filter((key) => key !== 'query' && key !== 'track_total_hits') };
}

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
