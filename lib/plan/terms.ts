// The words and figures that the planner's sentences share.
import { format } from "d3-format";
import type { Goal } from "../../bindings/types/plan.ts";
import type { Reward } from "../results/types.ts";
import { count, counted, isolate, list } from "../text/format.ts";

export const goalLabel = (goal: Goal, reward: Reward): string =>
  goal === "meetings" ? `Most ${reward.many}` : "Soonest clear answer";

/** A share or a limit as the user gave it: 1%, 0.5%, 12.5%. */
export const exactPercent = format(".4~%");

/** 30 November 2026, from 2026-11-30. */
export const longDate = (date: string): string =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const wholePercent = format(".0%");
export const roughly = format(",.2~r");

/** An expected number of rewards: "about 52 meetings", "about 0.4 meetings". */
export function about(amount: number, reward: Reward): string {
  if (amount < 0.01) return `under 0.01 ${reward.many}`;
  const figure = amount >= 100 ? format(",.3r")(amount) : roughly(amount);
  return `about ${figure} ${figure === "1" ? reward.one : reward.many}`;
}

/** A week's date in full, or its name where it has no date. */
export const weekName = (start: string): string =>
  /^\d{4}-\d\d-\d\d$/.test(start) && !Number.isNaN(Date.parse(start))
    ? longDate(start)
    : isolate(start);

/** The size of a lift, up or down: 0.8 and 1.2 are both 20%. */
export const liftPercent = (lift: number): string => format(",.2~p")(Math.abs(lift - 1));

/** The ends of a lift's interval: "−4% to +31%". */
export const liftRange = (ends: readonly number[]): string =>
  ends.map((lift) => format("+,.2~p")(lift - 1)).join(" to ");

/** "about 6 weeks", or "over two years" for a wait that is too long to count. */
export const weeksText = (weeks: number | null): string =>
  weeks === null || weeks > 104 ? "over two years" : `about ${counted(weeks, "week")}`;

const namedAtMost = 4;

/** A few segments by name, and more by their number. */
export const segmentsText = (ids: readonly string[]): string =>
  ids.length > namedAtMost ? `${count(ids.length)} segments` : list(ids.map(isolate));
