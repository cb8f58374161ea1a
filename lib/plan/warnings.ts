import { groups } from "d3-array";
import type { BurnCounts, BurnEvidence, Plan, Reversal } from "../../bindings/types/plan.ts";
import { count, counted, isolate, list, percent, percentPair } from "../text/format.ts";
import { named, phrase, type Phrase } from "./phrase.ts";

/** An arm that is over the burn limit, and the segments in which it is held, or released. */
export interface Hold {
  arm: string;
  released: boolean;
  places: { segment: string; evidence: BurnEvidence }[];
}

export function holdsOf({ segments }: Plan): Hold[] {
  const over = segments.flatMap(({ id: segment, arms }) =>
    arms.flatMap(({ id: arm, status, overLimit: evidence }) =>
      evidence && (status === "held" || status === "active")
        ? { arm, segment, evidence, released: status === "active" }
        : [],
    ),
  );
  return groups(
    over,
    ({ released }) => released,
    ({ arm }) => arm,
  ).flatMap(([released, arms]) => arms.map(([arm, places]) => ({ arm, released, places })));
}

/** 14 of 655 (2.14%) */
export function burnCounts({ unsubscribes, reached, rate }: BurnCounts): string {
  return `${count(unsubscribes)} of ${count(reached)}${rate === null ? "" : ` (${percent(rate)})`}`;
}

const namedPlaces = 3;

export function holdSentence({ arm, released, places }: Hold, plan: Plan): Phrase {
  const several = plan.segments.length > 1;
  const local = places.filter(({ evidence }) => evidence.scope === "segment");
  const overall = places.find(({ evidence }) => evidence.scope === "campaign");
  const counts = [
    ...local
      .slice(0, namedPlaces)
      .map(
        ({ segment, evidence }) =>
          burnCounts(evidence) + (several ? ` in ${isolate(segment)}` : ""),
      ),
    ...(local.length > namedPlaces
      ? [`too many in ${counted(local.length - namedPlaces, "other segment")}`]
      : []),
    ...(overall ? [burnCounts(overall.evidence) + (several ? " across segments" : "")] : []),
  ];
  const where = !several
    ? ""
    : places.length === plan.segments.length
      ? " in every segment"
      : ` in ${places.length > namedPlaces ? counted(places.length, "segment") : list(places.map(({ segment }) => isolate(segment)))}`;
  const state = released ? `is released${where}, though it is` : `is held${where}, as it is`;
  return phrase`${named(arm)} ${state} over the burn limit of ${percent(plan.burnLimit)}. Unsubscribed: ${list(counts)}.`;
}

export function reversalSentence(reversal: Reversal): Phrase {
  const rates = percentPair(reversal.overallLeaderRate, reversal.segmentLeaderRate).join(
    " against ",
  );
  const shared = reversal.segments.length;
  const where = shared === 2 ? "both segments" : `all ${count(shared)} segments`;
  return phrase`The overall ranking reverses the one within segments. ${named(reversal.overallLeader)} looks better in total (${rates}), but ${named(reversal.segmentLeader)} did better in ${where} that got both. The totals reflect who was sent what, so the plan goes by segment.`;
}

/** Says so when burn cannot be judged, since silence would read as safe. */
export function unknownBurnSentence({ segments }: Plan): string {
  const sent = segments.flatMap(({ arms }) => arms).filter(({ rawRate }) => rawRate !== null);
  const unknown = sent.filter(({ burn }) => burn === null).length;
  if (unknown === 0) return "";
  return unknown === sent.length
    ? "Unsubscribes are unknown, so no arm can be held for burn."
    : "Some arms' unsubscribes are unknown, so their burn cannot be judged.";
}
