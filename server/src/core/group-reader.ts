/** Gives the named groups of a match. The next call overwrites them. */
export type GroupReader = (text: string) => Readonly<Record<string, string>> | undefined;

const NAME = /(?<=\()\?<(\w+)>/g;

/**
 * For a hot pattern whose groups all have names. V8 would build a dictionary of them at each match, which takes longer
 * than the matching.
 */
export function groupReader(source: string): GroupReader {
  const pattern = new RegExp(source.replace(NAME, ''));
  let match: RegExpExecArray | null = null;
  // Getters on a prototype stay quick, where several objects have the same names.
  const getters = {};
  for (const [index, [, name]] of [...source.matchAll(NAME)].entries())
    Object.defineProperty(getters, name!, { get: () => match![index + 1] });
  const groups = Object.create(getters) as Record<string, string>;
  return (text) => {
    match = pattern.exec(text);
    return match ? groups : undefined;
  };
}
