import type { TotalsRow } from "../../../bindings/types/counting.ts";

/** A row of totals, as the checks amend it. */
export interface Row extends TotalsRow {
  leftOut: string | undefined;
  undated: boolean;
  /** Rows with different mailboxes hold different people, and are added. */
  mailbox: string;
}

export type Key<Item = Row> = (item: Item) => string | number | null;

export const segmentOf = (row: Row): string => row.segment;
export const armOf = (row: Row): string => row.arm;
export const timeOf: Key = (row) => row.day ?? row.week;
export const stepOf: Key = (row) => row.step || null;
export const snapshotOf: Key = (row) => row.snapshot;
export const mailboxOf: Key = (row) => row.mailbox;

/** Equal for the rows that make one row of the results. */
export const CELL = [segmentOf, armOf, stepOf];
/** Equal for rows that nothing which was read tells apart. */
export const SLOT = [...CELL, timeOf, snapshotOf, mailboxOf];

export function differ<Item>(items: Item[], key: Key<Item>): boolean {
  const first = items[0] && key(items[0]);
  return items.some((item) => key(item) !== first);
}

/** The groups that agree in every key, less those of under `fewest` items. Each keeps its order. */
export function groupsBy<Item>(items: Item[], keys: Key<Item>[], fewest = 1): Item[][] {
  let groups = items.length >= fewest ? [items.slice()] : [];
  // Splitting by one key at a time builds no joint keys, which would cost more than all the checks.
  for (const key of keys) {
    const finer: Item[][] = [];
    for (const group of groups) {
      if (!differ(group, key)) {
        finer.push(group);
        continue;
      }
      const parts = new Map<ReturnType<Key>, Item[]>();
      for (const item of group) {
        const part = parts.get(key(item));
        if (part) part.push(item);
        else parts.set(key(item), [item]);
      }
      for (const part of parts.values()) if (part.length >= fewest) finer.push(part);
    }
    groups = finer;
  }
  return groups;
}

export const kept = (rows: Row[]): Row[] => rows.filter((row) => row.leftOut === undefined);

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
