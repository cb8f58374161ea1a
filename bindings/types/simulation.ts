import type { Belief, ComparedArm, Method } from "./beliefs.ts";
import type { Arm, Campaign, ClaimStatus, Counts, FilledCampaign, Rates } from "./campaign.ts";
import type { Situations } from "./situations.ts";

/** A waiting arm is one that joins late, and has not yet. */
export type ArmStatus = "active" | "vetoed" | "archived" | "waiting";
export type Outcome = "meeting" | "miss" | "unsubscribe";
export type Choice = "exploit" | "explore";

export type Action =
  | { kind: "gate"; on: boolean }
  | { kind: "archive" | "restore"; armId: string }
  | { kind: "inject"; arm: Arm }
  | { kind: "claim"; claimId: string; status: ClaimStatus };

/** An action taken when exactly `tick` ticks had run. */
export type Intervention = Action & { tick: number };

export interface SimulationOptions {
  /** A whole number from 0 to 2⁵³ − 1; 1 by default. */
  seed?: number;
  /** Applied as the run reaches each one's tick. Intervening by hand drops those still to come. */
  interventions?: Intervention[];
}

/** All that is needed to repeat a run: `simulate(record.campaign, record).tick(record.ticks)`. */
export interface RunRecord {
  /** As loaded, before any intervention. */
  campaign: Campaign;
  seed: number;
  ticks: number;
  /** Those applied so far. */
  interventions: Intervention[];
}

export interface RunningCounts extends Counts {
  /** Sends whose outcome has not arrived, under a batch or a delay. They are no part of `sends`. */
  pending: number;
}

/** Over all segments, counts that the campaign started from included. */
export interface Totals extends RunningCounts {
  /** Decisions made in this run. One with no eligible arm sends nothing. */
  ticks: number;
  vetoes: number;
  regret: number;
  exploits: number;
  explores: number;
  /** Null before the first send. */
  meetingRate: number | null;
  burn: number | null;
  burnLimit: number;
  burnWarning: boolean;
  gate: boolean;
  activeArms: number;
  /** The part of the counts that the campaign started from. */
  imported: Counts;
  /** The pending sends, with the outcomes that they will have. They are no part of the counts. */
  awaited: Counts;
}

export interface Cell extends RunningCounts, Belief {
  /** The arm's id. */
  id: string;
  mean: number;
  /** 0 for an arm that is not eligible. */
  pBest: number;
}

export interface SegmentSnapshot extends RunningCounts {
  id: string;
  regret: number;
  exploits: number;
  explores: number;
  entropy: number;
  /** The id of the eligible arm with the highest P(best); null when none stands above the rest. */
  leader: string | null;
  /** Every arm, in campaign order. */
  arms: Cell[];
}

export interface ArmState {
  id: string;
  status: ArmStatus;
  /** Ids of its claims that are not verified. With the Gate on, these block it. */
  unprovenClaims: string[];
}

export interface BurnSource {
  segment: string;
  arm: string;
  sends: number;
  unsubscribes: number;
  burn: number;
}

export interface Snapshot extends Totals {
  arms: ArmState[];
  segments: SegmentSnapshot[];
  /** Up to five cells over the limit, those with the most unsubscribes beyond it first. */
  burnSources: BurnSource[];
}

export interface InspectedArm
  extends ArmState, RunningCounts, Belief, Omit<ComparedArm, "expectedLoss"> {
  /** As it is now. For a segment of two populations, it is their average. */
  truth: Required<Rates>;
  /** Null for an arm that is not eligible. */
  expectedLoss: number | null;
}

/** One segment in full. Comparisons are among its eligible arms. */
export interface Inspection {
  id: string;
  /** Every arm, in campaign order. */
  arms: InspectedArm[];
  /** In the order of `arms`; null on the diagonal and for arms that are not eligible. */
  beats: (number | null)[][];
  entropy: number;
  maxEntropy: number;
  averageKl: number;
  /** The meetings a send that telling its two populations apart would add; 0 if it is one. */
  splitGain: number;
  leader: string | null;
  /** The segment's latest decision, if it is among the run's newest 200. */
  latest: DecisionDetail | null;
}

export interface Decision {
  /** Counted from 1. */
  tick: number;
  segment: string;
  arm: string;
  choice: Choice;
  /** The winning draw. */
  draw: number;
  outcome: Outcome;
  /** Under a batch or a delay, the tick after which the outcome is counted; otherwise null. */
  countedAt: number | null;
  /** Whether that tick is still to come, so that the bandit does not know the outcome yet. */
  pending: boolean;
}

/** Fields that are left out match anything. */
export interface DecisionFilter extends Partial<
  Omit<Decision, "tick" | "draw" | "countedAt" | "pending">
> {
  /** Only decisions later than this tick. */
  after?: number;
  limit?: number;
}

/** An arm as it stood just before a decision. */
export interface Contender extends Belief {
  id: string;
  status: ArmStatus;
  mean: number;
  /** Null for an arm that was not eligible. */
  draw: number | null;
}

export interface DecisionDetail extends Decision {
  arms: Contender[];
  /** The eligible arm with the highest mean before the update: the served arm when it exploits. */
  meanLeader: string;
  /** The served arm's belief. An outcome with a `countedAt` leaves it as it was, for now. */
  before: Belief;
  after: Belief;
}

/** The served arm just after a decision. */
export interface Drift {
  tick: number;
  segment: string;
  arm: string;
  outcome: Outcome;
  /** As in a decision: where it is set, these figures do not include the outcome. */
  countedAt: number | null;
  kl: number;
  mean: number;
  pBest: number;
}

/** At most 130 evenly spaced moments from tick 0 to now; every series is as long as `ticks`. */
export interface History {
  ticks: number[];
  /** Cumulative, over all segments. */
  regret: number[];
  /** Cumulative, in this segment. */
  segmentRegret: number[];
  /** `share` is of the segment's recent sends, at least 40 once it has that many; null before its first. */
  arms: { id: string; share: (number | null)[]; pBest: number[] }[];
}

/** Decisions as columns. `segment` and `arm` index the campaign's lists. */
export interface Trace {
  tick: number[];
  segment: number[];
  arm: number[];
  choice: Choice[];
  draw: number[];
  outcome: Outcome[];
  /** The tick after which each outcome is counted: its own, unless results come late. */
  countedAt: number[];
}

/** Looking at a run never changes it. */
export interface Simulation {
  /** Runs `count` ticks (1 by default), and gives the same run however they are split into calls. */
  tick(count?: number): void;
  /** Runs up to 100,000 ticks, as `tick` does, and lists every send. */
  trace(count: number): Trace;
  setGate(on: boolean): void;
  archive(armId: string): void;
  restore(armId: string): void;
  inject(arm: Arm): void;
  setClaimStatus(claimId: string, status: ClaimStatus): void;
  /** Back to the campaign as loaded, with the same seed and no interventions. */
  reset(): void;
  /** Goes back or forward to a tick. The interventions after it are then still to come. */
  seek(tick: number): void;
  /** The latest tick up to this one that `seek` reaches at once, with no replay. */
  replayStart(tick: number): number;
  /** An independent copy, to be disposed too. */
  clone(): Simulation;
  dispose(): void;

  /** The campaign as it stands, with injected arms and changed claims. */
  campaign(): FilledCampaign;
  record(): RunRecord;
  /** Cheap at any size. */
  totals(): Totals;
  snapshot(): Snapshot;
  /** Two parts of a snapshot on their own, for campaigns too large to take whole on every frame. */
  segment(segmentId: string): SegmentSnapshot;
  burnSources(): BurnSource[];
  inspect(segmentId: string, method?: Method): Inspection;
  /** Among the newest 200, newest first. */
  decisions(filter?: DecisionFilter): Decision[];
  /** Any past tick; one older than the newest 200 is replayed. Null if that tick sent nothing. */
  decision(tick: number): DecisionDetail | null;
  /** The newest 50, or fewer, newest first. */
  drift(limit?: number): Drift[];
  /** Which of the five common situations hold now, with the evidence and the advice for each. */
  situations(segmentId: string): Situations;
  history(segmentId: string): History;
}
