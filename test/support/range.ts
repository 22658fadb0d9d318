export const range = (count: number) => Array.from({ length: count }, (_, n) => n);
