/** From least to most severe. */
export const LEVELS = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL'] as const;
export type Level = (typeof LEVELS)[number];

/** What java.util.logging, Python and syslog call each level. A record keeps its own spelling. */
export const LEVEL_SPELLINGS: Readonly<Record<Level, readonly string[]>> = {
  TRACE: ['TRACE', 'FINER', 'FINEST'],
  DEBUG: ['DEBUG', 'FINE'],
  INFO: ['INFO'],
  WARN: ['WARN', 'WARNING'],
  ERROR: ['ERROR', 'SEVERE'],
  FATAL: ['FATAL', 'CRITICAL'],
};

const RANKS = new Map(LEVELS.flatMap((level, rank) => LEVEL_SPELLINGS[level].map((name) => [name, rank] as const)));

/** The index in `LEVELS` of a level in upper case, or -1 for a custom level or none. */
export function levelRank(level: string | undefined): number {
  return RANKS.get(level ?? '') ?? -1;
}

export const WARN_RANK = LEVELS.indexOf('WARN');
export const ERROR_RANK = LEVELS.indexOf('ERROR');

const BY_INITIAL = Array.from({ length: 128 }, (_, code) => LEVELS.find((level) => level.charCodeAt(0) === code));

/** In upper case. A usual level becomes the constant, which is quicker to compare and to look up. */
export function levelNamed(written: string): string {
  const usual = BY_INITIAL[written.charCodeAt(0)];
  return written === usual ? usual : written.toUpperCase();
}
