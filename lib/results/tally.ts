import type { ResultWeek } from "../../bindings/types/plan.ts";
import { formatDay, mondayOf, UNDATED } from "./dates.ts";
import { tooManyGroups } from "./labels.ts";
import { limits } from "./limits.ts";
import type { ResultRow } from "./types.ts";

/** One arm in one segment, by the ids of their labels. */
export interface Group {
  id: number;
  segment: number;
  arm: number;
  unsubscribes: number;
  days: Map<number, { sends: number; meetings: number }>;
}

/** The one grouping: a row of totals, a recipient and a person's many messages all end here. */
export class Tally {
  readonly groups: Group[] = [];
  private readonly bySegment: Map<number, Group>[] = [];

  group(segment: number, arm: number): Group {
    const arms = (this.bySegment[segment] ??= new Map());
    let group = arms.get(arm);
    if (!group) {
      if (this.groups.length === limits.groups) throw tooManyGroups();
      group = { id: this.groups.length, segment, arm, unsubscribes: 0, days: new Map() };
      arms.set(arm, group);
      this.groups.push(group);
    }
    return group;
  }

  /** Unknown unsubscribes are NaN, which leaves their sum unknown too. */
  add(group: Group, day: number, sends: number, meetings: number, unsubscribes: number): void {
    group.unsubscribes += unsubscribes;
    const counts = group.days.get(day);
    if (counts) {
      counts.sends += sends;
      counts.meetings += meetings;
    } else group.days.set(day, { sends, meetings });
  }
}

/** A group's counts, with those first reached after `lastSettledDay` pending. */
export function settle(group: Group, lastSettledDay: number): Omit<ResultRow, "segment" | "arm"> {
  const unsubscribes = Number.isNaN(group.unsubscribes) ? null : group.unsubscribes;
  const total = { sends: 0, meetings: 0, unsubscribes, pending: 0, weeks: [] as ResultWeek[] };
  let monday = NaN;
  for (const [day, { sends, meetings }] of [...group.days].sort(([a], [b]) => a - b)) {
    if (day !== UNDATED && day > lastSettledDay) {
      total.pending += sends;
      continue;
    }
    total.sends += sends;
    total.meetings += meetings;
    if (day === UNDATED) continue;
    const week = mondayOf(day) === monday ? total.weeks.at(-1) : undefined;
    monday = mondayOf(day);
    if (week) {
      week.sends += sends;
      week.meetings += meetings;
    } else total.weeks.push({ start: formatDay(monday), sends, meetings });
  }
  return total;
}
