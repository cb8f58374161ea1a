// Before a row is counted, the rows that it may be the sum of are looked for.
import { Question } from "../errors.ts";
import { joinLabels } from "../labels.ts";
import type { ReadSettings } from "../types.ts";
import { quoted } from "../words.ts";
import {
  armOf,
  differ,
  groupsBy,
  isEqual,
  kept,
  mailboxOf,
  segmentOf,
  snapshotOf,
  stepOf,
  sumOf,
  timeOf,
  type Row,
} from "./row.ts";

const ROLL_UP = /^\(?(?:all(?: \w+)?|everyone|combined|both|any|\*)\)?$|\b(?:sub)?totals?$/i;
const STATISTIC = /^(?:average|avg\.?|mean|median|diff(?:erence)?|uplift)$/i;
const TEST_ROW = /^(.+) \| (?:combo \d+|winner)$/i;
const DIMENSIONS = [segmentOf, armOf, timeOf, stepOf, mailboxOf];
const MOST_WORDS_ADDED = 4;
/** A larger table was made by a query, and some row in it would equal its neighbours' sum by chance. */
const MOST_ROWS_BY_HAND = 1000;

type Choice = ReadSettings["subtotals"];

/** Leaves out rows that only their counts show to be sums, if the user says that they are. */
function skipIfConfirmed(
  sums: Row[],
  name: string,
  choice: Choice,
  doubt = "looks like the sum of other rows. Is it their total?",
): void {
  if (choice === undefined)
    throw new Question(`${quoted(name)} on line ${sums[0]?.line ?? 0} ${doubt}`, "subtotals", [
      { value: "skip", label: "Yes, leave it out" },
      { value: "count", label: "No, count it" },
    ]);
  if (choice === "skip") for (const row of sums) row.leftOut = "total";
}

/** Looks for an arm that is named like a figure worked out from the others, such as their average. */
export function skipStatistics(all: Row[], choice: Choice): void {
  const rows = all.filter((row) => row.leftOut === undefined && STATISTIC.test(row.arm));
  if (rows[0])
    skipIfConfirmed(
      rows,
      rows[0].arm,
      choice,
      "looks like no arm. Is it worked out from other rows?",
    );
}

const otherKeys = (rows: Row[]) =>
  (rows[0]?.others ?? []).map((_, other) => (row: Row) => row.others[other] ?? "");

function valuesOf<Value>(rows: Row[], key: (row: Row) => Value): Set<Value> {
  const values = new Set<Value>();
  for (const row of rows) values.add(key(row));
  return values;
}

/**
 * A row that leaves its segment, arm, date, step or mailbox open (empty, or "All") is a total if it
 * is the sum of the rows that fill them in and agree with it in the rest.
 */
export function skipRollUps(all: Row[]): void {
  const rows = kept(all);
  const mixed = DIMENSIONS.filter((key) => differ(rows, key)).flatMap((key) => {
    const open = new Set(
      [...valuesOf(rows, key)].filter(
        (value) => typeof value !== "number" && (!value || ROLL_UP.test(value)),
      ),
    );
    return open.size > 0 ? [{ key, isOpen: (row: Row) => open.has(key(row)) }] : [];
  });
  const subsets = mixed.reduce<(typeof mixed)[]>(
    (sets, dimension) => sets.flatMap((set) => [set, [...set, dimension]]),
    [[]],
  );
  for (const across of subsets.slice(1)) {
    const isSum = (row: Row) => across.every(({ isOpen }) => isOpen(row));
    const isPart = (row: Row) => !across.some(({ isOpen }) => isOpen(row));
    const fixed = DIMENSIONS.filter((key) => !across.some((open) => open.key === key));
    // An arm may have gone to just one of several segments.
    const fewest = !fixed.includes(segmentOf) && differ(rows.filter(isPart), segmentOf) ? 1 : 2;
    for (const group of groupsBy(kept(rows), [...fixed, snapshotOf], 2)) {
      if (!group.some(isSum)) continue;
      // A total may also be that of one campaign, or of one value of any other column.
      for (const family of [
        group,
        ...otherKeys(group).flatMap((key) => groupsBy(group, [key], 2)),
      ]) {
        const parts = family.filter(isPart);
        const sum = sumOf(parts);
        for (const row of parts.length >= fewest ? family.filter(isSum) : [])
          if (isEqual(row, sum) || (row.arm === "" && row.sends === sum.sends))
            row.leftOut = "total";
      }
    }
  }
}

/** The longest of `names` that a name extends, as "Launch | Combo 1" and "CFO_small" do. */
function stemAmong(names: Set<string>, name: string): string | undefined {
  let stem = name;
  for (let words = 0; words < MOST_WORDS_ADDED; words++) {
    let end = Math.max(stem.lastIndexOf(" "), stem.lastIndexOf("_"));
    while (end > 0 && " |/>:–—-".includes(stem.charAt(end - 1))) end--;
    if (end <= 0) break;
    stem = stem.slice(0, end);
    if (names.has(stem)) return stem;
  }
  return undefined;
}

/** Leaves out a row whose name the names of other rows extend, and whose counts they add up to. */
export function skipParents(all: Row[], choice: Choice): void {
  for (const nameOf of [armOf, segmentOf, ...otherKeys(all)]) {
    const names = valuesOf(all, nameOf);
    const families = new Map<string, Set<string>>();
    for (const name of names) {
      const stem = stemAmong(names, name);
      if (stem) families.set(stem, (families.get(stem) ?? new Set<string>()).add(name));
    }
    if (![...families.values()].some(({ size }) => size > 1)) continue;
    for (const scope of groupsBy(kept(all), nameOf === segmentOf ? [] : [segmentOf], 3)) {
      const named = new Map(
        groupsBy(scope, [nameOf]).map((rows) => [rows[0] && nameOf(rows[0]), rows]),
      );
      for (const [stem = "", parents] of named) {
        const children = [...(families.get(stem) ?? [])].flatMap((name) => named.get(name) ?? []);
        if (!differ(children, nameOf)) continue;
        const [whole, parts] = [sumOf(parents), sumOf(children)];
        const isTest = children.every((row) => TEST_ROW.test(nameOf(row)));
        const hasNoArm = parents.every(({ arm }) => arm === "");
        const isSure =
          isEqual(whole, parts) ||
          (isTest && hasNoArm) ||
          ((isTest || hasNoArm) && whole.sends === parts.sends);
        if (isSure || isTest)
          skipIfConfirmed(parents, stem, choice ?? (isSure ? "skip" : undefined));
      }
    }
  }
}

/** Makes a segment of each A/B test among other campaigns, as each is a comparison of its own. */
export function separateTests(all: Row[]): boolean {
  const rows = kept(all);
  const isTest = (name: string) => name.includes(" | ") && TEST_ROW.test(name);
  const nameOf = [armOf, ...otherKeys(rows)].find((key) => rows.some((row) => isTest(key(row))));
  if (!nameOf) return false;
  const testOf = (row: Row) => TEST_ROW.exec(nameOf(row))?.[1] ?? "";
  if (!differ(rows, testOf)) return false;
  for (const row of rows)
    row.segment = joinLabels([row.segment || (testOf(row) ? "" : "Other campaigns"), testOf(row)]);
  return true;
}

/** Whether a row is the sum of two or more next to it, below (`step` 1) or above (-1). */
function sumsRun(rows: Row[], at: number, step: number): boolean {
  const run: Row[] = [];
  let left = rows[at]?.sends ?? 0;
  for (let next = rows[at + step]; next && left > 0; next = rows[at + step * (run.length + 1)]) {
    run.push(next);
    left -= next.sends;
  }
  return run.length > 1 && left === 0 && sumOf(run).meetings === rows[at]?.meetings;
}

/** Whether one name has half of all the sends, as one that always sums the others does. */
function hasHalf(rows: Row[], nameOf: (row: Row) => string): boolean {
  const sends = new Map<string, number>();
  for (const row of rows) sends.set(nameOf(row), (sends.get(nameOf(row)) ?? 0) + row.sends);
  return [...sends.values()].includes(sumOf(rows).sends / 2);
}

/** Looks for an arm or a segment that is, wherever it appears, the sum of the others or of its neighbours. */
export function skipUnnamedSums(all: Row[], choice: Choice): void {
  for (const [nameOf, besideOf] of [
    [armOf, segmentOf],
    [segmentOf, armOf],
  ] as const) {
    const rows = all.filter((row) => row.leftOut === undefined && row.sends > 0);
    const isSmall = rows.length <= MOST_ROWS_BY_HAND;
    if (!isSmall && !hasHalf(rows, nameOf)) continue;
    const mayBeBeside = isSmall && nameOf === armOf;
    const sums = new Set<Row>();
    for (const group of groupsBy(rows, [besideOf, timeOf, stepOf, snapshotOf], 3)) {
      const { sends, meetings } = sumOf(group);
      const half = { sends: sends / 2, meetings: meetings / 2 };
      group.forEach((row, at) => {
        if (
          isEqual(row, half) ||
          (mayBeBeside && (sumsRun(group, at, 1) || sumsRun(group, at, -1)))
        )
          sums.add(row);
      });
    }
    for (const named of sums.size > 0 ? groupsBy(rows, [nameOf]) : []) {
      const name = named[0] && nameOf(named[0]);
      // A 2:1:1 split with next to no outcomes adds up by chance.
      if (name && named.every((row) => sums.has(row)) && sumOf(named).meetings > 1)
        skipIfConfirmed(named, name, choice);
    }
  }
}
