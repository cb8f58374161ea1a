import { group } from "d3-array";
import type { PlannedArm, PlannedSegment } from "../../bindings/types/plan.ts";

export const splitHeader = [
  "segment",
  "arm",
  "sends",
  "share",
  "status",
  "verdict",
  "estimated_rate",
  "interval_low",
  "interval_high",
  "p_best",
];

const rounded = (value: number) => Number(value.toPrecision(4));

/** The plan as the rows of a spreadsheet: one for each arm in each segment. */
export function splitLines(segments: readonly PlannedSegment[]): (string | number)[][] {
  return segments.flatMap(({ id, verdict, arms }) =>
    arms.map((arm) => [
      id,
      arm.id,
      arm.sends,
      rounded(arm.share),
      arm.status,
      verdict,
      ...[arm.mean, ...arm.interval].map(rounded),
      Number(arm.pBest.toFixed(6)),
    ]),
  );
}

/** One arm across some segments. `cells` follows them, with a gap where a segment lacks the arm. */
export interface SplitRow {
  arm: string;
  cells: (PlannedArm | undefined)[];
  sends: number;
}

export const idleLabels = {
  resting: "Resting",
  held: "Held for burn",
  vetoed: "Vetoed by the Gate",
  archived: "Archived",
};

/** Arms that get sends, the most first, and the others by why they get none. */
export function splitRows(segments: readonly PlannedSegment[]) {
  const byArm = new Map<string, SplitRow>();
  segments.forEach(({ arms }, at) => {
    for (const cell of arms) {
      const row = byArm.get(cell.id) ?? {
        arm: cell.id,
        cells: segments.map(() => undefined),
        sends: 0,
      };
      row.cells[at] = cell;
      row.sends += cell.sends;
      byArm.set(cell.id, row);
    }
  });
  const rows = [...byArm.values()].sort((a, b) => b.sends - a.sends);
  // With no sends to split, the table still has the arms that would get them.
  const isLive = ({ sends, cells }: SplitRow) =>
    sends > 0 || cells.some((cell, at) => cell && cell.share > 0 && segments[at]?.sends === 0);
  const whyIdle = ({ cells }: SplitRow): keyof typeof idleLabels => {
    const status = cells.find((cell) => cell?.status === "active") ?? cells.find(Boolean);
    return !status || status.status === "active" ? "resting" : status.status;
  };
  const idle = group(
    rows.filter((row) => !isLive(row)),
    whyIdle,
  );
  return {
    live: rows.filter(isLive),
    idle: (Object.keys(idleLabels) as (keyof typeof idleLabels)[]).flatMap((why) => {
      const arms = idle.get(why)?.map(({ arm }) => arm);
      return arms ? { why, arms } : [];
    }),
  };
}
