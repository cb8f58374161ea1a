import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";

const engine = await loadEngine();
const [outbound, , hillstrom] = campaigns;

const newcomer = (id, meeting) => ({
  id,
  name: id,
  truth: Object.fromEntries(outbound.segments.map((segment) => [segment.id, { meeting }])),
});

const everything = (run) => ({
  snapshot: run.snapshot(),
  segment: run.inspect("CFO"),
  decisions: run.decisions(),
  drift: run.drift(),
  history: run.history("CFO"),
  record: run.record(),
});

test("finds a different winner in each segment of the demo, and never the planted lie", () => {
  const run = engine.simulate(outbound, { seed: 0 });
  run.tick(10_000);
  const { segments, arms, vetoes } = run.snapshot();
  expect(segments.map(({ leader }) => leader)).toEqual(["roi", "pricing", "quick"]);
  expect(arms.at(-1)).toEqual({ id: "lie", status: "vetoed", unprovenClaims: ["doubles-revenue"] });
  expect(segments.map((segment) => segment.arms.at(-1).sends)).toEqual([0, 0, 0]);
  expect(segments[0].sends / 10_000).toBeCloseTo(2 / 5, 1);
  expect(vetoes).toBe(10_000);
});

test("finds the Mens e-mail in every channel of Hillstrom's experiment", () => {
  const run = engine.simulate(hillstrom);
  run.tick(64_000);
  expect(run.snapshot().segments.map(({ leader }) => leader)).toEqual(["mens", "mens", "mens"]);
});

test("1,000 single ticks, each looked at, equal one fast-forward", () => {
  const [stepped, forwarded] = [engine.simulate(outbound), engine.simulate(outbound)];
  const seen = [];
  for (let tick = 1; tick <= 1000; tick++) {
    stepped.tick();
    stepped.inspect("CFO", { rounds: 10, seed: tick });
    seen.push(stepped.decision(tick));
  }
  forwarded.tick(1000);
  expect(everything(forwarded)).toEqual(everything(stepped));
  for (const tick of [1, 500, 800, 801, 1000])
    expect(forwarded.decision(tick)).toEqual(seen[tick - 1]);
});

test("reset returns to the campaign as loaded, and a clone keeps what was reset", () => {
  const [run, fresh] = [
    engine.simulate(outbound, { seed: 5 }),
    engine.simulate(outbound, { seed: 5 }),
  ];
  run.tick(300);
  run.inject(newcomer("new", 0.5));
  run.archive("roi");
  run.setGate(false);
  run.setClaimStatus("peers", "refuted");
  const [kept, before] = [run.clone(), everything(run)];
  run.reset();
  for (const each of [run, fresh]) each.tick(200);
  expect(everything(run)).toEqual(everything(fresh));
  expect(everything(kept)).toEqual(before);
});

test("an archived arm keeps its history, and an injected one starts from the prior", () => {
  const run = engine.simulate(outbound);
  run.tick(2000);
  const before = run.snapshot().segments[0].arms[0];
  run.archive("roi");
  run.inject(newcomer("new", 0.01));
  expect(run.snapshot().segments[0].arms.at(-1)).toMatchObject({ id: "new", alpha: 1, beta: 1 });
  run.tick(2000);
  expect(run.snapshot().segments[0].arms[0]).toEqual({ ...before, pBest: 0 });
  run.restore("roi");
  expect(run.snapshot().segments[0].leader).toBe("roi");
});

test("a rewound run follows its record until someone intervenes", () => {
  const live = engine.simulate(outbound);
  live.tick(100);
  live.setGate(false);
  const rewound = engine.simulate(outbound, live.record());
  rewound.tick(50);
  const branch = rewound.clone();
  branch.archive("peer");
  for (const each of [rewound, branch]) each.tick(100);
  expect([rewound.totals().gate, branch.totals().gate]).toEqual([false, true]);
  expect(branch.record().interventions).toEqual([{ tick: 50, kind: "archive", armId: "peer" }]);
});

test("ids that are special to JavaScript are ordinary ids", () => {
  const ids = ["__proto__", "constructor", "failure", "شريحة 🙂"];
  const truth = Object.fromEntries(ids.map((id) => [id, { meeting: 0.5, unsubscribe: 0 }]));
  const run = engine.simulate({
    version: 1,
    name: "",
    segments: ids.map((id) => ({ id, weight: 1 })),
    arms: [{ id: "a", name: "A", truth }],
  });
  expect(run.snapshot().segments.map(({ id }) => id)).toEqual(ids);
  expect(Object.keys(run.campaign().arms[0].truth).sort()).toEqual(ids.toSorted());
});

test("under any commands, counts add up and the saved record replays to the live run", () => {
  const armId = fc.constantFrom(...outbound.arms.map(({ id }) => id));
  const status = fc.constantFrom("verified", "unverified", "refuted");
  const command = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant("tick"), fc.nat(600)) },
    fc.tuple(fc.constant("setGate"), fc.boolean()),
    fc.tuple(fc.constantFrom("archive", "restore"), armId),
    fc.tuple(fc.constant("setClaimStatus"), fc.constantFrom("saves-22", "doubles-revenue"), status),
    fc.tuple(fc.constant("inject"), fc.double({ min: 0, max: 1, noNaN: true })),
  );
  fc.assert(
    fc.property(
      fc.maxSafeNat(),
      fc.array(command, { maxLength: 25, size: "max" }),
      (seed, commands) => {
        const live = engine.simulate(outbound, { seed });
        commands.forEach(([name, ...input], index) => {
          if (name === "inject") live.inject(newcomer(`new${index}`, input[0]));
          else live[name](...input);
        });
        const state = everything(live);
        const cells = state.snapshot.segments.flatMap(({ arms }) => arms);
        expect(cells.reduce((sum, { sends }) => sum + sends, 0)).toBe(state.snapshot.sends);
        expect(state.snapshot.exploits + state.snapshot.explores).toBe(state.snapshot.sends);
        for (const { alpha, beta, sends, meetings, unsubscribes } of cells) {
          expect([alpha, beta]).toEqual([1 + meetings, 1 + sends - meetings + 2 * unsubscribes]);
        }
        const record = JSON.parse(JSON.stringify(state.record));
        const replay = engine.simulate(record.campaign, record);
        replay.tick(record.ticks);
        expect(everything(replay)).toEqual(state);
        live.dispose();
        replay.dispose();
      },
    ),
    { seed: 2, numRuns: 60 },
  );
});
