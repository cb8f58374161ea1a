import { mean, sum } from "d3-array";
import type { Goal, NewTest } from "../../bindings/types/plan.ts";
import {
  dateOf,
  evenSends,
  planFor,
  send,
  sendsOf,
  testRates,
  worldOf,
  type Bench,
} from "./campaign.ts";
import { medianOf, ratioOf, repeat, shareOf, type Figure } from "./figure.ts";

const QUARTER = 13;
const CLOSE = { atLeast: 0.75, atMost: 1.25 };

const TESTS: NewTest[] = [
  { rate: 0.015, weeklySends: 2000, arms: 2, lift: 1.4 },
  { rate: 0.01, weeklySends: 5000, arms: 5, lift: 1.6 },
  { rate: 0.02, weeklySends: 12_000, arms: 3 },
];

function ratesOf(bench: Bench, { rate, arms, lift }: NewTest): number[] {
  const lifts = lift
    ? [lift, ...repeat(arms - 1, () => 1)]
    : testRates(bench, "same order", [rate], arms).flat();
  return lifts.map((own) => (rate * own * arms) / sum(lifts));
}

/** After each week: the plan, and the meetings that have been gained over an even split. */
function* weeksOf(bench: Bench, test: NewTest, goal: Goal) {
  const rates = ratesOf(bench, test);
  const world = worldOf([rates]);
  const evenLoss = test.weeklySends * (Math.max(...rates) - (mean(rates) ?? NaN));
  let sends = evenSends(world, test.weeklySends);
  for (let week = 1, gained = 0; ; week++) {
    gained += evenLoss - send(world, sends, bench.random, { start: dateOf(7 * week) });
    const plan = planFor(bench.engine, world, test.weeklySends, { goal });
    yield { week, plan, gained, rows: world.flat().map(({ row }) => row) };
    sends = sendsOf(plan);
  }
}

/** The weeks to an answer, up to `longest`, and what was forecast after the second. */
function waitFor(bench: Bench, test: NewTest, longest: number) {
  let said = NaN;
  for (const { week, plan } of weeksOf(bench, test, "answer")) {
    if (plan.overall.sendsNeeded === 0 || week > longest) return { week, said };
    if (week === 2) said = plan.overall.weeksNeeded ?? NaN;
  }
  return { week: NaN, said };
}

/** The gain of a quarter that starts after `start` weeks, and what was forecast for it then. */
function gainFrom(bench: Bench, test: NewTest, start: number) {
  let [ours, before] = [bench.engine.forecast(test).gain, 0];
  for (const { week, gained, rows } of weeksOf(bench, test, "meetings")) {
    if (week === start) {
      ours = bench.engine.forecast({ rows, options: { sends: { s0: test.weeklySends } } }).gain;
      before = gained;
    }
    if (week === start + QUARTER) return { ours, theirs: gained - before };
  }
  return { ours, theirs: NaN };
}

export function* forecasts(bench: Bench): Iterable<Figure> {
  for (const test of TESTS) {
    const asked = test.lift ? `, lift ${test.lift}` : "";
    const name = `${test.arms} arms at ${test.weeklySends} a week${asked}`;
    const { weeksToAnswer, smallestLift } = bench.engine.forecast(test);
    const weeks = weeksToAnswer ?? NaN;
    const waits = repeat(bench.runs, () => waitFor(bench, test, 4 * weeks));
    yield {
      name: `Forecast over simulated weeks, ${name}`,
      ...medianOf(waits.map(({ week }) => weeks / week)),
      ...CLOSE,
    };
    const gains = (start: number) =>
      ratioOf(repeat(bench.runs, () => gainFrom(bench, test, start)));
    yield { name: `Forecast over simulated gain, ${name}`, ...gains(0), ...CLOSE };
    if (test.lift) {
      // The other arms are at the given rate, so the average is above it.
      const lift = smallestLift ?? NaN;
      const least = { ...test, lift, rate: (test.rate * (test.arms - 1 + lift)) / test.arms };
      const found = repeat(bench.runs, () => waitFor(bench, least, QUARTER).week <= QUARTER);
      yield { name: `Smallest lift found in a quarter, ${name}`, ...shareOf(found) };
    } else {
      // A forecast beyond the longest wait can't be compared with it.
      const underWay = waits
        .filter(({ said }) => said < 2 * weeks)
        .map(({ week, said }) => said / (week - 2));
      yield {
        name: `Forecast over simulated weeks, under way, ${name}`,
        ...medianOf(underWay),
        ...CLOSE,
      };
      yield { name: `Forecast over simulated gain, under way, ${name}`, ...gains(2), ...CLOSE };
    }
  }
}
