import { UNDATED } from "./dates.ts";
import type { Spelling } from "./labels.ts";
import type { Group } from "./tally.ts";

/** One row of a file of totals. */
export interface TotalsRow {
  segment: Spelling;
  arm: Spelling;
  step: number;
  day: number;
  /** The day on which running totals were taken. */
  snapshot: number;
  sends: number;
  meetings: number;
  unsubscribes: number;
  bounces: number;
  line: number;
}

/** Tells whether a later snapshot holds the same people as a row. */
export function replacedAmong(rows: TotalsRow[]): (row: TotalsRow) => boolean {
  const key = (row: TotalsRow) => `${row.segment.id} ${row.arm.id} ${row.step} ${row.day}`;
  const latest = new Map<string, number>();
  for (const row of rows) latest.set(key(row), Math.max(latest.get(key(row)) ?? 0, row.snapshot));
  return (row) => row.snapshot !== latest.get(key(row));
}

const ROLL_UP = /^(?:all(?: \w+)?|everyone|combined)$|\btotals?$/i;
const rollsUp = ({ odd, text }: Spelling) => odd && ROLL_UP.test(text);

/** "All segments" or "Combined" may be a name like any other: only its counts can tell. */
export const mayRollUp = ({ segment, arm, step }: TotalsRow): boolean =>
  step === 0 && (rollsUp(segment) || rollsUp(arm));

const ANY = -1;

/** Tells whether a row is the exact sum of others, wherever in the file those stand. */
export function rollUpOf(groups: Group[], candidates: TotalsRow[]): (row: TotalsRow) => boolean {
  const sums = new Map<string, { sends: number; meetings: number; parts: number }>();
  const segments = new Set<number>();
  const include = (segment: number, arm: number, day: number, sends: number, meetings: number) => {
    segments.add(segment);
    for (const across of [`${segment} ${ANY}`, `${ANY} ${arm}`, `${ANY} ${ANY}`])
      for (const when of new Set([day, UNDATED])) {
        const sum = sums.get(`${across} ${when}`) ?? { sends: 0, meetings: 0, parts: 0 };
        sums.set(`${across} ${when}`, {
          sends: sum.sends + sends,
          meetings: sum.meetings + meetings,
          parts: sum.parts + 1,
        });
      }
  };
  const matches = (row: TotalsRow, segment: number, arm: number, fewestParts: number) => {
    const sum = sums.get(`${segment} ${arm} ${row.day}`);
    return sum?.sends === row.sends && sum.meetings === row.meetings && sum.parts >= fewestParts;
  };
  for (const { segment, arm, days } of groups)
    for (const [day, { sends, meetings }] of days) include(segment, arm, day, sends, meetings);

  // An arm may have gone to just one of several segments.
  const fewestSegments = segments.size > 1 ? 1 : 2;
  const acrossSegments = new Set(
    candidates.filter(
      (row) => rollsUp(row.segment) && matches(row, ANY, row.arm.id, fewestSegments),
    ),
  );
  for (const row of candidates)
    if (!acrossSegments.has(row) && !rollsUp(row.arm))
      include(row.segment.id, row.arm.id, row.day, row.sends, row.meetings);
  return (row) =>
    row.sends > 0 &&
    (acrossSegments.has(row) ||
      (rollsUp(row.arm) && (matches(row, row.segment.id, ANY, 2) || matches(row, ANY, ANY, 2))));
}
