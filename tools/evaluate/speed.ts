import type { ResultRow } from "../../bindings/types/plan.ts";
import { readResults } from "../../lib/results/index.ts";
import { BATCH, randomRows } from "../bench/jobs/plans.ts";
import { timeInTurn } from "../bench/measure.ts";
import { plainSplit } from "../bench/peers/d3-plan.ts";
import type { Bench } from "./campaign.ts";
import { EVERYTHING, followPlan } from "./field.ts";
import { medianOf, repeatInTurn, type Figure } from "./figure.ts";
import { drawTruth } from "./outbound.ts";

const INPUTS = 5;

/** The rows of a field campaign with replies, parts and wear, after following the plan. */
export async function fieldRows(bench: Bench): Promise<ResultRow[]> {
  const { run } = await followPlan(bench, drawTruth(bench, EVERYTHING, 26));
  return (await readResults(run.export())).rows;
}

export async function* speed(bench: Bench): AsyncIterable<Figure> {
  const planOf = (rows: ResultRow[]) => {
    const sends = Object.fromEntries(rows.map(({ segment }) => [segment, BATCH]));
    return () => bench.engine.plan(rows, { sends });
  };
  const ratio = (first: () => unknown, second: () => unknown) => {
    const [a, b] = timeInTurn(first, second);
    return a / b;
  };
  const overPeer = (rows: ResultRow[]) => ratio(() => plainSplit(rows, BATCH), planOf(rows));
  const weekly = (weeks: number, seed: number) => randomRows({ segments: 4, arms: 6, weeks }, seed);
  const seeds = Array.from({ length: INPUTS }, (_, seed) => seed);

  const small = seeds.map((seed) => overPeer(weekly(26, seed)));
  yield {
    name: "Speed over the d3-random peer, 4 × 6 with 26 weeks",
    ...medianOf(small),
    atLeast: 3,
  };
  const field = await repeatInTurn(INPUTS, async () => overPeer(await fieldRows(bench)));
  yield { name: "Speed over the d3-random peer, All", ...medianOf(field), atLeast: 1 };
  const growth = seeds.map((seed) => ratio(planOf(weekly(520, seed)), planOf(weekly(52, seed))));
  yield { name: "Time for 520 weeks over 52", ...medianOf(growth), atMost: 10 };
}
