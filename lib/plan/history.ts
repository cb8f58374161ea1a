import { sum } from "d3-array";
import { utcMonday } from "d3-time";
import type { Plan } from "../../bindings/types/plan.ts";
import { count } from "../text/format.ts";
import type { RowIndex } from "./request.ts";
import type { KeptPlan } from "./settings.ts";

/** Arms times segments, over all kept plans: two years of 100 segments with 20 arms. */
export const keptLinesLimit = 250_000;

/** Dates are YYYY-MM-DD. */
const monday = (round: (date: Date) => Date) => (date: string) =>
  round(new Date(date)).toISOString().slice(0, 10);

export const mondayOf = monday((date) => utcMonday.floor(date));
/** The Monday on or after a date. */
export const mondayFrom = monday((date) => utcMonday.ceil(date));

/** Results that reach into a week, if only its Monday, mean that the plan is for the one after. */
export const mondayAfter = monday((date) => utcMonday.offset(utcMonday.floor(date)));

export function toKeep(plan: Plan, rows: RowIndex, week: string): KeptPlan {
  const lines = plan.segments.flatMap(({ id: segment, arms }) =>
    arms.map(({ id: arm, sends: planned, mean: estimate }) => {
      const { sends = 0, meetings = 0 } = rows.get(segment)?.get(arm) ?? {};
      return { segment, arm, planned, estimate, sends, meetings };
    }),
  );
  return { week, goal: plan.goal, lines };
}

/** Tells whether two plans were made from the same results, whatever was added by hand. */
const groundsOf = ({ lines }: KeptPlan) =>
  JSON.stringify(
    lines.flatMap((it) => (it.sends ? [it.segment, it.arm, it.sends, it.meetings] : [])),
  );

/** Adds a plan. It replaces the latest one if that was for the same week, on the same results. */
export function withKept(kept: readonly KeptPlan[], plan: KeptPlan): KeptPlan[] {
  const latest = kept.at(-1);
  const redone = latest?.week === plan.week && groundsOf(latest) === groundsOf(plan);
  const all = [...(redone ? kept.slice(0, -1) : kept), plan];
  if (sum(all, ({ lines }) => lines.length) > keptLinesLimit) {
    throw new RangeError(
      `This plan was not kept, as kept plans may hold ${count(keptLinesLimit)} lines in all. ` +
        "Remove an old one to make room.",
    );
  }
  return all;
}

interface Counts {
  sends: number;
  meetings: number;
}

export type ComparedLine = KeptPlan["lines"][number] & {
  /** Null where the results no longer hold this arm, or hold less of it than they did. */
  actual: Counts | null;
};

/**
 * A kept plan beside what then happened. With dates, that is the people first reached in its week.
 * Without, it is the growth of the totals up to the next plan for that arm, or else up to now.
 */
export function compareKept(kept: readonly KeptPlan[], at: number, rows: RowIndex, dated: boolean) {
  const plan = kept[at];
  if (!plan) return [];
  const key = (line: { segment: string; arm: string }) => JSON.stringify([line.segment, line.arm]);
  const later = dated ? [] : (kept[at + 1]?.lines ?? []);
  const next = new Map(later.map((line) => [key(line), line]));

  return plan.lines.map((line): ComparedLine => {
    const row = rows.get(line.segment)?.get(line.arm);
    if (dated) {
      const { sends = 0, meetings = 0 } =
        row?.weeks?.find(({ start }) => start === plan.week) ?? {};
      return { ...line, actual: row ? { sends, meetings } : null };
    }
    const end = next.get(key(line)) ?? row;
    const grown = end && { sends: end.sends - line.sends, meetings: end.meetings - line.meetings };
    return { ...line, actual: grown && grown.sends >= 0 && grown.meetings >= 0 ? grown : null };
  });
}

/** `expected` is for the sends that were really made, so that it can be set against `meetings`. */
export function totalsOf(lines: readonly ComparedLine[]) {
  return {
    planned: sum(lines, ({ planned }) => planned),
    sends: sum(lines, ({ actual }) => actual?.sends),
    meetings: sum(lines, ({ actual }) => actual?.meetings),
    expected: sum(lines, ({ actual, estimate }) => (actual?.sends ?? 0) * estimate),
    comparable: lines.some(
      ({ actual, sends }) => actual !== null && (sends > 0 || actual.sends > 0),
    ),
  };
}
