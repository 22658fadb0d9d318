import { useContext } from 'preact/hooks';
import { fullTime } from '../../ui/times';
import { InUtc } from './host';

/** Gives a function that writes `2024-01-31 12:00:00.000` in the zone that is shown. */
export function useWallText(): (time: number) => string {
  const inUtc = useContext(InUtc);
  return (time) => fullTime(time, inUtc);
}

export const toSeconds = (wall: string): string => wall.slice(0, 19);
export const clock = (wall: string): string => wall.slice(11).replace(/\.000$/, '');
