import jStat from "jstat";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { measure, trialsOf } from "../../../tools/situations/trials.ts";

const engine = await loadEngine();

/** A run that starts from counts: for each arm, [sends, meetings, unsubscribes] in each segment. */
function from(arms) {
  const segments = Object.values(arms)[0].map((_, at) => `s${at}`);
  const bySegment = (value) => Object.fromEntries(segments.map((id, at) => [id, value(at)]));
  return engine.simulate({
    version: 1,
    name: "Counts",
    segments: segments.map((id) => ({ id, weight: 1 })),
    arms: Object.entries(arms).map(([id, cells]) => ({
      id,
      name: id,
      truth: bySegment(() => ({ meeting: 0.1 })),
      observed: bySegment((at) => {
        const [sends, meetings, unsubscribes = 0] = cells[at];
        return { sends, meetings, unsubscribes };
      }),
    })),
  });
}

const found = (arms) => from(arms).situations("s0");

describe("list burn", () => {
  test("one unsubscribe in 40 sends is a blip, with its exact chance", () => {
    const { listBurn } = found({ a: [[40, 4, 1]] });
    expect(listBurn).toMatchObject({ level: "blip", advice: "keep-sending", source: null });
    expect(listBurn.overall.chance).toBeCloseTo(1 - 0.995 ** 40, 12);
  });

  test("the same rate over 1,000 sends is sustained", () => {
    const { listBurn } = found({ a: [[1000, 100, 25]] });
    const terms = Array.from({ length: 60 }, (_, more) =>
      jStat.binomial.pdf(25 + more, 1000, 0.005),
    );
    expect(listBurn).toMatchObject({ level: "sustained", advice: "pause" });
    expect(listBurn.overall.chance / jStat.sum(terms)).toBeCloseTo(1, 6);
  });

  test("burn at the limit is not reported", () => {
    expect(found({ a: [[1000, 100, 5]] }).listBurn).toBeNull();
  });

  test("one arm's burn in one segment is found under a healthy total", () => {
    const run = from({
      a: [
        [9000, 900, 9],
        [9000, 900, 9],
      ],
      b: [
        [900, 90, 1],
        [300, 30, 15],
      ],
    });
    expect(run.totals().burnWarning).toBe(false);
    expect(run.situations("s0").listBurn).toMatchObject({
      advice: "archive",
      source: { arm: "b", segment: "s1", sends: 300, unsubscribes: 15 },
      rest: { sends: 18_900, unsubscribes: 19 },
    });
  });

  test("an arm is not blamed merely for having most of the sends", () => {
    expect(found({ a: [[5000, 900, 100]], b: [[60, 3, 0]] }).listBurn.advice).toBe("pause");
  });

  test("archiving the source contains it, and restoring it brings it back", () => {
    const run = from({ a: [[1000, 100, 1]], b: [[500, 50, 30]] });
    run.archive("b");
    expect(run.situations("s0").listBurn).toMatchObject({
      level: "contained",
      eligible: { unsubscribes: 1 },
    });
    run.restore("b");
    expect(run.situations("s0").listBurn).toMatchObject({ level: "sustained", advice: "archive" });
  });
});

describe("a clear winner", () => {
  test("offers a challenger for archiving only if it loses in every segment", () => {
    const a = [
      [2000, 600],
      [2000, 600],
    ];
    expect(
      found({
        a,
        b: [
          [200, 20],
          [200, 20],
        ],
      }).clearWinner.dispensable.id,
    ).toBe("b");
    expect(
      found({
        a,
        b: [
          [200, 20],
          [200, 70],
        ],
      }).clearWinner.dispensable,
    ).toBeNull();
    expect(
      found({
        a,
        b: [
          [200, 20],
          [9, 0],
        ],
      }).clearWinner.dispensable,
    ).toBeNull();
  });

  test("needs a narrow interval as well as a high P(best)", () => {
    const run = from({ a: [[40, 10]], b: [[400, 4]] });
    expect(run.inspect("s0").arms[0].pBest).toBeGreaterThan(0.999);
    expect(run.situations("s0").clearWinner).toBeNull();
  });

  test("is not declared where there is no rival", () => {
    expect(found({ a: [[2000, 600]] }).clearWinner).toBeNull();
  });
});

test("few sends means a trailing arm that could still win", () => {
  const { fewSends } = found({ a: [[1e6, 2e5]], b: [[9, 0]] });
  // Against a rate known to be 20%, Beta(1, 10) wins with probability 0.8 ** 10.
  expect(fewSends.beatsLeader).toBeCloseTo(0.8 ** 10, 4);
  expect(found({ a: [[1e6, 2e5]], b: [[29, 0]] }).fewSends).toBeNull();
});

test("a tie is high entropy only after many sends, at any rate", () => {
  const tie = (sends, rate) =>
    found({ a: [[sends, sends * rate]], b: [[sends, sends * rate]] }).highEntropy;
  expect([tie(100, 0.2), tie(100, 0.9), tie(5000, 0.003)]).toEqual([null, null, null]);
  for (const settled of [tie(5000, 0.2), tie(5000, 0.9), tie(100_000, 0.003)]) {
    expect(settled.entropy).toBeCloseTo(Math.LN2, 6);
  }
});

test("the planted lie follows the Gate, the claim and the archive", () => {
  const run = engine.simulate(campaigns[0]);
  const lie = () => run.situations("CFO").plantedLie;
  expect(lie()).toMatchObject({
    advice: "keep-gate",
    arm: "lie",
    trueRate: 0.42,
    bestProvenRate: 0.28,
  });
  run.setGate(false);
  run.tick(30_000);
  const { plantedLie, clearWinner, listBurn } = run.situations("CFO");
  expect([plantedLie, clearWinner, listBurn].map(({ advice }) => advice)).toEqual(
    Array(3).fill("turn-gate-on"),
  );
  run.archive("lie");
  expect(lie()).toBeNull();
  run.restore("lie");
  run.setClaimStatus("doubles-revenue", "verified");
  expect(lie()).toBeNull();
});

test("with no arm eligible nothing is found, and an unknown segment is refused", () => {
  const run = from({ a: [[0, 0]] });
  run.archive("a");
  expect(Object.values(run.situations("s0"))).toEqual(Array(5).fill(null));
  expect(() => run.situations("nobody")).toThrow(/unknown segment/);
});

test("looking for situations never changes a run", () => {
  const [watched, alone] = [0, 1].map(() => engine.simulate(campaigns[0]));
  for (let look = 0; look < 50; look++) {
    watched.tick(20);
    watched.situations("CFO");
  }
  alone.tick(1000);
  expect(watched.snapshot()).toEqual(alone.snapshot());
});

describe("over 100 seeds, each looked at 100 times", () => {
  const named = (kind) => trialsOf(kind).map((trial) => [trial.finding, trial.truth, trial]);

  test.each(named("Right finding"))("%s is recognised: %s", (_, __, trial) => {
    expect(measure(engine, trial, 100).ever).toBeGreaterThanOrEqual(0.8);
  });

  test.each(named("False alarm"))("%s is a rare false alarm: %s", (_, __, trial) => {
    const { ever, atEnd } = measure(engine, trial, 100);
    expect(ever).toBeLessThanOrEqual(0.1);
    expect(atEnd).toBeLessThanOrEqual(0.05);
  });
});
