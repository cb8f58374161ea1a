import { group, median, rollup, sum } from "d3-array";
import type { PlanOptions, ResultRow } from "../../bindings/types/plan.ts";
import type { Settings } from "./settings.ts";

/** What the engine is asked. */
export interface PlanRequest {
  rows: ResultRow[];
  options: PlanOptions & { sends: Record<string, number> };
}

/** Where results have no dates, nothing says how much a week holds. */
export const undatedSends = 1000;

/** Recent enough to follow a change of pace, and enough to pass over a week that was cut short. */
const recentWeeks = 5;

/** A starting point for a segment's next batch: its median recent week, to two figures. */
export function usualSends(rows: readonly ResultRow[]): number | undefined {
  const byWeek = rollup(
    rows.flatMap(({ weeks = [] }) => weeks).filter(({ sends }) => sends > 0),
    (weeks) => sum(weeks, ({ sends }) => sends),
    ({ start }) => start,
  );
  const recent = [...byWeek].sort(([a], [b]) => (a < b ? -1 : 1)).slice(-recentWeeks);
  const usual = median(recent, ([, sends]) => sends) ?? sum(rows, ({ pending }) => pending);
  return usual > 0 ? Number(Math.round(usual).toPrecision(2)) : undefined;
}

/** Rows by segment, then by arm. */
export type RowIndex = Map<string, Map<string, ResultRow>>;

export function indexRows(rows: readonly ResultRow[]): RowIndex {
  const index: RowIndex = new Map();
  for (const row of rows) {
    const arms = index.get(row.segment) ?? new Map<string, ResultRow>();
    index.set(row.segment, arms.set(row.arm, row));
  }
  return index;
}

/** Rows for what was added by hand, unless it has results by now or belongs to another campaign. */
function addedRows(results: readonly ResultRow[], added: Settings["added"]): ResultRow[] {
  if (added.length === 0) return [];
  const index = indexRows(results);
  const arms = new Set(results.map(({ arm }) => arm));
  return [...group(added, ({ segment }) => segment)]
    .filter(([segment, pairs]) => index.has(segment) || pairs.some(({ arm }) => arms.has(arm)))
    .flatMap(([segment, pairs]) =>
      [...new Set(pairs.map(({ arm }) => arm))]
        .filter((arm) => !index.get(segment)?.has(arm))
        .map((arm) => ({ segment, arm, sends: 0, meetings: 0 })),
    );
}

/** Settings outlive an import, so those about arms and segments that are gone are passed over. */
export function requestFor(results: readonly ResultRow[], settings: Settings): PlanRequest {
  const { goal, floor, burnLimit, gate, claims } = settings;
  const rows = [...results, ...addedRows(results, settings.added)];
  const index = indexRows(rows);
  const arms = new Set(rows.map(({ arm }) => arm));
  const rules = settings.rules.filter(({ arm, segment }) =>
    segment === undefined ? arms.has(arm) : index.get(segment)?.has(arm),
  );

  const chosen = new Map(settings.sends);
  const segments = [...index].map(([id, its]) => ({
    id,
    sends: chosen.get(id) ?? settings.sendsEach,
    usual: usualSends([...its.values()]),
  }));
  const typical = Math.round(median(segments, ({ usual }) => usual) ?? undatedSends);
  const sends = Object.fromEntries(segments.map((it) => [it.id, it.sends ?? it.usual ?? typical]));
  return { rows, options: { sends, goal, floor, burnLimit, gate, claims, rules } };
}
