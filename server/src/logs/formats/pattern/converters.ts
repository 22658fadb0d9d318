import { LEVEL_SPELLINGS, levelNamed } from '../../levels';
import type { Zone } from '../../time/zone';
import { dateLayout } from './dates';
import type { Converter } from './elements';

export interface Parts {
  time?: number;
  level?: string;
  logger?: string;
  thread?: string;
  fields: Record<string, unknown>;
}

/** How to find a converter's output in a line, and where it belongs. */
export interface Slot {
  /** A regular expression without capturing groups. Without one, the value ends where what follows it is found. */
  readonly source?: string;
  /** A narrower expression that holds where a space follows. */
  readonly beforeSpace?: string;
  readonly mayBeEmpty?: true;
  /** A line in which it is empty has another layout. */
  readonly required?: true;
  readonly store: (value: string, parts: Parts) => void;
}

export const isDate = (name: string): boolean => name === 'd' || name === 'date';
export const isLevel = (name: string): boolean => name === 'p' || name === 'level';
export const isMessage = (name: string): boolean => /^(m|msg|message)$/.test(name);
export const isThrowable = (name: string): boolean => /^([rxw]*ex(ception)?|[rx]?throwable)$/i.test(name);

const KNOWN_LEVELS = Object.values(LEVEL_SPELLINGS).flat().join('|');
const WORD = String.raw`\S+`;
const NUMBER = String.raw`\d{1,19}(?!\d)`;

const FIELDS: readonly (readonly [names: RegExp, field: string, shape: Omit<Slot, 'store'>])[] = [
  [/^(C|class)$/, 'class', { beforeSpace: WORD }],
  [/^(M|method)$/, 'method', { beforeSpace: WORD }],
  [/^(F|file)$/, 'file', { beforeSpace: WORD }],
  [/^(L|line)$/, 'line', {}],
  [/^(l|location)$/, 'location', {}],
  [/^(T|tid|threadId)$/, 'threadId', { source: NUMBER }],
  [/^(r|relative)$/, 'relative', { source: NUMBER }],
  [/^(pid|processId)$/, 'processId', { source: NUMBER }],
  // Log4j 2 writes brackets even around an empty stack; Log4j 1 writes nothing.
  [/^(x|NDC)$/, 'ndc', { beforeSpace: String.raw`\[[^\]]*\]|`, mayBeEmpty: true }],
];

export function slotOf({ name, options }: Converter, zone: Zone, customLevels: boolean): Slot {
  if (isDate(name)) {
    const { source, read } = dateLayout(options, zone);
    const store: Slot['store'] = (value, parts) => {
      parts.time ??= read(value);
      if (parts.time === undefined) parts.fields.writtenTime = value;
    };
    return { source, store };
  }
  if (isLevel(name)) {
    const source = `(?:${customLevels ? '[A-Z]{1,12}' : KNOWN_LEVELS}|${KNOWN_LEVELS.toLowerCase()})\\b`;
    return { source, store: (value, parts) => void (parts.level = levelNamed(value)) };
  }
  if (name === 'c' || name === 'logger')
    return { beforeSpace: WORD, store: (value, parts) => void (parts.logger = value) };
  if (/^(t|tn|thread|threadName)$/.test(name))
    return { required: true, store: (value, parts) => void (parts.thread = value) };
  const context = /^(X|mdc|MDC)$/.test(name) ? (options[0] ?? 'mdc') : undefined;
  const [, field = context ?? name, shape] = FIELDS.find(([names]) => names.test(name)) ?? [];
  const store: Slot['store'] = (value, parts) => {
    if (value !== '' && value !== '[]' && value !== '{}') parts.fields[field] = value;
  };
  return { ...shape, store };
}
