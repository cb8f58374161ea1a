import { expect, test } from "vitest";
import { InvalidInput, loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { randomBeliefs, randomCampaign } from "../../../tools/bench/inputs.ts";

const engine = await loadEngine();
const [outbound] = campaigns;
const uniform = { alpha: 1, beta: 1 };

const edited = (edit) => () => {
  const campaign = structuredClone(outbound);
  edit(campaign);
  return engine.simulate(campaign);
};

const MISTAKES = [
  [(run) => run.tick(NaN), /^count must be a whole number .* not NaN$/],
  [(run) => run.tick(-1), /^count .* not -1$/],
  [(run) => run.tick(1.5), /^count .* not 1\.5$/],
  [(run) => run.tick(1e15), /^count must be a whole number from 0 to/],
  [(run) => run.tick("5"), 'count must be a number, not "5"'],
  [(run) => run.setGate(0), "on must be true or false, not 0"],
  [(run) => run.archive("nobody"), 'armId names an unknown arm, "nobody"'],
  [(run) => run.restore(), "armId is missing"],
  [(run) => run.inject(outbound.arms[0]), 'arm.id must be unique, but "roi" is already used'],
  [(run) => run.inject({ id: "x", name: "X" }), /^arm\.truth\.CFO is missing/],
  [(run) => run.setClaimStatus("peers", "true"), /^status must be one of "verified", /],
  [(run) => run.inspect("nobody"), 'segmentId names an unknown segment, "nobody"'],
  [(run) => run.decision(1e6), /^tick must be a whole number from 1 to 100,/],
  [() => engine.compare([]), /^beliefs must have from 1 to/],
  [() => engine.compare(uniform), "beliefs must be a list, not an object"],
  [
    () => engine.compare([uniform, { alpha: 0, beta: 1 }]),
    /^beliefs\[1\]\.alpha must be from 0\.01/,
  ],
  [() => engine.compare([{ alpha: 1 }]), "beliefs[0].beta is missing"],
  [() => engine.compare([uniform], { rounds: 0 }), /^rounds must be a whole number from 1/],
  [() => engine.simulate(null), "campaign must be an object, not null"],
  [() => engine.simulate(outbound, { seed: 0.5 }), /^seed must be a whole number/],
  [
    () => engine.simulate(outbound, { interventions: [{ tick: 3, kind: "archive" }] }),
    "interventions[0].armId is missing",
  ],
  [
    edited((c) => (c.arms[1].truth.CFO.meeting = 1.2)),
    "arms[1].truth.CFO.meeting must be from 0 to 1, not 1.2",
  ],
  [
    edited((c) => (c.arms[1].truth.CFO = { meeting: 0.6, unsubscribe: 0.6 })),
    /add up to at most 1/,
  ],
  [edited((c) => (c.segments[1].id = "CFO")), /^segments\[1\]\.id must be unique/],
  [edited((c) => (c.segments[0].weight = -1)), /^segments\[0\]\.weight must be from 0/],
  [
    edited((c) => c.arms[0].claims.push("ghost")),
    'arms[0].claims[1] names an unknown claim, "ghost"',
  ],
  [
    edited((c) => Object.assign(c.arms[4], { claims: undefined, claim: ["doubles-revenue"] })),
    'arms[4].claim is not a field; did you mean "claims"?',
  ],
  [
    edited((c) => (c.arms[0].observed = { CFO: { sends: 3, meetings: 4 } })),
    /^arms\[0\]\.observed\.CFO\.meetings .* from 0 to 3, not 4$/,
  ],
  [edited((c) => (c.version = 2)), "version must be 1, not 2"],
];

function startedRun() {
  const run = engine.simulate(outbound);
  run.tick(100);
  return run;
}

test.for(MISTAKES.map(([mistake, message]) => ({ mistake, message })))(
  "refuses with: $message",
  ({ mistake, message }) => {
    expect(() => mistake(startedRun())).toThrow(message);
  },
);

test("20,000 bad calls in a row each get an error, and the run is untouched", () => {
  const [run, untouched] = [startedRun(), startedRun()];
  let refused = 0;
  for (let call = 0; call < 20_000; call++) {
    try {
      MISTAKES[call % MISTAKES.length][0](run);
    } catch (error) {
      if (error instanceof InvalidInput && error.field && error.reason) refused++;
    }
  }
  expect(refused).toBe(20_000);
  for (const each of [run, untouched]) each.tick(1000);
  expect(run.snapshot()).toEqual(untouched.snapshot());
  expect(run.record()).toEqual(untouched.record());
});

test("every call on a disposed simulation says so, and disposing twice is harmless", () => {
  const { dispose, ...calls } = startedRun();
  dispose();
  dispose();
  for (const call of Object.values(calls)) expect(call).toThrow("simulation has been disposed");
});

test("lists every problem of a campaign at once", () => {
  const campaign = structuredClone(outbound);
  campaign.arms[0].name = " ";
  campaign.prior = { alpha: 0, beta: 1 };
  expect(engine.checkCampaign(campaign).map(({ field }) => field)).toEqual([
    "prior.alpha",
    "arms[0].name",
  ]);
  expect(engine.checkCampaign(outbound)).toEqual([]);
});

test("runs the largest campaign from the largest counts", () => {
  const { arms, segments, count } = engine.limits;
  const campaign = randomCampaign({ arms, segments }, 1);
  campaign.arms[0].observed = { s0: { sends: count, meetings: count / 2, unsubscribes: 0 } };
  const run = engine.simulate(campaign);
  run.tick(100_000);
  expect(run.snapshot().sends).toBe(count + 100_000);
  expect(run.inspect("s0").arms[0].interval).toEqual([
    expect.closeTo(0.5, 3),
    expect.closeTo(0.5, 3),
  ]);
  expect(() => run.inject({ ...campaign.arms[1], id: "one more" })).toThrow(
    /^arms must have from 1 to 200/,
  );
  run.dispose();
});

test("accepts each other limit exactly, and refuses far past it", () => {
  const { limits } = engine;
  const withClaims = (length) => ({
    ...outbound,
    claims: Array.from({ length }, (_, i) => outbound.claims[i] ?? { id: `c${i}`, text: "x" }),
  });
  const toggles = (length) =>
    Array.from({ length }, (_, tick) => ({ tick, kind: "gate", on: tick % 2 > 0 }));
  const cases = [
    [limits.comparedArms, (n) => engine.compare(randomBeliefs(n, 1))],
    [limits.rounds, (rounds) => engine.compare([uniform], { rounds })],
    [limits.draws / 100, (rounds) => engine.compare(Array(100).fill(uniform), { rounds })],
    [limits.largestShape, (alpha) => engine.compare([{ alpha, beta: alpha }, uniform])],
    [limits.curvePoints, (points) => engine.curves([uniform], { from: 0, to: 1, points })],
    [limits.claims, (n) => engine.simulate(withClaims(n))],
    [limits.nameLength, (n) => engine.simulate({ ...outbound, name: "é".repeat(n) })],
    [limits.textLength, (n) => engine.simulate({ ...outbound, description: "é".repeat(n) })],
    [
      limits.unsubscribeWeight,
      (unsubscribeWeight) => engine.simulate({ ...outbound, unsubscribeWeight }),
    ],
    [limits.seed, (seed) => engine.simulate(outbound, { seed })],
    [limits.tracedTicks, (n) => startedRun().trace(n)],
    [limits.interventions, (n) => engine.simulate(outbound, { interventions: toggles(n) })],
  ];
  for (const [limit, attempt] of cases) {
    expect(() => attempt(limit), String(attempt)).not.toThrow();
    expect(() => attempt(limit + 1), String(attempt)).toThrow(InvalidInput);
    expect(() => attempt(limit * 30), String(attempt)).toThrow(InvalidInput);
  }
  expect(() => engine.compare(Array(4e9))).toThrow(/^beliefs must have/);
  expect(() => engine.simulate(randomCampaign({ arms: 20_000 }, 1))).toThrow(/^arms must have/);
  expect(() => engine.simulate(randomCampaign({ arms: 1, segments: 20_000 }, 1))).toThrow(
    /^segments must have/,
  );
});
