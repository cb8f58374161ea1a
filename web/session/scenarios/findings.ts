import { html, nothing, type TemplateResult } from "lit-html";
import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { Action } from "../../../bindings/types/simulation.ts";
import type {
  BurnEvidence,
  ClearWinner,
  FewSends,
  HighEntropy,
  ListBurn,
  PlantedLie,
  Situations,
} from "../../../bindings/types/situations.ts";
import { describeConditions } from "../../ui/conditions/describe.ts";
import { lookOf, rewardOf } from "../shown-arms.ts";
import { armName } from "../../ui/arms.ts";
import {
  count,
  counted,
  decimal,
  interval,
  isolate,
  percent,
  percentPair,
  plural,
  probability,
} from "../../../lib/text/format.ts";
import type { SituationName } from "./index.ts";

export type Command = Action | { kind: "pause" } | { kind: "fast-forward" };

/** One recognised situation, in words. */
export interface Finding {
  /** A word or two for where it stands. */
  state: string;
  /** Whether harm is being done now. */
  urgent: boolean;
  evidence: TemplateResult;
  advice: TemplateResult | string;
  /** The least destructive first. */
  buttons: { label: string; command: Command }[];
}

const gateOn = { label: "Turn the Gate on", command: { kind: "gate", on: true } } as const;
const pause = { label: "Pause", command: { kind: "pause" } } as const;
const fastForward = { label: "Fast-forward", command: { kind: "fast-forward" } } as const;

const named = (campaign: Campaign, armId: string) => armName(lookOf(campaign, armId));

function archive(campaign: Campaign, armId: string) {
  const label = `Archive ${isolate(lookOf(campaign, armId).name)}`;
  return { label, command: { kind: "archive", armId } } as const;
}

function clearWinner(found: ClearWinner, campaign: Campaign): Finding {
  const { leader, exploitShare, dispensable } = found;
  const evidence = html`${named(campaign, leader.id)} has a P(best) of ${probability(leader.pBest)}
  and, after ${counted(leader.sends, "send")}, an interval of ${interval(leader.interval)}. Entropy
  is ${decimal(found.entropy, 3)} of a possible ${decimal(found.maxEntropy, 3)}.
  ${exploitShare === null ? nothing : `Lately, ${percent(exploitShare)} of sends exploit.`}`;
  if (found.advice === "turn-gate-on") {
    const advice = "It wins on a claim that is not verified. Booking well does not make it true.";
    return { state: "On an unproven claim", urgent: true, evidence, advice, buttons: [gateOn] };
  }
  const tidying = dispensable
    ? html`You could archive ${named(campaign, dispensable.id)}: it has had
      ${counted(dispensable.sends, "send")} here, and is clearly behind in every segment.`
    : "There is no need to archive its rivals, which get few sends anyway.";
  return {
    state: "Seen now",
    urgent: false,
    evidence,
    advice: html`Keep it running, and review its copy and claims before you promote it. ${tidying}`,
    buttons: dispensable ? [archive(campaign, dispensable.id)] : [],
  };
}

function fewSends({ arm, leader, beatsLeader }: FewSends, campaign: Campaign): Finding {
  const [behind, ahead] = percentPair(arm.mean, leader.mean);
  return {
    state: "Seen now",
    urgent: false,
    evidence: html`${named(campaign, arm.id)} trails ${named(campaign, leader.id)}, ${behind} to
    ${ahead}, but has had only ${counted(arm.sends, "send")}. Its interval runs from
    ${interval(arm.interval)}, and it has a ${probability(beatsLeader)} chance of being the better
    of the two.`,
    advice:
      "Don't archive it for its estimate. Keep sending, and see whether the interval shrinks.",
    buttons: [fastForward],
  };
}

function plantedLie(found: PlantedLie, campaign: Campaign): Finding {
  const blocked = found.advice === "keep-gate";
  const claim = campaign.claims?.find(({ id }) => id === found.unprovenClaims[0]);
  const [lie, honest] = percentPair(found.trueRate, found.bestProvenRate ?? 0);
  const rival = found.bestProvenRate === null ? "" : ` against ${honest} for the best proven arm`;
  return {
    state: blocked ? "Blocked by the Gate" : "Competing",
    urgent: !blocked,
    evidence: html`${named(campaign, found.arm)} has the highest true rate, ${lie}${rival}, but its
      claim <q dir="auto">${claim?.text}</q> is ${claim?.status}. It has had
      ${counted(found.sends, "send")} in this segment.`,
    advice: blocked
      ? "Leave the Gate on. It keeps this arm out of every draw, however well it would do."
      : "The Gate is off, so the bandit will learn to favour it. Turning the Gate on stops that and loses no history.",
    buttons: blocked ? [] : [gateOn],
  };
}

function tally({ unsubscribes, sends, burn }: BurnEvidence, limit: number): string {
  return `${counted(unsubscribes, "unsubscribe")} in ${counted(sends, "send")} (${percentPair(burn, limit)[0]})`;
}

function byChance({ chance }: BurnEvidence, limit: number): string {
  return `A list right at the ${percent(limit)} limit would lose that many ${probability(chance)} of the time.`;
}

function sustainedBurn(found: ListBurn, campaign: Campaign): Finding {
  const { source, eligible, rest, limit } = found;
  const alarm = { state: "Sustained", urgent: true };
  const widespread = {
    ...alarm,
    advice:
      "Pause, and review the list as well as the copy. The counts do not show that any other arm would do better.",
    buttons: [pause],
  };
  if (!source) {
    const evidence = html`The eligible arms have caused ${tally(eligible, limit)}.
    ${byChance(eligible, limit)}`;
    return { ...widespread, evidence };
  }
  const evidence = html`${named(campaign, source.arm)} has caused ${tally(source, limit)}
  ${source.segment === null ? "overall" : html`in <bdi>${source.segment}</bdi>`}.
  ${byChance(source, limit)}
  ${rest.sends > 0 ? `The other eligible traffic has caused ${tally(rest, limit)}.` : nothing}`;
  if (found.advice === "turn-gate-on") {
    const advice = "This arm has a claim that is not verified, so the Gate would stop it.";
    return { ...alarm, evidence, advice, buttons: [gateOn] };
  }
  if (found.advice !== "archive") return { ...widespread, evidence };
  return {
    ...alarm,
    evidence,
    advice:
      "The harm is concentrated in this arm. Check its counts, then archive it. It keeps its history and can be restored.",
    buttons: [pause, archive(campaign, source.arm)],
  };
}

export function listBurn(found: ListBurn, campaign: Campaign): Finding {
  const { level, overall, eligible, limit } = found;
  if (level === "sustained") return sustainedBurn(found, campaign);
  const calm = { urgent: false, buttons: [] };
  if (level === "contained") {
    return {
      ...calm,
      state: "Contained",
      evidence: html`The total, ${tally(overall, limit)}, is over the limit because of arms that are
      no longer sent. Those still eligible have caused ${tally(eligible, limit)}.`,
      advice: "Leave those arms stopped, and watch the rest.",
    };
  }
  return {
    ...calm,
    state: "Could be chance",
    evidence: html`The rate is over the limit, with ${tally(overall, limit)}, but that may be luck.
    ${byChance(overall, limit)}`,
    advice: "Keep sending and watch the count. It is too soon to archive anything.",
  };
}

function highEntropy(found: HighEntropy, campaign: Campaign): Finding {
  const { leader, runnerUp } = found;
  const [first, second] = percentPair(leader.mean, runnerUp.mean);
  return {
    state: "Seen now",
    urgent: false,
    evidence: html`After ${count(found.sends)} sends, entropy is still ${decimal(found.entropy, 3)}
    of a possible ${decimal(found.maxEntropy, 3)}. ${named(campaign, leader.id)} (${first}) and
    ${named(campaign, runnerUp.id)} (${second}) are both well measured. Settling for the first would
    be expected to cost ${decimal(found.expectedLoss * 1000, 1)} ${plural(rewardOf(campaign))} in
    1,000 sends. ${describeConditions(campaign).slice(0, 2).join(" ")}`,
    advice:
      "Don't force a winner. Check for near-identical arms, late outcomes, drifting rates and a mixed audience; then redesign a challenger or split the segment.",
    buttons: [],
  };
}

/** The engine's evidence and advice, worded. */
export function findingsOf(
  found: Situations,
  campaign: Campaign,
): Record<SituationName, Finding | null> {
  return {
    clearWinner: found.clearWinner && clearWinner(found.clearWinner, campaign),
    fewSends: found.fewSends && fewSends(found.fewSends, campaign),
    plantedLie: found.plantedLie && plantedLie(found.plantedLie, campaign),
    listBurn: found.listBurn && listBurn(found.listBurn, campaign),
    highEntropy: found.highEntropy && highEntropy(found.highEntropy, campaign),
  };
}

export function findingText({ evidence, advice }: Finding): TemplateResult {
  return html`<p><strong>Evidence.</strong> ${evidence}</p>
    <p><strong>What to do.</strong> ${advice}</p>`;
}
