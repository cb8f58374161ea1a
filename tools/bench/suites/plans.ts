import { randomLcg } from "d3-random";
import { loadEngine } from "../../../bindings/engine.ts";
import { nativeEngine } from "../../drive-native.ts";
import { generatedLifts } from "../../evaluate/lifts.ts";
import { fieldRows } from "../../evaluate/speed.ts";
import { runInBrowser } from "../../in-browser.ts";
import { inRoot } from "../../paths.ts";
import measurePlans, { BATCH, randomRows, SHAPES, sizeOf } from "../jobs/plans.ts";
import { timeInTurn, type Row } from "../measure.ts";
import { plainSplit } from "../peers/d3-plan.ts";

const native = nativeEngine();

async function fieldPlan(): Promise<Row> {
  const engine = await loadEngine();
  const rows = await fieldRows({ engine, random: randomLcg(1), lifts: generatedLifts, runs: 1 });
  const [seconds, peer] = timeInTurn(
    () => engine.plan(rows, { fillSends: true }),
    () => plainSplit(rows, BATCH),
  );
  const size = "4 × 12 arms, 26 weeks of daily replies and parts";
  return {
    job: "Plan",
    through: "Node",
    size,
    seconds,
    peer: { name: "unpooled split on d3-random", seconds: peer },
    target: 1,
  };
}

export default async function* plans(): AsyncIterable<Row> {
  yield* await measurePlans("Node");
  yield await fieldPlan();
  yield* await runInBrowser<Row[]>("Chromium", inRoot("tools/bench/jobs/plans.ts"), "Chromium");
  for (const shape of SHAPES) {
    const seconds = native.timePlan(randomRows(shape, 1), BATCH);
    yield { job: "Plan", through: "native", size: sizeOf(shape), seconds };
  }
}
