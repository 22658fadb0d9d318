import { expect, test } from 'vitest';
import { range } from '../../support/range';

export const lines = (count: number, line: (n: number) => string) => `${range(count).map(line).join('\n')}\n`;

/** Tests a limit of docs/limits.md. `outcome(size)` tells what happens in text, or throws. */
export function bothSides(what: string, limit: number, outcome, within: RegExp, past: RegExp) {
  test(`${what}: ${limit}`, async () => {
    const at = async (size) => {
      try {
        return String(await outcome(size));
      } catch (error) {
        return error.message;
      }
    };
    const last = await at(limit);
    expect(last).toMatch(within);
    expect(last).not.toMatch(past);
    expect(await at(limit + 1)).toMatch(past);
  });
}
