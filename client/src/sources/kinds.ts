import type { HttpConnection } from '../../../server/src/protocol/connections';
import type { SourceSpec, SpecOf } from '../../../server/src/protocol/sources';
import type { SourceChoice } from './choice';
import type { PickerKind, SourceLabel } from './kind';
import { elasticsearch } from './kinds/elasticsearch';
import { files } from './kinds/files';
import { flinkRest } from './kinds/flink-rest';
import { kafka } from './kinds/kafka';
import { kubernetes } from './kinds/kubernetes';
import { yarn } from './kinds/yarn';

export type KindName = SourceSpec['kind'];

/** In the picker's order, so a pasted address is first taken for Flink's. */
const KINDS: { readonly [Name in KindName]: PickerKind<SpecOf<Name>> } = {
  'flink-rest': flinkRest,
  kubernetes,
  yarn,
  kafka,
  elasticsearch,
  files,
};

export const kindNamed = (name: KindName): PickerKind<SourceSpec> => KINDS[name];
export const ALL_KINDS = Object.keys(KINDS) as KindName[];
export const LOG_KINDS = ALL_KINDS.filter((name) => KINDS[name].viewer);
export const CLUSTER_KINDS = ALL_KINDS.filter((name) => KINDS[name].cluster);

export const labelOf = (choice: SourceChoice): SourceLabel => kindNamed(choice.kind).label(choice);

/** Equal for two choices of one source. A cluster is the same whichever of its pages the address was copied from. */
export function sourceKey(choice: SourceChoice): string {
  if (!kindNamed(choice.kind).cluster) return JSON.stringify(choice);
  const { username, tls, auth, kerberos, oauth, proxy } = (choice as { connection: Partial<HttpConnection> })
    .connection;
  return JSON.stringify([choice.kind, labelOf(choice).origin, username, tls, auth, kerberos, oauth, proxy]);
}
