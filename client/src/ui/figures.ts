export const figure = (count: number): string => count.toLocaleString('en');

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** For places with little room: 950, 12.3K, 1M. */
export const shortFigure = (count: number): string => COMPACT.format(count);

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
