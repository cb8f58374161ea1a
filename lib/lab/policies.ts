import type { PolicyId } from "../../bindings/types/study.ts";

/** Each policy's name, and the same as the subject of a sentence. */
export const policyNames: Record<PolicyId, readonly [name: string, subject: string]> = {
  even: ["Even split", "an even split"],
  "test-then-commit": ["Test, then commit", "testing and then committing"],
  greedy: ["Greedy", "the greedy policy"],
  "epsilon-greedy": ["Epsilon-greedy", "epsilon-greedy"],
  ucb1: ["UCB1", "UCB1"],
  thompson: ["Thompson sampling", "Thompson sampling"],
  "top-two": ["Top-two Thompson", "top-two Thompson"],
  discounted: ["Discounted Thompson", "discounted Thompson"],
  planner: ["Planner", "the planner"],
};

export const policyIds = Object.keys(policyNames) as PolicyId[];

export const nameOf = (id: PolicyId): string => policyNames[id][0];
export const subjectOf = (id: PolicyId): string => policyNames[id][1];
