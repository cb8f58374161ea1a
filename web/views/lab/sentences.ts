import { least } from "d3-array";
import { format } from "d3-format";
import type { Difference, StudyResult } from "../../../bindings/types/study.ts";
import { capitalise, counted, plural } from "../../../lib/text/format.ts";
import { amount, withError } from "./figures.ts";
import { subjectOf } from "./policies.ts";

/** Whether a bandit helps, and by how much. */
export function headline({ policies, sends, runs }: StudyResult, reward: string): string {
  const over = `Over ${counted(sends, "send")}`;
  const rivals = policies.filter(({ id }) => id !== "even");
  const best = least(rivals, ({ regret }) => regret.mean);
  if (!best) {
    return `${over}, an even split gives up ${amount(policies[0]?.regret.mean ?? 0)} ${plural(reward)} against the best arm.`;
  }
  const { id, gained, lift } = best;
  if (!gained.clear) {
    return `${over}, ${subjectOf(id)} cannot be told from an even split in ${counted(runs, "run")}.`;
  }
  const share = lift === null ? "" : ` (${format("+,.2~p")(lift)})`;
  const direction = gained.mean > 0 ? "more" : "fewer";
  return `${over}, ${subjectOf(id)} gets ${amount(Math.abs(gained.mean))} ${direction} ${plural(reward)} than an even split${share}.`;
}

function change(difference: Difference, things: string): string {
  if (!difference.clear) return `no clear change in ${things}`;
  const size = withError({ ...difference, mean: Math.abs(difference.mean) });
  return `${size} ${difference.mean > 0 ? "more" : "fewer"} ${things}`;
}

export function gateSentence({ gate }: StudyResult, reward: string): string {
  if (!gate) return "The Gate blocks no arm of this campaign, so it costs nothing.";
  return `With the Gate off, ${subjectOf(gate.policy)} would get ${change(gate.meetings, plural(reward))} and ${change(gate.unsubscribes, "unsubscribes")} a run, by sending claims that are not verified.`;
}

/** Empty unless a hidden population wants another arm. */
export function splitSentence({ splitGain }: StudyResult, reward: string): string {
  return splitGain < 0.005
    ? ""
    : `No policy can see the second population. Made a segment of its own, it would allow up to ${amount(splitGain)} more ${plural(reward)} a run, which regret does not count.`;
}

export function regretSummary({ policies, sends }: StudyResult): string {
  const each = policies.map(({ id, regret }) => `${subjectOf(id)} ${amount(regret.mean)}`);
  return `Mean regret after ${counted(sends, "send")}: ${each.join(", ")}.`;
}

export function spreadSummary({ policies }: StudyResult): string {
  const each = policies.map(
    ({ id, spread: { low, high } }) =>
      `${capitalise(subjectOf(id))}: ${amount(low.regret)} to ${amount(high.regret)}.`,
  );
  return `The regret of the middle 80% of runs. ${each.join(" ")}`;
}
