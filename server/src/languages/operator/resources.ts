// The FlinkDeployments and FlinkSessionJobs of a manifest.
import { isMap, isNode, isScalar } from 'yaml';
import { oncePerRecentText } from '../../core/once';
import type { Span } from '../../core/span';
import { aliasesOf, type Aliases, parseYamlDocuments, spanOfNode } from '../hosts/aliases';
import { mayBeStandIn } from '../hosts/stand-ins';
import { hasPlaceholder } from '../flink/tree';

export interface Field {
  /** Where a finding goes: on a plain value, or else on the key. */
  readonly span: Span;
  readonly keySpan: Span;
  /** Absent for a mapping, a list or a placeholder. */
  readonly text?: string;
}

export class Resource {
  readonly kind: string | undefined;
  /** `flinkConfiguration`, with nested keys joined by dots. */
  readonly options = new Map<string, Field>();

  constructor(
    private readonly root: unknown,
    private readonly aliases: Aliases,
  ) {
    this.kind = this.field('kind')?.text;
    this.collectOptions(['spec', 'flinkConfiguration']);
  }

  /** A Kustomize patch or an excerpt lacks these, and what else it lacks then proves nothing. */
  get isWhole(): boolean {
    const needed = this.kind === 'FlinkDeployment' ? ['image', 'jobManager', 'taskManager'] : ['deploymentName'];
    return needed.every((name) => this.field('spec', name));
  }

  field(...path: string[]): Field | undefined {
    const parent = this.node(path.slice(0, -1));
    const node = this.aliases.entriesOf(parent).get(path.at(-1)!);
    if (!isNode(node) || (isScalar(node) && node.value === null)) return undefined;
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1)) : undefined;
    const keySpan = spanOfNode(isNode(pair?.key) ? pair.key : node);
    if (!isScalar(node)) return { span: keySpan, keySpan };
    const text = node.source ?? '';
    return { span: spanOfNode(node), keySpan, text: hasPlaceholder(text) || mayBeStandIn(text) ? undefined : text };
  }

  keysOf(...path: string[]): string[] {
    return [...this.aliases.entriesOf(this.node(path)).keys()];
  }

  private node(path: readonly string[]): unknown {
    return path.reduce((node, key) => this.aliases.entriesOf(node).get(key), this.root);
  }

  private collectOptions(path: readonly string[]): void {
    // Aliases can make a mapping hold itself.
    if (path.length > MAX_DEPTH || this.options.size > MAX_OPTIONS) return;
    for (const key of this.keysOf(...path)) {
      const field = this.field(...path, key);
      if (field) this.options.set([...path.slice(2), key].join('.'), field);
      this.collectOptions([...path, key]);
    }
  }
}

const MAX_DEPTH = 10;
const MAX_OPTIONS = 1000;

export const readResources = oncePerRecentText(1, (text): readonly Resource[] =>
  parseYamlDocuments(text)
    .filter(({ errors }) => errors.length === 0)
    .map((document) => new Resource(document.contents, aliasesOf(document)))
    .filter(({ kind }) => kind === 'FlinkDeployment' || kind === 'FlinkSessionJob'),
);
