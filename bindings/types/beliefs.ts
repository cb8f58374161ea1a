/** A Beta distribution over an arm's rate. Each shape is from 0.01 to 10¹². */
export interface Belief {
  alpha: number;
  beta: number;
}

/** Exact by default. With `rounds`, the answer is a Monte Carlo estimate from that many draws. */
export interface Method {
  rounds?: number;
  seed?: number;
}

export interface ComparedArm {
  mean: number;
  /** Null unless both shapes exceed 1. */
  mode: number | null;
  variance: number;
  /** Divergence from Beta(1,1), in nats. */
  kl: number;
  /** The central 95% credible interval. */
  interval: [low: number, high: number];
  pBest: number;
  /** The Monte Carlo standard error of `pBest`; null when it is exact. */
  standardError: number | null;
  /** The rate expected to be given up by serving this arm for ever. */
  expectedLoss: number;
}

export interface Comparison {
  arms: ComparedArm[];
  /** `beats[i][j]` is the probability that arm i's rate exceeds arm j's; null on the diagonal. */
  beats: (number | null)[][];
  /** Of P(best), in nats. */
  entropy: number;
  /** The entropy if every arm were equally likely to be best. */
  maxEntropy: number;
  averageKl: number;
  /** The index of the highest P(best); null when no arm stands above the rest. */
  leader: number | null;
}

/** The stretch of rates to draw, and the number of points (64 by default) for each curve. */
export interface CurveRange {
  from: number;
  to: number;
  points?: number;
}

/** Points lie where the belief has its mass, so a narrow spike is as smooth as a wide hump. */
export interface Curve {
  rate: number[];
  /** Always finite, also where the true density is unbounded at 0 or 1. */
  density: number[];
}

/** Where the wording about a comparison changes. These are rules of thumb, not tests. */
export interface Thresholds {
  /** From this chance up, a leader is probably best, and an arm likely to beat another. */
  probable: number;
}
