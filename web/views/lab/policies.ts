import { html, type TemplateResult } from "lit-html";
import type { PolicyId } from "../../../bindings/types/study.ts";
import { armSwatch } from "../../ui/arms.ts";

interface PolicyLook {
  name: string;
  /** As the subject of a sentence, where that is not its name. */
  subject?: string;
  rule: string;
  /** Picks its colour and dash. The even split, which the rest are measured by, is drawn in ink. */
  index?: number;
}

/** In the order of the form and of the results. */
export const policies: Record<PolicyId, PolicyLook> = {
  even: { name: "Even split", subject: "an even split", rule: "A fixed A/B split to the end" },
  "test-then-commit": {
    name: "Test, then commit",
    subject: "testing and then committing",
    rule: "An A/B test, then only its winner",
    index: 2,
  },
  greedy: { name: "Greedy", subject: "the greedy policy", rule: "Always the leader", index: 1 },
  "epsilon-greedy": {
    name: "Epsilon-greedy",
    subject: "epsilon-greedy",
    rule: "The leader, but some sends at random",
    index: 7,
  },
  ucb1: { name: "UCB1", rule: "The highest rate + √(2 ln t / n)", index: 3 },
  thompson: { name: "Thompson sampling", rule: "The highest draw, as simulated here", index: 0 },
  "top-two": {
    name: "Top-two Thompson",
    subject: "top-two Thompson",
    rule: "Half the sends to a challenger",
    index: 6,
  },
  discounted: {
    name: "Discounted Thompson",
    subject: "discounted Thompson",
    rule: "Forgets old outcomes",
    index: 4,
  },
  planner: {
    name: "Planner",
    subject: "the planner",
    rule: "The split that Plan gives, 26 times a run",
    index: 5,
  },
};

export const policyIds = Object.keys(policies) as PolicyId[];

export function subjectOf(id: PolicyId): string {
  return policies[id].subject ?? policies[id].name;
}

export function policyLabel(id: PolicyId): TemplateResult {
  const { name, index } = policies[id];
  return html`<span class="arm-label ${index === undefined ? "baseline" : ""}"
    >${armSwatch(index ?? 0)}<span class="nowrap">${name}</span></span
  >`;
}
