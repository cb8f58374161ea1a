import type { PlannedSegment } from "../../bindings/types/plan.ts";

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
