import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { campaignOf, conditionsFor } from "./arbitraries.js";

const engine = await loadEngine();
const [outbound] = campaigns;
const truths = (run) => run.inspect("all").arms.map(({ truth }) => truth.meeting);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 10));

describe("late outcomes", () => {
  it.each([
    { batch: 10, delay: 0, ticks: 29, counted: 20 },
    { batch: 10, delay: 0, ticks: 30, counted: 30 },
    { batch: 1, delay: 7, ticks: 30, counted: 23 },
    { batch: 10, delay: 7, ticks: 39, counted: 23 },
    { batch: 10, delay: 70, ticks: 39, counted: 0 },
  ])("counts $counted of $ticks with batch $batch and delay $delay", (row) => {
    const run = engine.simulate(campaignOf([0.5, 0.4], { batch: row.batch, delay: row.delay }));
    const { outcome } = run.trace(row.ticks);
    expect(run.totals()).toMatchObject({
      sends: row.counted,
      pending: row.ticks - row.counted,
      meetings: outcome.slice(0, row.counted).filter((one) => one === "meeting").length,
    });
    expect(run.decisions().filter(({ pending }) => pending)).toHaveLength(row.ticks - row.counted);
  });

  it("says of a decision that it taught nothing yet, and when it will", () => {
    const run = engine.simulate(campaignOf([0.5, 0.4], { delay: 300 }));
    run.tick(304);
    const waiting = run.decision(5);
    expect(waiting).toMatchObject({ countedAt: 305, pending: true, after: waiting.before });
    run.tick();
    expect(run.decision(5)).toEqual({ ...waiting, pending: false });
  });

  it("still counts the outcomes of an arm archived meanwhile", () => {
    const run = engine.simulate(campaignOf([1, 0], { delay: 50 }));
    const sent = run.trace(40).arm.filter((arm) => arm === 0).length;
    run.archive("a");
    expect(new Set(run.trace(100).choice)).toEqual(new Set(["exploit"]));
    expect(run.snapshot().segments[0].arms[0]).toMatchObject({ meetings: sent, pending: 0 });
  });
});

describe("a changing truth", () => {
  it("switches after exactly the given tick, and charges regret by the rates of the moment", () => {
    const shifts = [{ arm: "a", tick: 100, factor: 0.25 }];
    const run = engine.simulate(campaignOf([0.4, 0.2], { shifts }));
    const { arm } = run.trace(200);
    const regret = sum(arm, (served, at) => (at < 100 ? [0, 0.2] : [0.1, 0])[served]);
    expect(run.totals().regret).toBeCloseTo(regret, 9);
    expect(truths(run)).toEqual(closeTo([0.1, 0.2]));
  });

  it("drifts evenly, multiplies shifts, and never passes 100%", () => {
    const shifts = [
      { tick: 1000, over: 2000, factor: 3 },
      { arm: "b", tick: 0, factor: 0.5 },
    ];
    const run = engine.simulate(campaignOf([0.4, 0.2], { shifts }));
    expect(truths(run)).toEqual(closeTo([0.4, 0.1]));
    run.tick(2000);
    expect(truths(run)).toEqual(closeTo([0.8, 0.2]));
    run.tick(5000);
    expect(truths(run)).toEqual(closeTo([1, 0.3]));
  });

  it("averages two populations, and says what parting them would gain", () => {
    const mixtures = [{ segment: "all", share: 0.25, meeting: { a: 0, b: 0.5 } }];
    const run = engine.simulate(campaignOf([0.4, 0.1, 0.2], { mixtures }));
    expect(truths(run)).toEqual(closeTo([0.3, 0.2, 0.2]));
    expect(run.inspect("all").splitGain).toBeCloseTo(0.75 * 0.4 + 0.25 * 0.5 - 0.3, 10);
  });

  it("replaces arms at the stated pace, and starts their counts again", () => {
    const turnover = { every: 100, rates: { alpha: 4, beta: 4 } };
    const run = engine.simulate(campaignOf([0.5, 0.5, 0.5], { turnover }));
    let replaced = 0;
    for (let tick = 0, before = truths(run); tick < 8000; tick++) {
      run.tick();
      const { arms } = run.inspect("all");
      const fresh = arms.find(({ truth }, at) => truth.meeting !== before[at]);
      if (fresh) expect(fresh).toMatchObject({ sends: 0, alpha: 1, beta: 1 });
      replaced += Number(Boolean(fresh));
      before = arms.map(({ truth }) => truth.meeting);
    }
    expect(Math.abs(replaced - 80)).toBeLessThan(4 * Math.sqrt(80));
  });
});

it("keeps a late arm out until its tick, with no regret or veto for it", () => {
  const run = engine.simulate(campaignOf([0.1, 0.9], { lateArms: [{ arm: "b", tick: 500 }] }));
  expect(run.trace(499).arm).not.toContain(1);
  expect(run.snapshot()).toMatchObject({ regret: 0, vetoes: 0, arms: [{}, { status: "waiting" }] });
  run.tick();
  expect(run.snapshot().arms[1].status).toBe("active");
  expect(run.trace(100).arm.filter((arm) => arm === 1).length).toBeGreaterThan(90);
});

it("gives the same run with empty conditions as with none", () => {
  const [plain, empty] = [outbound, { ...outbound, conditions: {} }].map((campaign) =>
    engine.simulate(campaign).trace(2000),
  );
  expect(empty).toEqual(plain);
});

it("adds up, and replays in one call what was run in pieces, under any conditions", () => {
  const step = fc.record({
    ticks: fc.nat(600),
    act: fc.constantFrom("archive", "restore"),
    arm: fc.constantFrom(...outbound.arms.map(({ id }) => id)),
  });
  const property = (conditions, steps, seed) => {
    const live = engine.simulate({ ...outbound, conditions }, { seed });
    let sent = 0;
    for (const { ticks, act, arm } of steps) {
      sent += live.trace(ticks).tick.length;
      live[act](arm);
    }
    const { sends, pending, exploits, explores, segments } = live.snapshot();
    expect([sends + pending, exploits + explores]).toEqual([sent, sent]);
    expect(pending).toBeLessThan((conditions.batch ?? 1) + (conditions.delay ?? 0));
    expect(sum(segments, ({ arms }) => sum(arms, (arm) => arm.pending))).toBe(pending);

    const record = JSON.parse(JSON.stringify(live.record()));
    const replay = engine.simulate(record.campaign, record);
    replay.tick(record.ticks);
    expect(replay.snapshot()).toEqual(live.snapshot());
    expect(replay.decisions()).toEqual(live.decisions());
    const { arms } = replay.history("CFO");
    for (const [at, first] of arms[0].share.entries()) {
      if (first !== null) expect(sum(arms, ({ share }) => share[at])).toBeCloseTo(1, 9);
    }
    live.dispose();
    replay.dispose();
  };
  fc.assert(fc.property(conditionsFor(outbound), fc.array(step), fc.nat(), property), {
    seed: 1,
    numRuns: 60,
  });
});

it.each([
  [{ batch: 0 }, "conditions.batch"],
  [{ batch: 1e12 }, "conditions.batch"],
  [{ delay: 1.5 }, "conditions.delay"],
  [{ shifts: [{ arm: "z", tick: 1, factor: 1 }] }, "conditions.shifts[0].arm"],
  [{ shifts: [{ tick: 1, factor: NaN }] }, "conditions.shifts[0].factor"],
  [{ shifts: Array(101).fill({ tick: 1, factor: 1 }) }, "conditions.shifts"],
  [{ lateArms: Array(2).fill({ arm: "a", tick: 1 }) }, "conditions.lateArms[1].arm"],
  [{ mixtures: [{ segment: "all", share: 2, meeting: {} }] }, "conditions.mixtures[0].share"],
  [
    { mixtures: [{ segment: "all", share: 0.5, meeting: { z: 0.1 } }] },
    "conditions.mixtures[0].meeting.z",
  ],
  [{ turnover: { every: 1, rates: { alpha: 1, beta: 1 } } }, "conditions.turnover.every"],
])("refuses bad conditions (%#), naming the field", (conditions, field) => {
  const problems = engine.checkCampaign(campaignOf([0.1, 0.2], conditions));
  expect(problems.map((problem) => problem.field)).toEqual([field]);
});

it("holds the longest batch and delay together", () => {
  const { lag } = engine.limits;
  const run = engine.simulate(campaignOf([0.1, 0.2], { batch: lag, delay: lag }));
  run.tick(2 * lag - 1);
  expect(run.totals().pending).toBe(2 * lag - 1);
  run.tick();
  expect(run.totals()).toMatchObject({ sends: lag, pending: lag });
  run.dispose();
});
