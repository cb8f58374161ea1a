import type { Amendment, TotalsRow } from "../../bindings/types/counting.ts";

/** Rows whose people a later snapshot holds too. */
function replacedAmong(rows: TotalsRow[]): TotalsRow[] {
  const snapshots = rows.filter(({ snapshot }) => snapshot !== null);
  const key = (row: TotalsRow) => JSON.stringify([row.segment, row.arm, row.step, row.day]);
  const latest = new Map<string, number>();
  for (const row of snapshots)
    latest.set(key(row), Math.max(latest.get(key(row)) ?? 0, row.snapshot ?? 0));
  return snapshots.filter((row) => row.snapshot !== latest.get(key(row)));
}

/** "All segments" or "Combined" may be a name like any other: only its counts can tell. */
const ROLL_UP = /^(?:all(?: \w+)?|everyone|combined)$|\b(?:totals?|ergebnis)$/i;
const spansArms = ({ arm }: TotalsRow) => arm === "" || ROLL_UP.test(arm);
const mayRollUp = (row: TotalsRow) =>
  row.step === 0 && (spansArms(row) || ROLL_UP.test(row.segment));

/** Rows that are the exact sum of others, wherever in the file those stand. */
function rollUpsAmong(rows: TotalsRow[]): TotalsRow[] {
  const candidates = rows.filter(mayRollUp);
  if (candidates.length === 0) return [];
  const sums = new Map<string, { sends: number; meetings: number; parts: number }>();
  const key = (segment: string | null, arm: string | null, day: number | null) =>
    JSON.stringify([segment, arm, day]);
  const include = ({ segment, arm, day, sends, meetings }: TotalsRow) => {
    for (const when of new Set([day, null]))
      for (const across of [
        key(segment, null, when),
        key(null, arm, when),
        key(null, null, when),
      ]) {
        const sum = sums.get(across) ?? { sends: 0, meetings: 0, parts: 0 };
        sums.set(across, {
          sends: sum.sends + sends,
          meetings: sum.meetings + meetings,
          parts: sum.parts + 1,
        });
      }
  };
  const matches = (
    row: TotalsRow,
    segment: string | null,
    arm: string | null,
    fewestParts: number,
  ) => {
    const sum = sums.get(key(segment, arm, row.day));
    return (
      sum?.sends === row.sends &&
      sum.parts >= fewestParts &&
      (sum.meetings === row.meetings || row.arm === "")
    );
  };
  const plain = rows.filter((row) => !mayRollUp(row));
  plain.forEach(include);

  // An arm may have gone to just one of several segments.
  const fewestSegments = new Set(plain.map(({ segment }) => segment)).size > 1 ? 1 : 2;
  const acrossSegments = new Set(
    candidates.filter(
      (row) => ROLL_UP.test(row.segment) && matches(row, null, row.arm, fewestSegments),
    ),
  );
  candidates.filter((row) => !acrossSegments.has(row) && !spansArms(row)).forEach(include);
  return candidates.filter(
    (row) =>
      row.sends > 0 &&
      (acrossSegments.has(row) ||
        (spansArms(row) && (matches(row, row.segment, null, 2) || matches(row, null, null, 2)))),
  );
}

/** Leaves out the rows of totals that repeat the people of others. */
export function overlapsIn(rows: TotalsRow[]): Amendment[] {
  const replaced = new Set(replacedAmong(rows));
  return [
    ...[...replaced].map(({ line }) => ({ line, leftOut: "replaced" })),
    ...rollUpsAmong(rows.filter((row) => !replaced.has(row))).map(({ line }) => ({
      line,
      leftOut: "total",
    })),
  ];
}
