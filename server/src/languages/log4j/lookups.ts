/** A `${prefix:name:-fallback}` in a value. Offsets count in that value. */
export interface Lookup {
  readonly start: number;
  /** Past the closing brace. Of an unclosed lookup, the end of the value. */
  readonly end: number;
  readonly closed: boolean;
  /** Written `$${…}`, and so resolved for each event rather than once. */
  readonly deferred: boolean;
  /** How many lookups enclose it. */
  readonly depth: number;
  readonly prefix?: string;
  readonly name: string;
  readonly nameStart: number;
  readonly fallback?: string;
}

export interface Resolved {
  /** With `property.*` values in place, and other lookups as written. */
  readonly text: string;
  /** Whether no lookup is left in `text`. */
  readonly known: boolean;
  /** The value where no variable is set. Absent if some lookup has no default. */
  readonly whenUnset?: string;
}

export type Resolver = (text: string) => Resolved;

/** Deeper or longer values are left unresolved, which keeps a property that doubles itself harmless. */
const MAX_DEPTH = 16;
const MAX_LENGTH = 10_000;

/** Every lookup in `text`, each after those inside it. */
export function lookupsIn(text: string): Lookup[] {
  if (!text.includes('${')) return [];
  const lookups: Lookup[] = [];
  const open: { start: number; fallbackAt?: number }[] = [];
  const close = (contentEnd: number, closed: boolean): void => {
    const { start, fallbackAt } = open.pop()!;
    if (open.length >= MAX_DEPTH) return;
    const variable = text.slice(start + 2, fallbackAt ?? contentEnd);
    const prefix = /^([^:$]*):/.exec(variable)?.[1];
    const skipped = prefix === undefined ? 0 : prefix.length + 1;
    lookups.push({
      start,
      end: closed ? contentEnd + 1 : contentEnd,
      closed,
      deferred: text[start - 1] === '$',
      depth: open.length,
      prefix,
      name: variable.slice(skipped),
      nameStart: start + 2 + skipped,
      fallback: fallbackAt === undefined ? undefined : text.slice(fallbackAt + 2, contentEnd),
    });
  };
  for (const { 0: sign, index } of text.matchAll(/\$\{|\}|:-/g)) {
    const innermost = open.at(-1);
    if (sign === '${') open.push({ start: index });
    else if (innermost && sign === '}') close(index, true);
    else if (innermost) innermost.fallbackAt ??= index;
  }
  while (open.length > 0) close(text.length, false);
  return lookups;
}

/** Resolves values as far as the file's own properties allow. */
export function createResolver(valueOfProperty: (name: string) => string | undefined): Resolver {
  const cache = new Map<string, Resolved>();

  function resolveLookup({ closed, deferred, prefix, name, fallback }: Lookup, text: string, depth: number): Resolved {
    if (!closed || deferred || name.includes('${')) return { text, known: false };
    // A prefixed lookup that finds nothing falls back on the property of that name, and then on its default.
    const source = valueOfProperty(name) ?? fallback;
    if (source === undefined) return { text, known: false };
    const inner = resolve(source, depth + 1);
    return prefix === undefined ? inner : { text, known: false, whenUnset: inner.whenUnset };
  }

  function resolve(written: string, depth: number): Resolved {
    if (!written.includes('${')) return { text: written, known: true, whenUnset: written };
    const cached = cache.get(written);
    if (cached) return cached;
    const unresolved = { text: written, known: false };
    if (depth >= MAX_DEPTH) return unresolved;
    cache.set(written, unresolved);
    let [text, known, copied] = ['', true, 0];
    let whenUnset: string | undefined = '';
    for (const lookup of lookupsIn(written)) {
      if (lookup.depth > 0) continue;
      const before = written.slice(copied, lookup.start);
      const part = resolveLookup(lookup, written.slice(lookup.start, lookup.end), depth);
      text += before + part.text;
      known &&= part.known;
      whenUnset =
        whenUnset === undefined || part.whenUnset === undefined ? undefined : whenUnset + before + part.whenUnset;
      copied = lookup.end;
      if (Math.max(text.length, whenUnset?.length ?? 0) > MAX_LENGTH) return unresolved;
    }
    const rest = written.slice(copied);
    const resolved = { text: text + rest, known, whenUnset: whenUnset === undefined ? undefined : whenUnset + rest };
    cache.set(written, resolved);
    return resolved;
  }

  return (text) => resolve(text, 0);
}
