// Several exports of one campaign: how a new one relates to those before it, and their sum.
import type { Engine } from "../../bindings/engine.ts";
import type { Spellings } from "../../bindings/types/counter.ts";
import { dayOf } from "./days.ts";
import { COPY, coreName } from "./headers.ts";
import { labelKey } from "./labels.ts";
import type { ResultRow, Results } from "./types.ts";

/** One import: its counts and its receipt, and no address of the people in it. */
export interface Import extends Results {
  name: string;
  /** An ISO time. */
  importedAt: string;
  mode: "replace" | "add";
}

const countsOf = ({ rows }: Results) =>
  JSON.stringify(
    rows.map((row) => [
      row.segment,
      row.arm,
      row.sends,
      row.meetings,
      row.unsubscribes,
      row.pending,
      row.replies,
      row.weeks,
    ]),
  );

export const sameCounts = (a: Results, b: Results): boolean =>
  a.rows.length === b.rows.length && a.asOf === b.asOf && countsOf(a) === countsOf(b);

function firstSpellings(
  exports: readonly Results[],
  role: "segment" | "arm",
): Record<string, string> {
  // Capitals may be what is tested: in subjects, and wherever one export tells two names apart by them.
  const isCopy = exports.every(({ columns }) =>
    columns[role]?.some((header) => COPY.test(coreName(header))),
  );
  if (isCopy) return {};
  const first = new Map<string, string>();
  const keys = new Map<string, string>();
  const exact = new Set<string>();
  for (const { rows } of exports) {
    const met = new Set<string>();
    for (const name of new Set(rows.map((row) => row[role]))) {
      const key = keys.get(name) ?? labelKey(name);
      keys.set(name, key);
      (met.has(key) ? exact : met).add(key);
      if (!first.has(key)) first.set(key, name);
    }
  }
  const respelt = [...keys].filter(([name, key]) => !exact.has(key) && first.get(key) !== name);
  return Object.fromEntries(respelt.map(([name, key]) => [name, first.get(key) ?? name]));
}

/** For each name that is spelt in several ways, the way in which it was spelt first. */
export const spellingsOf = (exports: readonly Results[]): Spellings => ({
  segments: firstSpellings(exports, "segment"),
  arms: firstSpellings(exports, "arm"),
});

/**
 * The sum of several exports, oldest first. Whoever is in the `people` of two counts once, under
 * their first send, and who is pending is decided afresh as of the latest.
 */
export function combineImports(
  engine: Pick<Engine, "results">,
  current: readonly Results[],
): { rows: ResultRow[]; asOf: string | null } {
  const asOf =
    current
      .flatMap((entry) => entry.asOf ?? [])
      .sort()
      .at(-1) ?? null;
  if (current.length < 2) return { rows: current[0]?.rows ?? [], asOf };
  const exports = current.map(({ rows, people, asOf: day, windowDays, idle }) => ({
    rows,
    people,
    asOf: day === null ? null : dayOf(day),
    windowDays,
    idle,
  }));
  return { rows: engine.results.combine(exports, spellingsOf(current)), asOf };
}
