import { loadEngine } from "../../../bindings/engine.ts";
import type { Belief } from "../../../bindings/types/beliefs.ts";
import { randomBeliefs, several } from "../inputs.ts";
import { timeInTurn, type Row } from "../measure.ts";
import { monteCarlo } from "../peers/d3-random.ts";
import { pBest } from "../peers/jstat.ts";

export const ARMS = [3, 5, 10, 20, 50];
export const ROUNDS = 1000;

export default async function measureComparisons(through: Row["through"]): Promise<Row[]> {
  const engine = await loadEngine();
  return ARMS.flatMap((arms) => {
    const inputs = several((seed) => randomBeliefs(arms, seed));
    for (const beliefs of inputs) {
      const theirs = pBest(beliefs);
      if (engine.pBest(beliefs).some((p, arm) => !(Math.abs(p - (theirs[arm] ?? NaN)) < 1e-4))) {
        throw new Error("The engine and jStat disagree, so their times cannot be compared.");
      }
    }
    const onAll = (job: (beliefs: Belief[]) => unknown) => () => inputs.map(job);
    const [sampled, d3, exact, jStat, whole] = timeInTurn(
      onAll((beliefs) => engine.compare(beliefs, { rounds: ROUNDS })),
      onAll((beliefs) => monteCarlo(beliefs, ROUNDS)),
      onAll((beliefs) => engine.pBest(beliefs)),
      onAll(pBest),
      onAll((beliefs) => engine.compare(beliefs)),
    );
    const each = (seconds: number) => seconds / inputs.length;
    const row = (job: string, seconds: number) => ({
      job,
      through,
      size: `${arms} arms`,
      seconds: each(seconds),
    });
    return [
      {
        ...row("Monte Carlo refresh", sampled),
        peer: { name: "d3-random", seconds: each(d3) },
        target: 15,
      },
      { ...row("Exact P(best)", exact), peer: { name: "jStat", seconds: each(jStat) }, target: 20 },
      row("Whole exact comparison", whole),
    ];
  }).sort((a, b) => a.job.localeCompare(b.job));
}
