export const figure = (count: number): string => count.toLocaleString('en');

// Made on first use, as loading number formats would slow the extension's activation.
let compact: Intl.NumberFormat | undefined;

/** For places with little room: 950, 12.3K, 1M. */
export const shortFigure = (count: number): string =>
  (compact ??= new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })).format(count);

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
