export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function pushRecent<Item>(list: Item[], item: Item, capacity: number): void {
  if (list.push(item) > capacity) list.shift();
}
