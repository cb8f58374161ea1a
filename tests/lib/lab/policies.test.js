import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { papers } from "../../../web/views/lab/papers.ts";
import { campaignOf } from "./arbitraries.js";
import { textbookRegret } from "./textbook.js";

const engine = await loadEngine();

function expectAgreement(ours, theirs) {
  const error = Math.hypot(ours.standardError, theirs.standardError);
  expect(Math.abs(ours.mean - theirs.mean)).toBeLessThan(3.5 * error + 1e-9);
  // Otherwise agreeing would say little.
  expect(error).toBeLessThan(0.04 * theirs.mean);
}

const byId = (result) => Object.fromEntries(result.policies.map((one) => [one.id, one]));

describe("each policy agrees with an independent implementation", () => {
  const settings = { sends: 300, epsilon: 0.2, testShare: 0.3, memory: 40 };
  const rates = [0.3, 0.6, 0.45];
  const quick = ["even", "test-then-commit", "greedy", "epsilon-greedy", "ucb1"];
  const cases = [
    ...[...quick, "thompson", "discounted"].map((policy) => [policy, {}]),
    ...[...quick, "thompson"].map((policy) => [policy, { batch: 20, delay: 15 }]),
  ];

  it.each(cases)("%s under %o", (policy, conditions) => {
    const options = { ...settings, policies: [policy], runs: 4000 };
    const ours = engine.study(campaignOf(rates, conditions), options).policies[0].regret;
    const runs = policy === "greedy" ? 2000 : 600;
    expectAgreement(ours, textbookRegret(policy, rates, { ...settings, ...conditions, runs }));
  });

  it.each([1, 100])("thompson where arms are replaced, in batches of %i", (batch) => {
    const turnover = { every: 100, rates: { alpha: 4, beta: 4 }, atStart: true };
    const options = { policies: ["thompson"], sends: 3000, runs: 400 };
    const ours = engine.study(campaignOf(rates, { batch, turnover }), options).policies[0].regret;
    const theirs = textbookRegret("thompson", rates, { sends: 3000, runs: 120, batch, turnover });
    expectAgreement(ours, theirs);
  });

  // The textbook's redrawing ends only while the arms are close.
  it("top-two", () => {
    const close = [0.35, 0.5, 0.45];
    const options = { policies: ["top-two"], sends: 100, runs: 4000 };
    const ours = engine.study(campaignOf(close), options).policies[0].regret;
    expectAgreement(ours, textbookRegret("top-two", close, { sends: 100, runs: 500 }));
  });
});

it("top-two gives a clear winner half the sends, and most of the rest to the nearest rival", () => {
  const options = { policies: ["top-two"], sends: 20_000, runs: 5 };
  const { regret } = engine.study(campaignOf([0.1, 0.9, 0.8]), options).policies[0];
  expect(regret.mean / options.sends).toBeGreaterThan(0.5 * 0.1);
  expect(regret.mean / options.sends).toBeLessThan(0.5 * 0.11);
});

it.each([{ delay: 500 }, { batch: 700 }, { batch: 100, delay: 450 }])(
  "test-then-commit waits for the results of its test under %o",
  (conditions) => {
    const options = { policies: ["test-then-commit"], sends: 1000, testShare: 0.2, runs: 20 };
    const [policy] = engine.study(campaignOf([0, 1], conditions), options).policies;
    // The 200th send's outcome is counted after tick 700. Until then, every other send is lost.
    expect(policy).toMatchObject({
      regret: { mean: 350, standardError: 0 },
      foundBest: { mean: 1 },
    });
  },
);

it("after a switch, only the policy that forgets finds the new best arm", () => {
  const shifts = [{ arm: "a", tick: 4000, factor: 0.5 }];
  const options = { policies: ["test-then-commit", "discounted"], sends: 6000, runs: 50 };
  const result = byId(engine.study(campaignOf([0.8, 0.6], { shifts }), options));
  expect(result["test-then-commit"].foundBest.mean).toBe(0);
  expect(result.discounted.foundBest.mean).toBeGreaterThan(0.9);
});

describe("the planner as a policy", () => {
  const only = { policies: ["planner"], runs: 1 };

  it("splits a batch as engine.plan does", () => {
    const rates = [0.02, 0.1, 0.3];
    const rows = [12, 16, 14].map((meetings, at) => {
      return { segment: "all", arm: "abc"[at], sends: 500, meetings, unsubscribes: 0 };
    });
    const sends = 2000;
    const [{ arms }] = engine.plan(rows, { sends: { all: sends } }).segments;
    const campaign = campaignOf(rates, { batch: sends });
    for (const [at, arm] of campaign.arms.entries()) arm.observed = { all: rows[at] };
    const { regret } = engine.study(campaign, { ...only, sends, runs: 200 }).policies[0];
    const planned = arms.reduce((sum, arm, at) => sum + arm.sends * (0.3 - rates[at]), 0);
    expectAgreement(regret, { mean: planned, standardError: 0 });
  });

  it("holds an arm that burns the list, though it books best", () => {
    const campaign = campaignOf([0.1, 0.3]);
    campaign.arms[1].truth.all.unsubscribe = 0.03;
    const options = { policies: ["thompson", "planner"], sends: 10_000, runs: 10 };
    const { thompson, planner } = byId(engine.study(campaign, options));
    expect(planner.unsubscribes.mean).toBeLessThan(thompson.unsubscribes.mean / 5);
  });
});

describe("the published results", () => {
  const [russo, chapelle] = papers;

  it("Russo et al.: regret, and how often each policy ends on the best arm", () => {
    const [{ campaign, options }] = russo.setups;
    const { thompson, greedy } = byId(engine.study(campaign, options));
    expectAgreement(thompson.regret, { mean: 11.14, standardError: 0.19 });
    expectAgreement(greedy.regret, { mean: 75.3, standardError: 0.8 });
    expect(Math.abs(thompson.endedOnBest.mean - 0.977)).toBeLessThan(0.01);
    expect(Math.abs(greedy.endedOnBest.mean - 0.463)).toBeLessThan(0.025);
  });

  it.each([
    [0, 9105],
    [6, 59_256],
  ])("Chapelle and Li: a few runs of setting %i come within a tenth of %i", (setting, regret) => {
    const { campaign, options } = chapelle.setups[setting];
    const [thompson] = engine.study(campaign, { ...options, runs: 8 }).policies;
    expect(Math.abs(thompson.regret.mean / regret - 1)).toBeLessThan(0.1);
  });
});
