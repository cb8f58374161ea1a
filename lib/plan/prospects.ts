import { group, rollups } from "d3-array";
import type { Planner, ResultRow, SkipReason, Split } from "../../bindings/types/plan.ts";
import { findColumn, type Results, type Table } from "../results/index.ts";
import { counted } from "../text/format.ts";

/** How to read a list. Columns are given by position, as headers may repeat. */
export interface ListChoices {
  person: number;
  /** A column, or the one segment that everybody is in. */
  segment: number | { all: string };
  seed: number;
}

/** What is known of the campaign so far. */
export interface History {
  /** Read with `keepPeople`. Whoever was mailed in them, or has left, gets no arm. */
  imports?: readonly Pick<Results, "people">[];
  /** They give each arm's parts. */
  rows?: readonly Pick<ResultRow, "segment" | "arm" | "parts">[];
}

export interface AssignedList {
  /** Header first: everyone who was given an arm, once, in the list's order. */
  assigned: string[][];
  /** Where the arm stands in `assigned`. Its parts follow it. */
  armColumn: number;
  /** Header first: every other row, with the reason. */
  leftOut: string[][];
  tally: { segment: string; arm: string; people: number }[];
  /** What was left out and why, in sentences. */
  notes: string[];
}

const skipReasons: Record<SkipReason, string> = {
  repeat: "the person is listed earlier",
  "no-id": "there is no address",
  "no-address": "the address is not a real one",
  unsubscribed: "the person has unsubscribed",
  reached: "the person has been reached already",
  bounced: "earlier mail did not reach the person",
  "no-sends": "the segment has no sends in this plan",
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
  for (let number = 2; taken.has(loosely(free)); number++) free = `${name} ${number}`;
  return [...header, free];
}

/** A list is one of addresses if most of its ids are meant to be. Otherwise any id will do. */
function holdsAddresses(ids: string[]): boolean {
  const filled = ids.filter((id) => id.trim() !== "");
  return filled.filter((id) => /\S@/.test(id)).length * 2 >= filled.length;
}

/** The names of the parts, and each arm's levels: its own in a segment, or else any that it has. */
function partsIn(rows: NonNullable<History["rows"]>) {
  const names = [...new Set(rows.flatMap(({ parts }) => Object.keys(parts ?? {})))];
  const byArm = group(
    rows.filter(({ parts }) => parts),
    ({ arm }) => arm,
  );
  const levelsOf = (segment: string, arm: string) => {
    const own = byArm.get(arm) ?? [];
    const levels = new Map(
      Object.entries((own.find((row) => row.segment === segment) ?? own[0])?.parts ?? {}),
    );
    return names.map((name) => levels.get(name) ?? "");
  };
  return { names, levelsOf };
}

const namedLines = 5;

export function assignList(
  engine: Pick<Planner, "assign">,
  split: Split,
  { header, rows, lines }: Table,
  { person, segment, seed }: ListChoices,
  { imports = [], rows: results = [] }: History = {},
): AssignedList {
  const findSegment = segmentFinder(split);
  const prospects = rows.map((cells) => ({
    id: cells[person] ?? "",
    segment: typeof segment === "number" ? findSegment(cells[segment] ?? "") : segment.all,
  }));
  const people = imports.flatMap((entry) => entry.people ?? []);
  const addresses = holdsAddresses(prospects.map(({ id }) => id));
  const { arms, skipped } = engine.assign(split, prospects, {
    seed,
    people,
    addresses,
    byShares: false,
  });

  const parts = partsIn(results);
  const assigned = [["arm", ...parts.names].reduce(withColumn, header)];
  const leftOut = [withColumn(header, "left out because")];
  const given: { segment: string; arm: string }[] = [];
  const passed: { reason: string; line?: number }[] = [];
  rows.forEach((cells, at) => {
    const arm = arms[at];
    if (typeof arm === "string") {
      const its = prospects[at]?.segment ?? "";
      assigned.push(
        parts.names.length > 0 ? [...cells, arm, ...parts.levelsOf(its, arm)] : [...cells, arm],
      );
      given.push({ segment: its, arm });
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
  if (people.length < imports.length)
    notes.push(
      `${people.length > 0 ? "Some of the" : "The"} results do not say who was reached, so check that the list holds nobody who was, or who has unsubscribed.`,
    );
  return { assigned, armColumn: header.length, leftOut, tally, notes };
}

/** A list for each arm, header first, under a name that any file system takes and no other has. */
export function filesByArm({
  assigned: [header = [], ...rows],
  armColumn,
}: Pick<AssignedList, "assigned" | "armColumn">): {
  arm: string;
  fileName: string;
  rows: string[][];
}[] {
  const taken = new Set<string>();
  return [...group(rows, (cells) => cells[armColumn] ?? "")].map(([arm, its]) => {
    const words =
      arm
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const stem = ["arm", ...words].join("-").replace(/(?<=^.{50}).*/u, "");
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
    taken.add(name);
    return { arm, fileName: `${name}.csv`, rows: [header, ...its] };
  });
}
