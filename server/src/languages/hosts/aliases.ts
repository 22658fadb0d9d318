// YAML's anchors, aliases and merge keys.
import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, visit, type Alias, type Document, type Node } from 'yaml';
import { oncePerRecentText, oncePer } from '../../core/once';
import type { Span } from '../../core/span';

/** Callers share the documents, so none may change them. */
export const parseYamlDocuments = oncePerRecentText(1, (text): readonly Document[] =>
  parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false }),
);

export const spanOfNode = ({ range }: Node): Span => ({ start: range![0], end: range![1] });

/** The aliases of one YAML document. The library would search the whole document again for each. */
export class Aliases {
  /** In file order. An alias without an anchor is left out. */
  readonly targets = new Map<Alias, Node>();

  constructor(document: Document) {
    const anchors = new Map<string, Node>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node) && anchors.has(node.source)) this.targets.set(node, anchors.get(node.source)!);
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  resolve(node: unknown): unknown {
    return isAlias(node) ? this.targets.get(node) : node;
  }

  /** The values of a mapping by their keys, merged ones included. Empty for any other node. */
  entriesOf(node: unknown): Map<string, unknown> {
    const entries = new Map<string, unknown>();
    const seen = new Set<unknown>();
    const add = (mapping: unknown): void => {
      if (!isMap(mapping) || seen.has(mapping)) return;
      seen.add(mapping);
      const merged: unknown[] = [];
      for (const { key, value } of mapping.items) {
        const name = isScalar(key) ? String(key.value) : '';
        if (name === '<<') merged.push(...(isSeq(value) ? value.items : [value]));
        else if (!entries.has(name)) entries.set(name, this.resolve(value));
      }
      for (const each of merged) add(this.resolve(each));
    };
    add(this.resolve(node));
    return entries;
  }

  /** The plain values of the aliases in a span, by name. Only one level is expanded, so that none can grow without bound. */
  valuesWithin({ start, end }: Span): Map<string, unknown> {
    const scalarOf = (node: unknown): unknown => (isScalar(node) ? node.value : undefined);
    const values = new Map<string, unknown>();
    for (const [{ source, range }, target] of this.targets) {
      if (range![0] < start || range![0] >= end || values.has(source)) continue;
      const entries = [...this.entriesOf(target)].map(([key, value]) => [key, scalarOf(value)]);
      values.set(source, isMap(target) ? Object.fromEntries(entries) : scalarOf(target));
    }
    return values;
  }
}

export const aliasesOf = oncePer((document: Document) => new Aliases(document));

/** Each alias of a file with what it refers to. */
export function aliasSpans(text: string): { alias: Span; target: Span }[] {
  if (!/[\s[{,]&\S/.test(text) || !/[\s[{,]\*\S/.test(text)) return [];
  return parseYamlDocuments(text)
    .flatMap((document) => [...aliasesOf(document).targets])
    .map(([alias, target]) => ({ alias: spanOfNode(alias), target: spanOfNode(target) }));
}

/** Every alias, and all that one refers to. An edit there would change or break another part of the file. */
export const sharedSpans = (text: string): Span[] => aliasSpans(text).flatMap(({ alias, target }) => [alias, target]);
