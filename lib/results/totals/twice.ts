// Rows that would count the same people twice.
import { ResultsError } from "../errors.ts";
import { quoted } from "../words.ts";
import { armOf, groupsBy, kept, segmentOf, SLOT, type Key, type Row } from "./row.ts";

const ALIKE: Key[] = [
  (row) => row.sends,
  (row) => row.meetings,
  ...SLOT,
  (row) => row.others.join(),
];

/** Some rows are equal by chance, but only copying the table repeats them all equally often. */
export function refuseCopies(all: Row[]): void {
  const rows = kept(all);
  // Rows of one send are people, who are often alike.
  const first = rows.find(({ sends }) => sends > 1);
  // In most tables the first row has no copy, which spares grouping them.
  const copy =
    first && rows.find((row) => row !== first && ALIKE.every((key) => key(row) === key(first)));
  // Impossible counts are the worse fault, and are reported by their lines.
  if (!copy || first.meetings > first.sends) return;
  const sizes = groupsBy(rows, ALIKE).map(({ length }) => length);
  const times = sizes.reduce((a, b) => Math.min(a, b));
  if (times > 1 && sizes.every((size) => size % times === 0))
    throw new ResultsError(
      `Every row is repeated, as on lines ${first.line} and ${copy.line}. Remove the copies, or choose to add rows with the same arm.`,
    );
}

/** How a row's `step` gives step 1. */
const STEP_ONE = 2;

/** The counter takes an arm's earliest step for its people, so that must be the table's first. */
export function refuseLaterStepsAlone(all: Row[]): void {
  const rows = kept(all);
  const firstStep = rows.reduce((least, { step }) => Math.min(least, step || STEP_ONE), Infinity);
  for (const group of groupsBy(
    rows.filter(({ step }) => step > 0),
    [segmentOf, armOf],
  )) {
    const [row] = group;
    if (row && group.every(({ step }) => step > firstStep))
      throw new ResultsError(
        `${quoted(row.arm)} on line ${row.line} has only later steps, which count messages, not people. Add its first step.`,
      );
  }
}
