import type { PlanOptions, ResultRow } from "../../bindings/types/plan.ts";
import type { Settings } from "./settings.ts";

/** What the engine is asked. */
export interface PlanRequest {
  rows: ResultRow[];
  options: PlanOptions;
}

/** The one segment of results that have none. */
export const everybody = "All";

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

/** The results, and an empty row for each arm that was named by hand and has none yet. */
export function withAdded(results: readonly ResultRow[], { added }: Pick<Settings, "added">) {
  const rows = [...results];
  if (added.length === 0) return rows;
  const index = indexRows(results);
  const sentParts = new Map(results.map(({ arm, parts }) => [arm, parts]));
  for (const { segment: named, arm, parts: typedParts } of added) {
    // Arms that were named before any segment was go to whichever segments the results bring.
    const spread = named === everybody && results.length > 0 && !index.has(everybody);
    const parts = sentParts.has(arm) ? sentParts.get(arm) : typedParts;
    for (const segment of spread ? [...index.keys()] : [named]) {
      const arms = index.get(segment) ?? new Map<string, ResultRow>();
      if (arms.has(arm)) continue;
      const row = { segment, arm, sends: 0, meetings: 0, ...(parts && { parts }) };
      index.set(segment, arms.set(arm, row));
      rows.push(row);
    }
  }
  return rows;
}

/** Settings outlive an import, so those about arms and segments that are gone are passed over. */
export function requestFor(results: readonly ResultRow[], settings: Settings): PlanRequest {
  const { gate, claims, sendsEach } = settings;
  const rows = withAdded(results, settings);
  const index = indexRows(rows);
  const arms = new Set(rows.map(({ arm }) => arm));
  const rules = settings.rules.filter(({ arm, segment }) =>
    segment === undefined ? arms.has(arm) : index.get(segment)?.has(arm),
  );
  const typed = new Map(settings.sends);
  const sends = [...index.keys()].flatMap((id) => {
    const amount = typed.get(id) ?? sendsEach;
    return amount === null ? [] : [[id, amount] as const];
  });
  const options: PlanOptions = {
    sends: Object.fromEntries(sends),
    fillSends: true,
    goal: settings.goal ?? undefined,
    floor: settings.floor ?? undefined,
    burnLimit: settings.burnLimit ?? undefined,
    maxLive: settings.maxLive ?? undefined,
    gate,
    claims,
    rules,
  };
  return { rows, options };
}
