import type { TotalsRow } from "../../../bindings/types/counting.ts";

/** A row of totals, as the checks amend it. */
export interface Row extends TotalsRow {
  leftOut?: string;
  undated?: boolean;
  /** Rows with different mailboxes hold different people, and are added. */
  mailbox: string;
}

export const keyOf = (...parts: (string | number | null)[]): string => parts.join("\0");

export const timeOf = (row: Row): string => String(row.day ?? row.week ?? "");

/** Equal for the rows that make one row of the results. */
export const cellOf = (row: Row): string => keyOf(row.segment, row.arm, row.step);

/** Equal for rows that nothing which was read tells apart. */
export const slotOf = (row: Row): string =>
  keyOf(cellOf(row), timeOf(row), row.snapshot, row.mailbox);

export function groupBy<Item>(items: Item[], key: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

export const groupsBy = <Item>(items: Item[], key: (item: Item) => string): Item[][] => [
  ...groupBy(items, key).values(),
];

export const differ = <Item>(items: Item[], value: (item: Item) => string): boolean =>
  items.some((item) => value(item) !== value(items[0] ?? item));

export const kept = (rows: Row[]): Row[] => rows.filter(({ leftOut }) => leftOut === undefined);

export interface Sum {
  sends: number;
  meetings: number;
}

export const sumOf = (rows: Sum[]): Sum => ({
  sends: rows.reduce((sum, row) => sum + row.sends, 0),
  meetings: rows.reduce((sum, row) => sum + row.meetings, 0),
});

export const isEqual = (a: Sum, b: Sum): boolean =>
  a.sends === b.sends && a.meetings === b.meetings && a.sends > 0;
