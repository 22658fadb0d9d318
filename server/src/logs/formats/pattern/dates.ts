import { escapeRegExp } from '../../query/matchers';
import { isoTime, timestampOf } from '../../time/timestamp';
import { zoneNamed, type Zone } from '../../time/zone';

export interface DateLayout {
  /** A regular expression without capturing groups. */
  readonly source: string;
  /** Gives nothing where the layout holds no whole date. */
  readonly read: (text: string) => number | undefined;
}

const NAMED: Readonly<Record<string, string>> = {
  DEFAULT: 'yyyy-MM-dd HH:mm:ss,SSS',
  ISO8601: "yyyy-MM-dd'T'HH:mm:ss,SSS",
  ISO8601_BASIC: "yyyyMMdd'T'HHmmss,SSS",
  ISO8601_OFFSET_DATE_TIME: "yyyy-MM-dd'T'HH:mm:ss,SSSX",
  ABSOLUTE: 'HH:mm:ss,SSS',
  COMPACT: 'yyyyMMddHHmmssSSS',
  DATE: 'dd MMM yyyy HH:mm:ss,SSS',
};

/** What the options of `%d` write. The second option is a zone. */
export function dateLayout([option = '', zoneName]: readonly string[], fallbackZone: Zone): DateLayout {
  const zone = zoneName ? zoneNamed(zoneName) : fallbackZone;
  if (option.startsWith('UNIX'))
    return { source: String.raw`\d{9,13}(?!\d)`, read: (text) => timestampOf(+text, zone) };
  const family = (option || 'DEFAULT').replace(/_(PERIOD|MICROS|NANOS|HH|HHMM|HHCMM)(?=_|$)/g, '');
  const layout = Object.hasOwn(NAMED, family) ? NAMED[family]! : option;
  const tokens = layout.match(/'[^']*'|([a-zA-Z])\1*|[^]/g) ?? [];
  const sources = tokens.map((token, index) => tokenSource(token, tokens[index + 1]));
  const source = sources.join('');
  if (/^yyyy-MM-dd( |'T')HH:mm:ss[,.]SSS$/.test(layout))
    return { source, read: (text) => (text.length === 23 ? isoTime(text, zone) : timestampOf(text, zone)) };

  const parts = new RegExp(sources.map((part) => `(${part})`).join(''));
  const read = (text: string): number | undefined => {
    const match = parts.exec(text);
    const part = (letters: string): string | undefined =>
      match?.[tokens.findIndex((token) => letters.includes(token[0]!)) + 1 || NaN];
    const [year, month, day] = [part('yYu'), part('M'), part('d')];
    if (!year || !month || !day) return undefined;
    const clock = `${part('Hh') ?? 0}:${part('m')?.padStart(2, '0') ?? '00'}:${part('s')?.padStart(2, '0') ?? '00'}`;
    const ending = `.${part('Sn') ?? 0} ${part('a') ?? ''} ${part('XxZ') ?? ''}`;
    return timestampOf(`${year.padStart(4, '20')}-${month}-${day} ${clock}${ending}`, zone);
  };
  return { source, read };
}

/** Each can match in one way only, so that no row of them can backtrack. */
function tokenSource(token: string, next = ''): string {
  const [letter = ''] = token;
  if (token === "'T'") return '[T ]';
  if (letter === "'") return escapeRegExp(token.slice(1, -1) || "'");
  if ((token === ',' || token === '.') && /^[Sn]/.test(next)) return '[,.]';
  if ('Sn'.includes(letter)) return String.raw`\d{1,9}(?!\d)`;
  if ('XxZ'.includes(letter)) return String.raw`(?:Z|[+-]\d\d(?::?\d\d)?(?!:?\d))`;
  if ('Eaz'.includes(letter) || token.startsWith('MMM')) return String.raw`[A-Za-z]{1,9}(?![A-Za-z])`;
  if ('yYu'.includes(letter)) return token.length === 2 ? String.raw`\d\d` : String.raw`\d{4}`;
  if (/[a-z]/i.test(letter)) return token.length === 1 ? String.raw`\d\d?(?!\d)` : String.raw`\d{${token.length}}`;
  return escapeRegExp(token);
}
