import { randomLogNormal } from "d3-random";
import type { Judgement, Plan } from "../../bindings/types/plan.ts";
import {
  BASE_RATES,
  dateOf,
  planFromFile,
  send,
  sendsOf,
  totalsFile,
  worldOf,
  type Bench,
  type Week,
} from "./campaign.ts";
import { repeat, repeatInTurn, shareOf, type Figure } from "./figure.ts";

interface Trial {
  rates: number[][];
  /** By segment. */
  batches: number[];
  weeks?: number;
  firstLook?: number;
  /** The split is even, unless it follows the plan or a schedule. */
  split?: "plan" | ((week: number) => number[][]);
  noise?: (week: number) => Week["factor"];
  dated?: boolean;
}

/** Whether the test holds at any weekly look. */
async function everSeen({ engine, random }: Bench, trial: Trial, test: (plan: Plan) => boolean) {
  const { rates, batches, weeks = 26, firstLook = 1, split, dated = true } = trial;
  const world = worldOf(rates);
  let sends = rates.map((arms, at) => arms.map(() => Math.round((batches[at] ?? 0) / arms.length)));
  for (let week = 1; week <= weeks; week++) {
    if (typeof split === "function") sends = split(week);
    const start = dated ? dateOf(7 * (week - 1)) : undefined;
    send(world, sends, random, { start, factor: trial.noise?.(week) });
    if (week < firstLook && split !== "plan") continue;
    const plan = await planFromFile(engine, totalsFile(world), batches);
    if (week >= firstLook && test(plan)) return true;
    if (split === "plan") sends = sendsOf(plan);
  }
  return false;
}

const hasWinner = ({ verdict, runnerUp }: Judgement) => verdict === "winner" && runnerUp !== null;
const anyWinner = ({ overall, segments }: Plan) => [overall, ...segments].some(hasWinner);
const wins = (judgement: Judgement | undefined, arm: string) =>
  judgement !== undefined && hasWinner(judgement) && judgement.leader === arm;

export async function* falseWinners(bench: Bench): AsyncIterable<Figure> {
  const logNormal = (spread: number) => randomLogNormal.source(bench.random)(0, spread);
  const measure = async (
    name: string,
    atMost: number,
    trial: Trial,
    scale = 1,
    test = anyWinner,
  ) => ({
    name: `Wrong winner, ${name}`,
    ...shareOf(await repeatInTurn(bench.runs * scale, () => everSeen(bench, trial, test))),
    atMost,
  });
  const pair = { rates: [[0.02, 0.02]], batches: [2000] };
  yield await measure("two equal arms", 0.03, pair, 2);
  yield await measure("two equal arms, totals with no dates", 0.03, { ...pair, dated: false }, 2);
  for (const [spread, sends] of [
    [0.3, 1000],
    [0.3, 5000],
    [0.2, 20_000],
  ] as const) {
    const noisy = { ...pair, batches: [2 * sends], firstLook: 4, noise: () => logNormal(spread) };
    yield await measure(`arm-by-week noise of ${spread} at ${sends} an arm`, 0.1, noisy);
  }
  yield await measure("one arm after the other, in a better month", 0.05, {
    ...pair,
    weeks: 8,
    firstLook: 5,
    split: (week) => [week <= 4 ? [2000, 0] : [0, 2000]],
    noise: (week) => () => (week <= 4 ? 1 : 1.5),
  });
  const ownWeeks: Trial["noise"] = () => {
    const factors = repeat(4, logNormal(0.4));
    return (segment) => factors[segment] ?? 1;
  };
  yield await measure("four segments with their own weeks, following the plan", 0.05, {
    rates: BASE_RATES.map((rate) => [rate, rate]),
    batches: repeat(4, () => 2000),
    split: "plan",
    noise: ownWeeks,
  });
  const odd: Trial = {
    rates: [...repeat(9, () => [0.04, 0.02]), [0.02, 0.04]],
    batches: [...repeat(9, () => 1000), 100],
    split: "plan",
  };
  yield await measure("a small segment unlike nine others", 0.05, odd, 1 / 2, ({ segments }) =>
    wins(segments[9], "a0"),
  );
}

export async function* answers(bench: Bench): AsyncIterable<Figure> {
  const share = async (trial: Trial, test: (plan: Plan) => boolean) =>
    shareOf(await repeatInTurn(2 * bench.runs, () => everSeen(bench, trial, test)));
  const double = { rates: [[0.01, 0.02]], batches: [2000], weeks: 8 };
  const found = await share(double, ({ overall }) => wins(overall, "a1"));
  yield { name: "1% against 2% found by week 8", ...found, atLeast: 0.9 };
  const apart = { rates: [[0.2, 0.222]], batches: [2000] };
  const ties = await share(apart, ({ overall }) => overall.verdict === "tied");
  yield { name: "Tie ever called between arms 11% apart", ...ties };
}
