import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { scipyAnswers } from "./scipy-answers.js";

const engine = await loadEngine();

test("three sends and one meeting, against two misses", () => {
  const { arms, beats, entropy, leader } = engine.compare([
    { alpha: 2, beta: 3 },
    { alpha: 1, beta: 3 },
  ]);
  expect(arms[0].mean).toBe(0.4);
  expect(arms[0].variance).toBeCloseTo(0.04, 15);
  expect(arms.map(({ mode }) => mode)).toEqual([1 / 3, null]);
  expect(arms[0].interval.map((end) => (100 * end).toFixed(3))).toEqual(["6.759", "80.588"]);
  expect(arms[0].kl).toBeCloseTo(Math.log(12) - 9 / 4, 12);
  // ∫ 12x(1-x)² (1 - (1-x)³) dx
  expect(arms[0].pBest).toBeCloseTo(5 / 7, 8);
  expect(arms[0].standardError).toBeNull();
  expect(beats).toEqual([
    [null, expect.closeTo(5 / 7, 8)],
    [expect.closeTo(2 / 7, 8), null],
  ]);
  expect(entropy).toBeCloseTo(Math.log(7) - (5 * Math.log(5) + 2 * Math.log(2)) / 7, 8);
  expect(leader).toBe(0);
});

test("Hillstrom's conversions give the known P(best) of the Mens e-mail", () => {
  const channels = [
    [
      [2577, 44],
      [2579, 36],
      [2606, 18],
    ],
    [
      [9240, 100],
      [9454, 67],
      [9327, 50],
    ],
    [
      [9490, 123],
      [9354, 86],
      [9373, 54],
    ],
  ];
  const belief = ([sends, meetings]) => ({ alpha: 1 + meetings, beta: 1 + sends - meetings });
  expect(channels.map((arms) => engine.pBest(arms.map(belief))[0].toFixed(3))).toEqual([
    "0.816",
    "0.997",
    "0.993",
  ]);
});

test("matches the reference answers from SciPy and mpmath within 1e-6", () => {
  const near = (value) => expect.closeTo(value, 6);
  for (const { arms, firstBeatsSecond } of scipyAnswers) {
    const comparison = engine.compare(arms.map(([alpha, beta]) => ({ alpha, beta })));
    expect(comparison.beats[0][1]).toEqual(near(firstBeatsSecond));
    expect(comparison.arms).toMatchObject(
      arms.map(([, , pBest, expectedLoss, low, high, kl]) => ({
        pBest: near(pBest),
        expectedLoss: near(expectedLoss),
        interval: [near(low), near(high)],
        kl: near(kl),
      })),
    );
  }
});

test("Monte Carlo counts whole rounds, repeats for a seed and reports its error", () => {
  const beliefs = [
    { alpha: 2, beta: 3 },
    { alpha: 1, beta: 3 },
  ];
  const sampled = engine.compare(beliefs, { rounds: 1000, seed: 0 });
  const { pBest, standardError } = sampled.arms[0];
  expect(pBest * 1000).toBeCloseTo(Math.round(pBest * 1000), 9);
  expect(standardError).toBeCloseTo(Math.sqrt((pBest * (1 - pBest)) / 1000), 12);
  expect(Math.abs(pBest - 5 / 7)).toBeLessThan(4 * standardError);
  expect(engine.compare(beliefs, { rounds: 1000, seed: 0 })).toEqual(sampled);
  expect(engine.compare(beliefs, { rounds: 1000, seed: 1 })).not.toEqual(sampled);
});

test("probabilities sum to 1, pairs are complements, and order does not matter", () => {
  const shape = fc
    .double({ min: -2, max: 12, noNaN: true })
    .map((power) => Math.max(0.01, 10 ** power));
  const beliefLists = fc.array(fc.record({ alpha: shape, beta: shape }), {
    minLength: 2,
    maxLength: 8,
  });
  fc.assert(
    fc.property(beliefLists, (beliefs) => {
      const { arms, beats } = engine.compare(beliefs);
      expect(arms.reduce((sum, { pBest }) => sum + pBest, 0)).toBeCloseTo(1, 12);
      expect(beats[0][1] + beats[1][0]).toBeCloseTo(1, 12);
      expect(engine.pBest(beliefs.toReversed()).at(-1)).toBeCloseTo(arms[0].pBest, 7);
      expect(engine.compare(beliefs.slice(0, 2)).arms[0].pBest).toBeCloseTo(beats[0][1], 6);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
