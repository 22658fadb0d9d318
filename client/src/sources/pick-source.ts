import type { SourceSpec, SpecOf } from '../../../server/src/protocol/sources';
import { openChoice, section, type Openable } from '../connections/questions';
import { requireTrust, type Host } from '../feature';
import { kindNamed, type KindName } from './kinds';
import { recentChoices, rememberRecent } from './recent';

export interface SourceQuestion<Kind extends KindName, Sample> {
  readonly title: string;
  readonly kinds: readonly Kind[];
  /** For a reader that keeps its own position. */
  readonly withoutStart?: boolean;
  /** The caller's own choices, which stand first. */
  readonly firstChoices?: readonly Openable<Sample>[];
  /** The keys of the sources among those, which are not listed again as recent. */
  readonly listedKeys?: readonly string[];
  readonly samples?: Readonly<Record<string, Sample>>;
}

/** The one picker of sources. It gives a spec with its secrets, or a sample. Escape throws a `CancellationError`. */
export async function pickSource<Kind extends KindName, Sample = never>(
  host: Host,
  { title, kinds, withoutStart, firstChoices = [], listedKeys, samples = {} }: SourceQuestion<Kind, Sample>,
): Promise<SpecOf<Kind> | Sample> {
  const completed = (choice: Openable<SourceSpec>): Openable<SourceSpec> => ({
    ...choice,
    async open(address) {
      const picked = await choice.open(address);
      const spec = (withoutStart ? undefined : await kindNamed(picked.kind).withStart?.(host, picked, title)) ?? picked;
      await rememberRecent(host, spec);
      return spec;
    },
  });
  const choicesOf = async (name: Kind): Promise<readonly Openable<SourceSpec>[]> => {
    const kind = kindNamed(name);
    const choices = async (): Promise<readonly Openable<SourceSpec>[]> => kind.choices(host, title);
    if (!kind.entry || kinds.length === 1) return choices();
    const open = async (address?: string): Promise<SourceSpec> => {
      if (kind.cluster) requireTrust();
      if (address) return (await choices()).findLast(({ takesAddress }) => takesAddress)!.open(address);
      if (!kind.cluster) return openChoice(title, 'Choose a server', choices());
      const all = await choices();
      return all.length === 1 ? all[0]!.open() : openChoice(title, 'Choose a server', Promise.resolve(all));
    };
    return [{ ...kind.entry, open }];
  };
  const choices = async (): Promise<Openable<SourceSpec | Sample>[]> => [
    ...firstChoices,
    ...section('Recent', (await recentChoices(host, kinds, !withoutStart, listedKeys)).map(completed)),
    ...section('', (await Promise.all(kinds.map(choicesOf))).flat().map(completed)),
    ...section(
      'Samples',
      Object.entries(samples).map(([name, sample]) => ({ label: `$(beaker) ${name}`, open: () => sample })),
    ),
  ];
  const hold = host.engine.hold();
  try {
    return (await openChoice(title, 'Choose a source', choices())) as SpecOf<Kind> | Sample;
  } finally {
    hold.dispose();
  }
}
