import { greatest, groups, rollup } from "d3-array";
import { format } from "d3-format";
import type { Goal, Plan, PlannedArm, PlannedSegment, Verdict } from "../../bindings/types/plan.ts";
import type { Reward } from "../results/types.ts";
import { counted, isolate, list, percent, probability } from "../text/format.ts";
import { listed, named, phrase, type Phrase } from "./phrase.ts";

/** The engine calls a lone active arm the winner, but it has beaten nothing. */
export type Standing = Verdict | "unopposed";

export const standingOf = ({ verdict, runnerUp }: PlannedSegment): Standing =>
  verdict === "winner" && runnerUp === null ? "unopposed" : verdict;

export const verdictLabels: Record<Standing, string> = {
  winner: "Winner",
  tied: "Practically tied",
  "keep-testing": "Keep testing",
  "too-early": "Too early",
  unopposed: "One arm only",
  blocked: "Blocked",
};

export const goalLabel = (goal: Goal, reward: Reward): string =>
  goal === "meetings" ? `Most ${reward.many}` : "Soonest clear answer";

/** A share or a limit as the user gave it: 1%, 0.5%, 12.5%. */
const exactPercent = format(".4~%");

/** 30 November 2026, from 2026-11-30. */
export const longDate = (date: string): string =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

const wholePercent = format(".0%");
const roughly = format(",.2~r");

/** An expected number of rewards: "about 52 meetings", "about 0.4 meetings". */
export function about(amount: number, reward: Reward): string {
  if (amount < 0.01) return `under 0.01 ${reward.many}`;
  const figure = amount >= 100 ? format(",.3r")(amount) : roughly(amount);
  return `about ${figure} ${figure === "1" ? reward.one : reward.many}`;
}

export const leaderOf = ({ arms, leader }: PlannedSegment): PlannedArm | undefined =>
  arms.find(({ id }) => id === leader);

/** More segments than this are counted in a sentence, not named. */
const namedSegments = 4;

/** The arm with more than half of the segment's sends. */
function mainArm({ arms, sends }: PlannedSegment): string | undefined {
  return arms.find((arm) => arm.sends * 2 > sends)?.id;
}

/** What to send, in one sentence. */
export function headline({ segments, sends }: Plan): Phrase {
  if (segments.every(({ verdict }) => verdict === "blocked")) {
    return phrase`Send nothing next week: ${whyBlocked(segments.flatMap(({ arms }) => arms))}.`;
  }
  if (sends === 0) return phrase`Nothing is planned yet, as no segment has sends to split.`;

  const sending = segments.filter((segment) => segment.sends > 0);
  const byArm = groups(sending, mainArm).sort(([a], [b]) => Number(!a) - Number(!b));
  const what = (arm: string | undefined, where: PlannedSegment[]) => {
    if (arm === undefined) return phrase`a mix of arms`;
    const alone = where.every((one) => one.arms.some((it) => it.sends === one.sends));
    return phrase`${alone ? "only" : "mostly"} ${named(arm)}`;
  };
  const whom = (where: PlannedSegment[]) => {
    if (segments.length === 1) return "";
    if (where.length === segments.length) return " to every segment";
    const names = where.map(({ id }) => isolate(id));
    return ` to ${sending.length > namedSegments ? counted(where.length, "segment") : list(names)}`;
  };
  if (byArm.length > namedSegments) {
    const [arm, where = []] = greatest(byArm, ([id, its]) => (id ? its.length : 0)) ?? [];
    return where.length * 2 > sending.length
      ? phrase`Next week, send ${what(arm, where)}${whom(where)}, and other arms to the rest.`
      : phrase`Next week, each of ${counted(sending.length, "segment")} gets a split of its own.`;
  }
  const parts = byArm.map(([arm, where]) => phrase`${what(arm, where)}${whom(where)}`);
  return phrase`Next week, send ${listed(parts, ", and ")}.`;
}

const hasResults = ({ arms }: PlannedSegment): boolean =>
  arms.some(({ rawRate }) => rawRate !== null);

/** What the batch is expected to bring. Empty when nothing is sent. */
export function outlook(plan: Plan, reward: Reward): string {
  if (plan.sends === 0) return "";
  if (!plan.segments.some(hasResults)) return "There are no settled results to forecast from yet.";
  const expected = about(plan.expectedMeetings, reward);
  const even = about(plan.evenSplitMeetings, reward);
  const comparison =
    expected === even ? "as an even split would" : `against ${even} from an even split`;
  const forecast = `${counted(plan.sends, "send")} can be expected to bring ${expected}, ${comparison}.`;
  const won = plan.segments.some((it) => it.sends > 0 && standingOf(it) === "winner");
  return plan.goal === "answer" && won
    ? `${forecast} This goal goes on testing arms that have lost: to favour a winner, choose "${goalLabel("meetings", reward)}".`
    : forecast;
}

export function floorCost(plan: Plan, reward: Reward): string {
  if (plan.floor === 0) return "With no floor, an arm that trails may get no sends at all.";
  const cost = plan.floorCost > 0 ? about(plan.floorCost, reward) : "nothing";
  return `The floor of ${exactPercent(plan.floor)} costs ${cost} in this batch.`;
}

const exclusions = {
  held: "held for burning the list",
  vetoed: "vetoed by the Gate",
  archived: "archived",
} as const;

function whyBlocked(arms: readonly PlannedArm[]): string {
  const causes = Object.entries(exclusions).flatMap(([status, cause]) =>
    arms.some((arm) => arm.status === status) ? cause : [],
  );
  return `every arm is ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(causes)}`;
}

/** From here up, a reader will wonder why the leader is not called the winner. */
const looksCertain = 0.95;

/** P(best), where there is a contest. */
export const chanceOf = (arm: PlannedArm | undefined, segment: PlannedSegment): string =>
  probability(arm?.status === "active" && standingOf(segment) !== "unopposed" ? arm.pBest : null);

/** The verdict, in one sentence. */
export function verdictSentence(segment: PlannedSegment): Phrase {
  const { verdict, runnerUp, arms } = segment;
  if (verdict === "blocked") return phrase`Nothing can be sent: ${whyBlocked(arms)}.`;
  const leading = leaderOf(segment);
  if (!leading) {
    if (verdict === "tied") return phrase`The best arms are practically tied, so any will do.`;
    const advice = verdict === "too-early" ? "It is too early to tell" : "Keep testing";
    return phrase`${advice}: no arm stands above the rest.`;
  }
  const leader = named(leading.id);
  const chance = `its chance of being best is ${probability(leading.pBest)}`;
  const caveat =
    leading.pBest >= looksCertain ? ", but luck can do that if you check every week" : "";
  if (runnerUp === null) {
    return phrase`${leader} is the only arm that can be sent, so there is nothing to test.`;
  }
  if (verdict === "too-early" && !hasResults(segment)) {
    return phrase`It is too early to tell: there are no results here yet, and other segments favour ${leader}.`;
  }
  return {
    winner: phrase`${leader} is the winner, so you can stop testing: ${chance}.`,
    tied: phrase`${leader} and ${named(runnerUp)} are practically tied, so either will do.`,
    "keep-testing": phrase`Keep testing: ${leader} leads, and ${chance}${caveat}.`,
    "too-early": phrase`It is too early to tell: ${leader} leads so far, and ${chance}${caveat}.`,
  }[verdict];
}

/** The price of stopping, and of going on. Empty with no choice to make, or no results to price it by. */
export function stakes(segment: PlannedSegment, reward: Reward): string {
  const active = segment.arms.filter(({ status }) => status === "active");
  if (segment.stoppingCost === null || active.length < 2 || !hasResults(segment)) return "";
  const cost = `Stopping now would cost ${about(segment.stoppingCost, reward)} per 1,000 sends.`;
  if (!segment.sendsNeeded) return cost;
  return `${cost} The soonest clear answer needs roughly ${roughly(segment.sendsNeeded)} more sends.`;
}

/** Of the whole sends where there are any, so that the share agrees with the number beside it. */
export const shareOf = (arm: PlannedArm, { sends }: PlannedSegment): number =>
  sends > 0 ? arm.sends / sends : arm.share;

/** Only none and all show as 0% and 100%. */
export function sharePercent(arm: PlannedArm, segment: PlannedSegment): string {
  const share = shareOf(arm, segment);
  if (share > 0 && share < 0.005) return "<1%";
  return share >= 0.995 && share < 1 ? ">99%" : wholePercent(share);
}

/** Why an arm's sends are not what the evidence alone would give. Empty where they are. */
export function shareNote({ status, basis, overLimit }: PlannedArm): string {
  if (status !== "active") return status;
  const notes = [basis === "evidence" ? [] : basis, overLimit ? "released" : []];
  return notes.flat().join(", ");
}

/** Says why pinned arms may get more than their pins. Empty unless every active arm is pinned. */
export function pinsNote({ arms, verdict }: PlannedSegment): string {
  const allPinned =
    verdict !== "blocked" && !arms.some(({ basis }) => basis !== "pinned" && basis !== "excluded");
  return allPinned ? "Every active arm is pinned, so the pins are scaled to fill the batch." : "";
}

/** Why the pooled estimate differs from the raw rate. Empty where they are close. */
export function poolingReason({ reason, mean, rawRate }: PlannedArm): string {
  if (reason === null) return "";
  const raised = mean > (rawRate ?? 0);
  const moved = raised ? "Raised" : "Lowered";
  return {
    "no-sends": "No results here yet, so it starts from the campaign's own rates.",
    "few-sends": `${moved}: with so few results, it leans on the segment's other arms.`,
    "other-segments": `${moved}: against its rivals, it did ${raised ? "better" : "worse"} in other segments.`,
    weeks: `${moved}: its sends fell in weeks that were ${raised ? "bad" : "good"} for every arm.`,
  }[reason];
}

/** Likeness starts near 0.7 before any results, so only a figure well above that is a finding. */
const provedAlike = 0.85;

/** How far the segments learn from each other. Empty with one segment. */
export function likenessSentence({ pooling, segments }: Plan): string {
  if (segments.length < 2) return "";
  if (!pooling.shared) return "No arm has results in two segments, so none can vouch for another.";
  const finding =
    pooling.likeness > provedAlike
      ? "The arms rank much alike in every segment, so the segments learn a lot from each other"
      : pooling.likeness > 1 / 3
        ? "It is not yet clear whether the arms rank alike in every segment, so the segments learn from each other in part"
        : "The arms rank differently by segment, so each segment stands mostly on its own results";
  return `${finding} (likeness ${format(".2f")(pooling.likeness)}, from 0 to 1).`;
}

/** How many segments have each verdict, the most settled first. */
export function tallyVerdicts({ segments }: Plan): [Standing, number][] {
  const amounts = rollup(segments, ({ length }) => length, standingOf);
  return (Object.keys(verdictLabels) as Standing[])
    .filter((standing) => amounts.has(standing))
    .map((standing) => [standing, amounts.get(standing) ?? 0]);
}

/** How the plan was made, for a reader who has only the memo. */
export function methodSentences(plan: Plan, reward: Reward): string[] {
  const split =
    plan.goal === "meetings"
      ? `The split aims at the most ${reward.many}, so it favours the arms likeliest to be best.`
      : "The split aims at the soonest clear answer, so it keeps the leader's rivals well supplied.";
  return [
    `Each ${reward.one} rate is a Bayesian estimate that borrows from other segments as far as ` +
      "the results show them to be alike, with a 95% credible interval.",
    ...(plan.pooling.weeks.length > 1
      ? ["Weeks that were good or bad for every arm are allowed for."]
      : []),
    split,
    floorCost(plan, reward),
    "The bar for a winner is far above 95%, so that looking every week seldom crowns a false one. " +
      "Practically tied means that the top two are within a tenth of each other, with 95% probability.",
    `An arm is held when its unsubscribes are too many to be chance at the limit of ${percent(plan.burnLimit)}.`,
  ];
}
