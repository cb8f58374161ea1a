import type { ResultWeek } from "../../bindings/types/plan.ts";
import { labelKey } from "./labels.ts";
import type { ResultRow, Results } from "./types.ts";
import type { Import } from "./saved.ts";

/** How many times over results can be replaced and still be brought back. */
const KEPT_REPLACEMENTS = 20;

export const sameCounts = (a: Results, b: Results): boolean =>
  a.rows.length === b.rows.length && JSON.stringify(a.rows) === JSON.stringify(b.rows);

/** The same file again, or the same export saved another way. */
export const sameExport = (a: Results, b: Results): boolean =>
  a.fingerprint === b.fingerprint || sameCounts(a, b);

/** The imports that count now: the last to replace, and those added since, each export once. */
export function currentImports(imports: Import[]): Import[] {
  const since = imports.slice(
    Math.max(
      0,
      imports.findLastIndex(({ mode }) => mode === "replace"),
    ),
  );
  return since.filter(
    (entry, at) => !since.slice(at + 1).some((later) => sameExport(entry, later)),
  );
}

export function withImport(imports: Import[], entry: Import): Import[] {
  const all = [...imports, entry];
  const oldest = all.filter(({ mode }) => mode === "replace").at(-KEPT_REPLACEMENTS - 1);
  return oldest ? all.slice(all.indexOf(oldest)) : all;
}

function addWeeks(first: ResultWeek[], second: ResultWeek[]): ResultWeek[] {
  const weeks = new Map(first.map((week) => [week.start, week]));
  for (const { start, sends, meetings } of second) {
    const known = weeks.get(start) ?? { sends: 0, meetings: 0 };
    weeks.set(start, { start, sends: known.sends + sends, meetings: known.meetings + meetings });
  }
  return [...weeks.values()].sort((a, b) => a.start.localeCompare(b.start));
}

const addRow = (a: ResultRow, b: ResultRow): ResultRow => ({
  ...a,
  sends: a.sends + b.sends,
  meetings: a.meetings + b.meetings,
  pending: a.pending + b.pending,
  unsubscribes:
    a.unsubscribes === null || b.unsubscribes === null ? null : a.unsubscribes + b.unsubscribes,
  weeks: addWeeks(a.weeks, b.weeks),
});

/** The sum of several imports. A segment keeps the spelling that it had first. */
export function addUp(imports: Results[]): ResultRow[] {
  if (imports.length === 1) return imports[0]?.rows ?? [];
  const segments = new Map<string, string>();
  const rows = new Map<string, ResultRow>();
  for (const row of imports.flatMap((entry) => entry.rows)) {
    const segment = segments.get(labelKey(row.segment)) ?? row.segment;
    segments.set(labelKey(segment), segment);
    const key = JSON.stringify([segment, row.arm]);
    const known = rows.get(key);
    rows.set(key, known ? addRow(known, row) : { ...row, segment });
  }
  return [...rows.values()];
}
