/** `org.apache.flink.runtime.taskmanager.Task` → `Task` */
export const simpleName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** Joins with `and`, which binds tighter than an `or` that the query may hold. */
export function withTerm(query: string, term: string): string {
  const typed = query.trim();
  if (typed === '') return term;
  return `${/\bor\b|\|\|/i.test(typed) ? `(${typed})` : typed} and ${term}`;
}
