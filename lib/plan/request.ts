import type { ArmRule, PlanOptions, ResultRow } from "../../bindings/types/plan.ts";
import { labelKey } from "../results/labels.ts";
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

const partNames = ({ parts = {} }: Pick<ResultRow, "parts">) =>
  Object.keys(parts).sort().join("\n");

/** Each arm's parts. Those that were typed stand in where an export names only the arm. */
function partsByArm(results: readonly ResultRow[], added: Settings["added"]) {
  const sent = results.filter(({ parts }) => parts);
  const fitting = added.filter((it) => it.parts && partNames(it) === partNames(sent[0] ?? it));
  return new Map([...fitting, ...sent].map(({ arm, parts }) => [arm, parts]));
}

/** The results, and an empty row for each arm that was named by hand and has none yet. */
export function withAdded(results: readonly ResultRow[], { added }: Pick<Settings, "added">) {
  const rows = [...results];
  if (added.length === 0) return rows;
  const index = indexRows(results);
  for (const { segment: named, arm } of added) {
    // Arms that were named before any segment was go to whichever segments the results bring.
    const spread = named === everybody && results.length > 0 && !index.has(everybody);
    for (const segment of spread ? [...index.keys()] : [named]) {
      const arms = index.get(segment) ?? new Map<string, ResultRow>();
      if (arms.has(arm)) continue;
      const row = { segment, arm, sends: 0, meetings: 0 };
      index.set(segment, arms.set(arm, row));
      rows.push(row);
    }
  }
  const parts = partsByArm(results, added);
  return rows.map((row) =>
    !row.parts && parts.has(row.arm) ? { ...row, parts: parts.get(row.arm) } : row,
  );
}

/** Subjects that differ only in case are separate arms, but they assert the same claims. */
function claimsOfTwins(rules: readonly ArmRule[], arms: Set<string>): ArmRule[] {
  const tied = rules.filter(({ claims, segment }) => claims && segment === undefined);
  if (tied.length === 0) return [];
  const byKey = new Map(tied.map(({ arm, claims }) => [labelKey(arm), claims]));
  return [...arms].flatMap((arm) => {
    const claims = byKey.get(labelKey(arm));
    return claims && !tied.some((rule) => rule.arm === arm) ? { arm, claims } : [];
  });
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
    rules: [...claimsOfTwins(settings.rules, arms), ...rules],
  };
  return { rows, options };
}
