import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { PolicyId } from "../../../bindings/types/study.ts";
import { count, counted } from "../../../lib/text/format.ts";
import type { CampaignSetup as Setup } from "../../../lib/lab/setup.ts";

/** A figure of the literature, and where ours is found. */
export interface Finding {
  label: string;
  /** Indexes the paper's `setups`. */
  setup: number;
  policy: PolicyId;
  measure: "regret" | "endedOnBest";
  reference: number;
  referenceError?: number;
}

export interface Paper {
  id: string;
  label: string;
  source: string;
  setting: string;
  /** Heads the column of its figures. */
  referenceLabel: string;
  /** Why the two columns need not agree exactly. */
  caveat: string;
  setups: Setup[];
  findings: Finding[];
}

function testbed(name: string, rates: readonly number[]): Campaign {
  return {
    version: 1,
    name,
    reward: "reward",
    segments: [{ id: "All", weight: 1 }],
    arms: rates.map((meeting, at) => ({
      id: `arm-${at + 1}`,
      name: `Arm ${at + 1}`,
      truth: { All: { meeting } },
    })),
  };
}

const russo: Paper = {
  id: "russo",
  label: "Russo et al., 2018",
  source: "Russo et al., A Tutorial on Thompson Sampling (2018)",
  setting: "Three arms with rates 0.9, 0.8 and 0.7, uniform priors and 1,000 steps.",
  referenceLabel: "Reference",
  caveat:
    "The tutorial shows these results as curves. The reference figures are an independent recomputation of its setting, so they have sampling error too.",
  setups: [
    {
      campaign: testbed("Three arms of Russo et al.", [0.9, 0.8, 0.7]),
      options: { policies: ["greedy", "thompson"], sends: 1000, runs: 10_000, seed: 1 },
    },
  ],
  findings: (
    [
      ["Thompson's regret", "thompson", "regret", 11.14, 0.19],
      ["Thompson ends on the best arm", "thompson", "endedOnBest", 0.977],
      ["Greedy's regret", "greedy", "regret", 75.3, 0.8],
      ["Greedy ends on the best arm", "greedy", "endedOnBest", 0.463],
    ] as const
  ).map(([label, policy, measure, reference, referenceError]) => {
    return { label, setup: 0, policy, measure, reference, referenceError };
  }),
};

/** Steps between feedbacks, and Thompson's regret, from the paper's Table 1. */
const delayTable = [
  [1, 9105],
  [3, 9199],
  [10, 9049],
  [32, 9451],
  [100, 11_550],
  [316, 21_594],
  [1000, 59_256],
] as const;

const chapelle: Paper = {
  id: "chapelle-li",
  label: "Chapelle and Li, 2011",
  source: "Chapelle and Li, An Empirical Evaluation of Thompson Sampling (2011), Table 1",
  setting:
    "Ten arms with rates drawn from Beta(4, 4), one of them replaced with probability 0.001 a step, over a million steps, with feedback in batches.",
  referenceLabel: "Paper",
  caveat:
    "The differences are larger than sampling error, and nothing was tuned to reduce them. The paper leaves open when the counts of a replaced arm start again: here they do at the next feedback, which weighs more as batches grow. That cannot explain the first row, whose cause is not known. An independent implementation of this reading of the setting agrees with the engine.",
  setups: delayTable.map(([batch]) => ({
    campaign: {
      ...testbed(`Chapelle and Li, batches of ${count(batch)}`, Array<number>(10).fill(0.5)),
      conditions: { batch, turnover: { every: 1000, rates: { alpha: 4, beta: 4 }, atStart: true } },
    },
    options: { policies: ["thompson"], sends: 1_000_000, runs: 100, seed: 1 },
  })),
  findings: delayTable.map(([batch, reference], setup) => ({
    label: `Regret, feedback every ${batch === 1 ? "step" : counted(batch, "step")}`,
    setup,
    policy: "thompson",
    measure: "regret",
    reference,
  })),
};

export const papers = [russo, chapelle];
