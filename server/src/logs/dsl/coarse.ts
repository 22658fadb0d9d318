import type { Query } from '../query/syntax';
import { ALL, and, atMost, both, not, type Bounds, type Clause } from './clauses';
import { isDeeperThan } from './raw';
import { translate, type Schema } from './translate';

/** About 50 clauses and 10 levels, where the strictest servers take 1,024 and 20. */
const CHEAP = { length: 4000, depth: 32 };
/** A server takes many seconds even to refuse more. */
const MAX_WILDCARDS = 1024;

const wildcardsIn = (clause: Clause): number => JSON.stringify(clause).split('"wildcard":').length - 1;

/** Whether every server takes it, whatever its limits on clauses, depth and wildcards. */
export function isCheap({ sure, possible }: Bounds): boolean {
  return [sure, possible].every(
    (clause) =>
      JSON.stringify(clause).length <= CHEAP.length && wildcardsIn(clause) === 0 && !isDeeperThan(clause, CHEAP.depth),
  );
}

export const isHopeless = ({ possible }: Bounds): boolean => wildcardsIn(possible) > MAX_WILDCARDS;

/** As large and as deep as what counting and paging make of these bounds. */
export const atItsLargest = ({ sure, possible }: Bounds): Clause => not(not(not(and(possible, not(sure)))));

/** For a server that refuses the whole query. It gets the cheap conditions, and the others are tested here. */
export function translateCoarsely(query: Query, schema: Schema): Bounds {
  if (query.type === 'and') return both(...query.operands.map((operand) => translateCoarsely(operand, schema)));
  const bounds = translate(query, schema);
  return query.type === 'time' || isCheap(bounds) ? bounds : atMost(ALL);
}
