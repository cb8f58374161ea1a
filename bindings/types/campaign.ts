import type { Belief } from "./beliefs.ts";
import type { Conditions } from "./conditions.ts";

export type ClaimStatus = "verified" | "unverified" | "refuted";

export interface Segment {
  id: string;
  /** Its share of traffic, relative to the other segments. */
  weight: number;
}

export interface Claim {
  id: string;
  text: string;
  status: ClaimStatus;
  evidence?: string;
}

/** The hidden chances of each outcome of one send. */
export interface Rates {
  meeting: number;
  unsubscribe?: number;
}

export interface Counts {
  sends: number;
  meetings: number;
  unsubscribes: number;
}

export interface Arm {
  id: string;
  name: string;
  copy?: string;
  /** Ids of the claims that the copy relies on. */
  claims?: string[];
  /** By segment id; every segment needs one. */
  truth: Record<string, Rates>;
  /** Counts to start from, by segment id. */
  observed?: Record<string, Counts>;
}

export interface Campaign {
  version: 1;
  name: string;
  description?: string;
  /** The singular word for a success, where it is not "meeting". */
  reward?: string;
  segments: Segment[];
  claims?: Claim[];
  arms: Arm[];
  /** Beta(1,1) by default. */
  prior?: Belief;
  /** What one unsubscribe adds to β; 3 by default. */
  unsubscribeWeight?: number;
  conditions?: Conditions;
}

/** A campaign as a run gives it back, with the engine's defaults filled in. */
export type FilledCampaign = Campaign &
  Required<Pick<Campaign, "reward" | "claims" | "prior" | "unsubscribeWeight">>;

export type ProblemCode =
  | "invalid"
  | "missing"
  | "wrong-type"
  | "out-of-range"
  | "not-whole"
  | "empty"
  | "too-long"
  | "wrong-length"
  | "unknown-name"
  | "repeated"
  | "sum-too-large"
  | "unknown-field"
  | "stray-claims";

/** Each code sets those that it needs. */
export interface ProblemValues {
  /** The number that was refused: the field's own, or its length or sum. */
  value?: number;
  lowest?: number;
  highest?: number;
  /** What `name` is the name of, or what was expected. */
  noun?: string;
  /** The name that is unknown or repeated, or the field that was probably meant. */
  name?: string;
}

/** What is wrong with one field, such as `arms[1].truth.CFO.meeting` and `must be from 0 to 1, not 2`. */
export interface Problem {
  field: string;
  reason: string;
  code: ProblemCode;
  values: ProblemValues;
}
