// What a plan has learnt, beside its split. A lift is a ratio of rates: 1.2 is a fifth more.

type Interval = [low: number, high: number];

export type Verdict = "too-early" | "keep-testing" | "winner" | "tied" | "blocked";

/**
 * What stands between the results and a winner or a tie.
 * - `outcomes`: there are under 10 meetings, or under 10 misses.
 * - `sends`: the gap could still be chance.
 * - `own-results`: the leader looks sure only with help, from other segments, replies or parts.
 * - `side-by-side`: the leader and `against` were never sent in the same week.
 * - `more-weeks`: the gap is clear, but in too few weeks to know that it lasts.
 * - `steady-weeks`: the gap changes from week to week by more than chance.
 * - `sound-delivery`: one arm's mail was delivered less often than the others'.
 * - `shared-arms`: overall only. No two arms are in most of the campaign.
 */
export type Missing =
  | "outcomes"
  | "sends"
  | "own-results"
  | "side-by-side"
  | "more-weeks"
  | "steady-weeks"
  | "sound-delivery"
  | "shared-arms";

/** The leader's P(best) in words: under 70%, from 70%, and from 95%. */
export type Confidence = "unclear" | "likely" | "very-likely";

/** A verdict with its grounds, for one segment or for the whole campaign. */
export interface Judgement {
  /** With one active arm there is nothing to test: "winner", with no `runnerUp`. */
  verdict: Verdict;
  /** The active arm most likely to be best; null when blocked, or when none stands above the rest. */
  leader: string | null;
  /** The next most likely; null without a leader or a second active arm. */
  runnerUp: string | null;
  confidence: Confidence;
  /** The leader's rate over the runner-up's, with its 95% interval; null without a runner-up. */
  margin: { lift: number; interval: Interval } | null;
  /** Null for a winner, a tie, and when blocked. */
  missing: Missing | null;
  /** The arm that `missing` is about, if it is about one. */
  against: string | null;
  /** True for one week or totals with no dates: the verdict then speaks of those sends only. */
  singleBatch: boolean;
  /**
   * Roughly how many more sends a winner or a tie needs, when they are split for the soonest answer.
   * 0 once there is one; null when blocked.
   */
  sendsNeeded: number | null;
  /** The same in batches of the planned size; also null when the batch is empty. */
  weeksNeeded: number | null;
}

/** The campaign as a whole: which arm is best, if one had to go to everyone. */
export interface Overall extends Judgement {
  /** Arms that are active for more than half of the people, the likeliest to be best first. */
  arms: { id: string; mean: number; interval: Interval; pBest: number }[];
  /** Segments in which another arm is likely to be best. */
  exceptions: string[];
}

/** One of the things that arms are built from. */
export interface PlannedPart {
  /** The column's header, such as "Subject". */
  name: string;
  /** Null when no level stands above the rest. */
  leader: string | null;
  confidence: Confidence;
  /** The likeliest to be best first. `lift` is over the part's average level. */
  levels: { id: string; lift: number; interval: Interval; pBest: number }[];
}

/** Meetings gained so far over an even split of the same people, counting those still to come. */
export interface Gain {
  mean: number;
  /** 95%. It holds 0 until the results show that the arms differ. */
  interval: Interval;
}

/**
 * | kind         | subject                 | `observed` and `expected` are rates of       |
 * | ------------ | ----------------------- | -------------------------------------------- |
 * | `mailbox`    | the mailbox             | its outcomes, and the other mailboxes'       |
 * | `week`       | the first dead week     | its outcomes, and a usual week's             |
 * | `delivery`   | the arm                 | its delivery, and the other arms'            |
 * | `wear`       | the arm                 | its meetings since the fall, and before      |
 * | `unsteady`   | the most unusual week   | `arm`'s meetings that week, and in others     |
 * | `no-overlap` | the arm                 | its meetings, and those of `arm`, the leader |
 * | `list-burn`  | the segment, or "" for all | unsubscribes, and the burn limit          |
 */
export type CheckKind =
  "mailbox" | "week" | "delivery" | "wear" | "unsteady" | "no-overlap" | "list-burn";

/** Something that needs attention. */
export interface Check {
  kind: CheckKind;
  subject: string;
  /** What the evidence counts. */
  measure: "meetings" | "replies" | "delivered" | "unsubscribes";
  /** `count` of these `people`, which is the rate `observed` once late outcomes are allowed for. */
  count: number;
  people: number;
  observed: number;
  expected: number;
  /** The weeks that it covers, in order; empty where it is not about time. */
  weeks: string[];
  /** The segments that it touches; empty for all of them. */
  segments: string[];
  /** A second arm that the evidence names. */
  arm: string | null;
  /** Whether it still held in the latest results that can tell. */
  ongoing: boolean;
  /** Whether these people were left out of the estimates. */
  leftOut: boolean;
  /**
   * Meetings that it has cost so far. For `unsteady` and `no-overlap`, the meetings at stake in the
   * next batch.
   */
  cost: number;
}

/** What a segment brings for each send under the planned split. */
export interface SegmentYield {
  id: string;
  rate: number;
  interval: Interval;
}

/** Each arm's results by the week of the first send, over all segments. Empty without dates. */
export interface Trends {
  weeks: string[];
  /** The 50 most sent arms. Each list follows `weeks`, and counts pending people too. */
  arms: {
    id: string;
    reached: number[];
    meetings: number[];
    /**
     * Allowing for meetings still to come, and for which segments it was sent to. Null where it was
     * not sent, or where most of the week's meetings are still to come.
     */
    rate: (number | null)[];
  }[];
}
