/** A copy of what is kept for long: a slice of a file's text would keep its whole chunk alive. */
export const detached = <Value>(value: Value): Value =>
  // Joining copies text too, and much faster.
  typeof value === 'string' ? (` ${value}`.slice(1) as Value) : structuredClone(value);

/** Holds the entries that were set last, so that memory does not grow with the log. */
export class RecentMap<Value> extends Map<string, Value> {
  /** How many entries made room for newer ones. */
  dropped = 0;
  private newest: Value | undefined;
  /** The copy of each key that was touched, which is too costly to make again and again. */
  private readonly ownKeys = new Map<string, string>();

  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: string, value: Value): this {
    const known = this.get(key);
    if (known === value) return this;
    if (known === undefined) this.makeRoom();
    return super.set(detached(key), value);
  }

  override delete(key: string): boolean {
    this.ownKeys.delete(key);
    return super.delete(key);
  }

  /** The value of a key, which is created if need be, and is then the last to be dropped. */
  touch(key: string, create: () => Value): Value {
    const known = this.get(key);
    if (known !== undefined && known === this.newest) return known;
    const value = known ?? create();
    if (known === undefined) this.makeRoom();
    else super.delete(key);
    let ownKey = this.ownKeys.get(key);
    if (ownKey === undefined) this.ownKeys.set((ownKey = detached(key)), ownKey);
    super.set(ownKey, (this.newest = value));
    return value;
  }

  private makeRoom(): void {
    this.newest = undefined;
    if (this.size < this.capacity) return;
    // In one sweep, since a Map is slow to find its first key after many deletions.
    let count = Math.ceil(this.capacity / 10);
    for (const oldest of this.keys()) {
      if (count-- === 0) break;
      this.delete(oldest);
      this.dropped++;
    }
  }
}
