// A pivot table, whose headings stand in the column of the arms and hold the sums of their rows.
import { isDate } from "../cells.ts";
import { joinLabels } from "../labels.ts";
import { isArmName } from "../profile.ts";
import { armOf, differ, groupsBy, isEqual, kept, segmentOf, type Row, type Sum } from "./row.ts";

const MOST_LEVELS = 3;

interface Node {
  row: Row;
  children: Node[];
  /** The index of the row after its last. */
  end: number;
}

/** The row at `at` as a heading with `depth` levels under it, if their counts add up to its own. */
function nodeAt(rows: Row[], at: number, depth: number): Node | undefined {
  const row = rows[at];
  if (!row) return undefined;
  const node: Node = { row, children: [], end: at + 1 };
  if (depth === 0) return node;
  const sum: Sum = { sends: 0, meetings: 0 };
  while (sum.sends < row.sends) {
    const child = nodeAt(rows, node.end, depth - 1);
    if (!child) return undefined;
    node.children.push(child);
    node.end = child.end;
    sum.sends += child.row.sends;
    sum.meetings += child.row.meetings;
  }
  // An arm that was not sent adds nothing, but stands under the heading all the same.
  for (let idle = rows[node.end]; depth === 1 && idle?.sends === 0; idle = rows[node.end])
    node.children.push({ row: idle, children: [], end: ++node.end });
  return isEqual(row, sum) ? node : undefined;
}

/** The headings, if every row is one or stands under one. */
function outlineOf(rows: Row[], depth: number): Node[] | undefined {
  const headings: Node[] = [];
  for (let at = 0; at < rows.length; at = headings.at(-1)?.end ?? Infinity) {
    const heading = nodeAt(rows, at, depth);
    if (!heading) return undefined;
    headings.push(heading);
  }
  const branches = (node: Node): boolean =>
    node.children.length > 1 || node.children.some(branches);
  return headings.some(branches) ? headings : undefined;
}

/** Turns headings into segments. `isPivot` says that the header is a pivot table's. */
export function unfoldPivot(all: Row[], isPivot: boolean): boolean {
  const rows = kept(all);
  // Totals may stand below their rows.
  for (const ordered of [rows, rows.toReversed()])
    for (let depth = MOST_LEVELS; depth > 0; depth--) {
      const headings = outlineOf(ordered, depth);
      // Under any other header, one row that equals the rest may be chance.
      if (!headings || (headings.length < 2 && !isPivot)) continue;
      const leaves = headings.flatMap((heading) => leavesOf(heading, []));
      if (leaves.some(({ row }) => row.arm === "")) continue;
      const segments = groupsBy(leaves, [({ path }) => path.slice(0, -1).join()]);
      if (!segments.some((group) => differ(group, ({ row }) => row.arm))) continue;
      for (const row of rows) row.leftOut = "total";
      label(leaves);
      return true;
    }
  return false;
}

interface Leaf {
  row: Row;
  /** The names of its headings, and then its own. */
  path: string[];
}

function leavesOf({ row, children }: Node, above: string[]): Leaf[] {
  // In outline form, a heading is in the segment's column and its arm is empty.
  const path = [...above, row.arm || row.segment];
  return children.length === 0
    ? [{ row, path }]
    : children.flatMap((child) => leavesOf(child, path));
}

function label(leaves: Leaf[]): void {
  const levels = (leaves[0]?.path ?? []).map((_, level) => level);
  const allAre = (test: (name: string) => boolean) => (level: number) =>
    leaves.every(({ path }) => test(path[level] ?? ""));
  const named = levels.filter((level) => !allAre(isDate)(level));
  const armLevel = named.findLast(allAre(isArmName)) ?? named.at(-1) ?? 0;
  for (const { row, path } of leaves) {
    const above = named.filter((level) => level !== armLevel).map((level) => path[level] ?? "");
    row.leftOut = undefined;
    row.arm = path[armLevel] ?? "";
    row.segment = joinLabels([...new Set([row.segment, ...above])]);
  }
}

/**
 * Fills in a segment, or another label, that is written only on the first of its rows, where each
 * has the same arms. Returns whether there was one.
 */
export function fillDown(all: Row[]): boolean {
  const rows = kept(all);
  const fill = (get: (row: Row) => string, set: (row: Row, label: string) => void) => {
    if (!rows[0] || !get(rows[0]) || rows.every(get)) return false;
    const blocks: Row[][] = [];
    for (const row of rows)
      if (get(row) === "") blocks.at(-1)?.push(row);
      else blocks.push([row]);
    const armsOf = (block: Row[]) => block.map(armOf).sort().join("\0");
    if (blocks.length < 2 || differ(blocks, armsOf)) return false;
    for (const [first, ...rest] of blocks) for (const row of rest) set(row, get(first ?? row));
    return true;
  };
  const others = (rows[0]?.others ?? []).map((_, other) =>
    fill(
      (row) => row.others[other] ?? "",
      (row, label) => (row.others[other] = label),
    ),
  );
  return fill(segmentOf, (row, label) => (row.segment = label)) || others.includes(true);
}
