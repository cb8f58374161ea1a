import { rollups } from "d3-array";
import type { Planner, SkipReason, Split } from "../../bindings/types/plan.ts";
import { findColumn, normalizeAddress, type Table } from "../results/index.ts";
import { counted } from "../text/format.ts";

/** How to read a list. Columns are given by position, as headers may repeat. */
export interface ListChoices {
  person: number;
  /** A column, or the one segment that everybody is in. */
  segment: number | { all: string };
  seed: number;
}

export interface AssignedList {
  /** Header first: everyone who was given an arm, once, in the list's order. */
  assigned: string[][];
  /** Header first: every other row, with the reason. */
  leftOut: string[][];
  tally: { segment: string; arm: string; people: number }[];
  /** What was left out and why, in sentences. */
  notes: string[];
}

const skipReasons: Record<SkipReason, string> = {
  repeat: "the person is listed earlier",
  "no-id": "there is no address",
  "unknown-segment": "the segment is not in the plan",
  blocked: "the segment has no arm that can be sent",
};

/** The choices that the list's header settles. What is left out has to be asked. */
export function guessChoices(header: string[], { segments }: Split): Partial<ListChoices> {
  const people = header.length === 1 ? [0] : findColumn(header, "person");
  const columns = findColumn(header, "segment");
  const [sole] = segments.length === 1 ? segments : [];
  // Results without segments are one segment, "All", which no list will name.
  const everybody = sole && (sole.id === "All" || columns.length === 0);
  return {
    person: people.length === 1 ? people[0] : undefined,
    segment: everybody ? { all: sole.id } : columns.length === 1 ? columns[0] : undefined,
  };
}

const loosely = (name: string) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** Finds the plan's segment whatever its case or spacing, unless only those tell two apart. */
function segmentFinder({ segments }: Split): (cell: string) => string {
  const ids = segments.map(({ id }) => id);
  const exact = new Set(ids);
  const alike = new Map(rollups(ids, (same) => (same.length > 1 ? undefined : same[0]), loosely));
  return (cell) => (exact.has(cell) ? cell : (alike.get(loosely(cell)) ?? cell));
}

/** The header with one more column, under a name that it does not have yet. */
function withColumn(header: string[], name: string): string[] {
  const taken = new Set(header.map(loosely));
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
  return [...header, free];
}

const namedLines = 5;

export function assignList(
  engine: Pick<Planner, "assign">,
  split: Split,
  { header, rows, lines }: Table,
  { person, segment, seed }: ListChoices,
): AssignedList {
  const findSegment = segmentFinder(split);
  const prospects = rows.map((cells) => ({
    id: normalizeAddress(cells[person] ?? ""),
    segment: typeof segment === "number" ? findSegment(cells[segment] ?? "") : segment.all,
  }));
  const { arms, skipped } = engine.assign(split, prospects, { seed });

  const assigned = [withColumn(header, "arm")];
  const leftOut = [withColumn(header, "left out because")];
  const given: { segment: string; arm: string }[] = [];
  const passed: { reason: string; line?: number }[] = [];
  rows.forEach((cells, at) => {
    const arm = arms[at];
    if (typeof arm === "string") {
      assigned.push([...cells, arm]);
      given.push({ segment: prospects[at]?.segment ?? "", arm });
    } else {
      const reason = skipReasons[skipped[at] ?? "no-id"];
      leftOut.push([...cells, reason]);
      passed.push({ reason, line: lines[at] });
    }
  });

  const tally = rollups(
    given,
    ({ length }) => length,
    (it) => it.segment,
    (it) => it.arm,
  ).flatMap(([segment, its]) => its.map(([arm, people]) => ({ segment, arm, people })));
  const notes = rollups(
    passed,
    (its) => its.map(({ line }) => line),
    ({ reason }) => reason,
  ).map(([reason, at]) => {
    const where = at.slice(0, namedLines).join(", ") + (at.length > namedLines ? ", …" : "");
    return `Left out ${counted(at.length, "row")} because ${reason} (${at.length > 1 ? "lines" : "line"} ${where}).`;
  });
  return { assigned, leftOut, tally, notes };
}
