import type { Query } from '../query/syntax';
import { ALL, atMost, both, type Bounds } from './clauses';
import { translate, type Schema } from './translate';

/** About 50 clauses, where the strictest servers take 1,024. */
const MAX_CHEAP_LENGTH = 4000;

/** Whether every server takes it, whatever its limits on clauses, depth and wildcards. */
export function isCheap({ sure, possible }: Bounds): boolean {
  const written = JSON.stringify([sure, possible]);
  return written.length <= MAX_CHEAP_LENGTH && !written.includes('"wildcard":');
}

/** For a server that refuses the whole query. It gets the cheap conditions, and the others are tested here. */
export function translateCoarsely(query: Query, schema: Schema): Bounds {
  if (query.type === 'and') return both(...query.operands.map((operand) => translateCoarsely(operand, schema)));
  const bounds = translate(query, schema);
  return query.type === 'time' || isCheap(bounds) ? bounds : atMost(ALL);
}
