/** Those that pass a test, or all if none does. */
export function preferring<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passed = items.filter(test);
  return passed.length > 0 ? passed : items;
}
