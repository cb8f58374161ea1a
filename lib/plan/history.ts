import { least, max, sum } from "d3-array";
import { utcDay, utcMonday } from "d3-time";
import type { Engine } from "../../bindings/engine.ts";
import type { Review } from "../../bindings/types/forecast.ts";
import type { Plan, ResultRow } from "../../bindings/types/plan.ts";
import { count } from "../text/format.ts";
import type { RowIndex } from "./request.ts";
import type { KeptPlan } from "./settings.ts";

/** Arms times segments, over all kept plans: two years of 100 segments with 20 arms. */
export const keptLinesLimit = 250_000;

/** Dates are YYYY-MM-DD. */
const moving = (move: (date: Date) => Date) => (date: string) =>
  move(new Date(date)).toISOString().slice(0, 10);

export const mondayOf = moving((date) => utcMonday.floor(date));
const mondayFrom = moving((date) => utcMonday.ceil(date));
const mondayAfter = moving((date) => utcMonday.offset(utcMonday.floor(date)));

/** The Mondays of the weeks in which anyone was first reached, in order. Empty without dates. */
export function weeksSent(rows: readonly ResultRow[]): string[] {
  const weeks = new Set<string>();
  const days = new Set<number>();
  for (const { weeks: settled = [], cohorts } of rows) {
    for (const { start, sends } of settled) if (sends > 0) weeks.add(start);
    const end = new Date(cohorts?.asOf ?? 0);
    for (const age of cohorts?.age ?? []) days.add(+utcDay.offset(end, -age));
  }
  for (const day of days) weeks.add(mondayOf(new Date(day).toISOString()));
  return [...weeks].sort();
}

/** The Monday of the week to plan: the one after the last send or, without dates, the coming one. */
export function weekToPlan(rows: readonly ResultRow[], asOf: string | null, today: string): string {
  if (asOf === null) return mondayFrom(today);
  // Results that know only their settled weeks may have pending people up to their last day.
  const dated = rows.every(({ cohorts, pending }) => cohorts !== undefined || !pending);
  const lastSend = dated ? (weeksSent(rows).at(-1) ?? asOf) : asOf;
  return max([mondayAfter(lastSend), mondayOf(asOf)]) ?? asOf;
}

export function toKeep(plan: Plan, rows: RowIndex, week: string): KeptPlan {
  const lines = plan.segments.flatMap(({ id: segment, arms }) =>
    arms.map(({ id: arm, sends: planned, mean: estimate }) => {
      const { sends = 0, meetings = 0, pending = 0 } = rows.get(segment)?.get(arm) ?? {};
      return { segment, arm, planned, estimate, sends, meetings, pending };
    }),
  );
  return { week, goal: plan.goal, lines };
}

const summary = ({ lines }: KeptPlan, field: "sends" | "planned") =>
  JSON.stringify(lines.flatMap((it) => (it[field] ? [it.segment, it.arm, it[field]] : [])));

/** Whether two plans are for one week and were made from the same results. */
const areVersions = (a: KeptPlan, b: KeptPlan) =>
  a.week === b.week && summary(a, "sends") === summary(b, "sends");

/** Adds a plan, unless it is the latest again. None is ever replaced: any may be the one that was sent. */
export function withKept(kept: KeptPlan[], plan: KeptPlan): KeptPlan[] {
  const latest = kept.at(-1);
  if (
    latest &&
    areVersions(latest, plan) &&
    summary(latest, "planned") === summary(plan, "planned")
  )
    return kept;
  if (sum([...kept, plan], ({ lines }) => lines.length) > keptLinesLimit) {
    throw new RangeError(
      `This plan was not kept, as kept plans may hold ${count(keptLinesLimit)} lines in all. ` +
        "Remove an old one to make room.",
    );
  }
  return [...kept, plan];
}

/** A week's plan beside what was then sent. */
export interface ReviewedWeek {
  /** The plan's place among the kept ones. */
  at: number;
  week: string;
  /** How many plans were handed off for the week. This is the one nearest to what was sent. */
  versions: number;
  review: Review;
}

/** Each week that has a plan, oldest first. */
export function reviewWeeks(
  engine: Pick<Engine, "review">,
  kept: readonly KeptPlan[],
  rows: ResultRow[],
): ReviewedWeek[] {
  const groups: { at: number; plan: KeptPlan }[][] = [];
  kept.forEach((plan, at) => {
    const last = groups.at(-1);
    if (last?.[0] && areVersions(last[0].plan, plan)) last.push({ at, plan });
    else groups.push([{ at, plan }]);
  });

  const sent = weeksSent(rows);
  const planned = new Set(kept.map(({ week }) => week));
  /** A plan that was not sent in its own week went out with the next sends that had no plan. */
  function weekOf({ week, lines }: KeptPlan): string {
    const isFirst = lines.every(({ sends, pending }) => sends === 0 && !pending);
    const next = isFirst ? sent[0] : sent.find((other) => other >= week);
    return next === undefined || sent.includes(week) || planned.has(next) ? week : next;
  }

  return groups.flatMap((versions, number) => {
    const next = groups[number + 1]?.[0]?.plan;
    const reviewed = versions.toReversed().map(({ at, plan }) => {
      const week = weekOf(plan);
      const review = engine.review({ week, lines: plan.lines }, rows, {
        next: next && { week: next.week, lines: next.lines },
      });
      return { at, week, versions: versions.length, review };
    });
    return least(reviewed, ({ review }) => review.offPlan ?? Infinity) ?? [];
  });
}

/** The latest week that has been sent, or else the latest that was planned. */
export const lastWeekOf = (weeks: readonly ReviewedWeek[]): ReviewedWeek | undefined =>
  weeks.findLast(({ review }) => review.status !== "waiting") ?? weeks.at(-1);
