const two = (value: number): string => String(value).padStart(2, '0');

/** How many milliseconds the shown zone is ahead of UTC. */
export const zoneShift = (time: number, utc: boolean): number =>
  utc ? 0 : -new Date(time).getTimezoneOffset() * 60_000;

/** 2024-01-31 12:03:00.250 */
export function fullTime(time: number, utc: boolean): string {
  return new Date(time + zoneShift(time, utc)).toJSON()?.replace('T', ' ').slice(0, -1) ?? String(time);
}

export const dayOf = (time: number, utc: boolean): string => fullTime(time, utc).slice(0, -13);
export const clockTime = (time: number, utc: boolean): string => fullTime(time, utc).slice(-12);
export const toTheSecond = (time: number, utc: boolean): string => fullTime(time, utc).slice(0, -4);

/** Leaves out what the second time shares with the first, and milliseconds where both have none. */
export function timeSpan(from: number, to: number, utc: boolean): string {
  const write = from % 1000 === 0 && to % 1000 === 0 ? toTheSecond : fullTime;
  if (from === to) return write(from, utc);
  const sameDay = dayOf(from, utc) === dayOf(to, utc);
  return `${write(from, utc)} – ${sameDay ? write(to, utc).split(' ')[1] : write(to, utc)}`;
}

/** UTC+08:00 */
export function zoneName(time: number, utc: boolean): string {
  const minutes = zoneShift(time, utc) / 60_000;
  if (minutes === 0) return 'UTC';
  return `UTC${minutes < 0 ? '−' : '+'}${two(Math.floor(Math.abs(minutes) / 60))}:${two(Math.abs(minutes) % 60)}`;
}
