// Before a row is counted, the rows that it may be the sum of are looked for.
import { Question } from "../errors.ts";
import { joinLabels } from "../labels.ts";
import { TOTAL } from "../not-data.ts";
import type { ReadSettings } from "../types.ts";
import { quoted } from "../words.ts";
import { differ, groupBy, groupsBy, isEqual, kept, keyOf, sumOf, timeOf, type Row } from "./row.ts";

const ROLL_UP = /^\(?(?:all(?: \w+)?|everyone|combined|both|any|\*)\)?$|\b(?:sub)?totals?$/i;

/** Leaves out rows that only their counts show to be sums, if the user says that they are. */
export function skipIfConfirmed(
  sums: Row[],
  name: string,
  choice: ReadSettings["subtotals"],
): boolean {
  if (choice === undefined)
    throw new Question(
      `${quoted(name)} on line ${sums[0]?.line ?? 0} looks like the sum of other rows. Is it their total?`,
      "subtotals",
      [
        { value: "skip", label: "Yes, leave it out" },
        { value: "count", label: "No, count it" },
      ],
    );
  if (choice === "skip") for (const row of sums) row.leftOut = "total";
  return choice === "skip";
}

type Dimension = (row: Row) => string;
const segmentOf: Dimension = (row) => row.segment;
const armOf: Dimension = (row) => row.arm;
const DIMENSIONS: Dimension[] = [
  segmentOf,
  armOf,
  timeOf,
  (row) => (row.step === 0 ? "" : String(row.step)),
  (row) => row.mailbox,
];

/**
 * A row that leaves its segment, arm, date, step or mailbox open (empty, or "All") is a total if it
 * is the sum of the rows that fill them in and agree with it in the rest.
 */
export function skipRollUps(all: Row[]): void {
  for (const row of all)
    if (TOTAL.test(row.week ?? "") || TOTAL.test(row.mailbox)) row.leftOut = "total";
  const rows = kept(all);
  const verdicts = new Map<string, boolean>();
  const isOpen = (label: string) => {
    if (!verdicts.has(label)) verdicts.set(label, label === "" || ROLL_UP.test(label));
    return verdicts.get(label) === true;
  };
  const mixed = DIMENSIONS.filter(
    (of) => rows.some((row) => isOpen(of(row))) && rows.some((row) => !isOpen(of(row))),
  );
  const subsets = mixed.reduce<Dimension[][]>(
    (sets, dimension) => sets.flatMap((set) => [set, [...set, dimension]]),
    [[]],
  );
  for (const across of subsets.slice(1)) {
    const sums = kept(rows).filter((row) => across.every((of) => isOpen(of(row))));
    if (sums.length === 0) continue;
    const parts = kept(rows).filter((row) => across.every((of) => !isOpen(of(row))));
    // An arm may have gone to just one of several segments.
    const fewest = across.includes(segmentOf) && differ(parts, segmentOf) ? 1 : 2;
    const fixed = DIMENSIONS.filter((of) => !across.includes(of));
    // A total may be that of one campaign, or of one value of any other column.
    for (let other = -1; other < (rows[0]?.others.length ?? 0); other++) {
      const key = (row: Row) =>
        keyOf(...fixed.map((of) => of(row)), row.snapshot, row.others[other] ?? "");
      const families = new Map(
        [...groupBy(parts, key)].map(([name, family]) => [
          name,
          { ...sumOf(family), size: family.length },
        ]),
      );
      for (const row of sums) {
        const family = families.get(key(row));
        if (!family || family.size < fewest) continue;
        if (isEqual(row, family) || (row.arm === "" && row.sends === family.sends))
          row.leftOut = "total";
      }
    }
  }
}

const MOST_WORDS_ADDED = 4;

/** The longest of `names` that a name extends, as "Launch | Combo 1" and "CFO_small" do. */
function stemAmong(names: Set<string>, name: string): string {
  let stem = name;
  for (let words = 0; words < MOST_WORDS_ADDED; words++) {
    let end = Math.max(stem.lastIndexOf(" "), stem.lastIndexOf("_"));
    while (end > 0 && " |/>:–—-".includes(stem.charAt(end - 1))) end--;
    if (end <= 0) break;
    stem = stem.slice(0, end);
    if (names.has(stem)) return stem;
  }
  return "";
}

const TEST_ROW = /^(.+) \| (?:combo \d+|winner)$/i;

/** Leaves out a row whose name the names of other rows extend, and whose counts they add up to. */
export function skipParents(all: Row[], choice: ReadSettings["subtotals"]): void {
  for (const nameOf of namesIn(all)) {
    const rows = kept(all);
    const scope = (row: Row, name: string) =>
      nameOf === segmentOf ? name : keyOf(row.segment, name);
    const names = new Set(rows.map(nameOf));
    const stems = new Map([...names].map((name) => [name, stemAmong(names, name)]));
    const stemOf = (row: Row) => stems.get(nameOf(row)) ?? "";
    const families = groupBy(rows.filter(stemOf), (row) => scope(row, stemOf(row)));
    if (families.size === 0) continue;
    for (const [key, parents] of groupBy(rows, (row) => scope(row, nameOf(row)))) {
      const children = families.get(key) ?? [];
      const [parent] = parents;
      if (!parent || !differ(children, nameOf)) continue;
      const [whole, parts] = [sumOf(parents), sumOf(children)];
      const isTest = children.every((row) => TEST_ROW.test(nameOf(row)));
      if (isEqual(whole, parts) || (whole.sends === parts.sends && (isTest || parent.arm === "")))
        skipIfConfirmed(parents, nameOf(parent), choice ?? "skip");
      else if (isTest)
        skipIfConfirmed(
          parents,
          nameOf(parent),
          choice ?? (parent.arm === "" ? "skip" : undefined),
        );
    }
  }
}

const namesIn = (rows: Row[]): Dimension[] => [
  armOf,
  segmentOf,
  ...(rows[0]?.others ?? []).map((_, other) => (row: Row) => row.others[other] ?? ""),
];

/** Makes a segment of each A/B test among other campaigns, as each is a comparison of its own. */
export function separateTests(all: Row[]): boolean {
  const rows = kept(all);
  const nameOf = namesIn(rows).find(
    (of) => of !== segmentOf && rows.some((row) => TEST_ROW.test(of(row))),
  );
  const testOf = (row: Row) => (nameOf && TEST_ROW.exec(nameOf(row))?.[1]) ?? "";
  if (!differ(rows, testOf)) return false;
  for (const row of rows) row.segment = joinLabels([row.segment, testOf(row)]);
  return true;
}

/** In a larger table, some row would equal its neighbours' sum by chance. */
const MOST_ROWS_BY_HAND = 1000;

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

/** Looks for an arm or a segment that is, wherever it appears, the sum of the others or of its neighbours. */
export function skipUnnamedSums(all: Row[], choice: ReadSettings["subtotals"]): void {
  for (const [nameOf, besideOf] of [
    [armOf, segmentOf],
    [segmentOf, armOf],
  ] as const) {
    const rows = kept(all);
    const sums = new Set<Row>();
    for (const group of groupsBy(rows, (row) =>
      keyOf(besideOf(row), timeOf(row), row.step, row.snapshot),
    )) {
      const sent = group.filter((row) => row.sends > 0);
      if (sent.length < 3) continue;
      const { sends, meetings } = sumOf(sent);
      const half = { sends: sends / 2, meetings: meetings / 2 };
      for (const [at, row] of sent.entries()) {
        const mayBeBeside = rows.length <= MOST_ROWS_BY_HAND && nameOf === armOf;
        if (isEqual(row, half) || (mayBeBeside && [1, -1].some((step) => sumsRun(sent, at, step))))
          sums.add(row);
      }
    }
    if (sums.size === 0) continue;
    for (const [name, named] of groupBy(rows, nameOf)) {
      // Rows that share their name are repeats, and an even split with no outcomes proves nothing.
      const isAlways = named.every((row) => sums.has(row));
      if (isAlways && name !== "" && sumOf(named).meetings > 1)
        skipIfConfirmed(named, name, choice);
    }
  }
}
