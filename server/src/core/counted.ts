/** `1 fix`, `2,500 fixes` */
export function counted(count: number, one: string, many = `${one}s`): string {
  // Loading the locale takes longer than a small run.
  return `${count < 1000 ? count : count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
