import { loadEngine } from "../../../bindings/engine.ts";
import { randomCampaign, several, type Shape } from "../inputs.ts";
import { timeInTurn, type Row } from "../measure.ts";
import * as peer from "../peers/d3-random.ts";

interface Case extends Shape {
  ticks: number;
  target?: number;
  note?: string;
  /** One call for each tick. */
  singly?: boolean;
}

export const CASES: Case[] = [
  { arms: 3, ticks: 1e5, target: 5 },
  { arms: 5, ticks: 1e5, target: 15 },
  { arms: 10, ticks: 1e5, target: 5 },
  { arms: 20, ticks: 1e5, target: 5 },
  { arms: 50, ticks: 1e5, target: 20 },
  { arms: 5, ticks: 1e6, target: 15 },
  { arms: 5, ticks: 1e4 },
  { arms: 50, ticks: 1e4 },
  { arms: 5, ticks: 1e3, target: 8, note: "a first fast-forward, set-up included" },
  { arms: 50, ticks: 1e3, note: "a first fast-forward, set-up included" },
  { arms: 6, segments: 4, rates: [0.01, 0.03], ticks: 1e5, target: 5, note: "4 segments at 1–3%" },
  { arms: 5, rates: [0.2, 0.2], ticks: 1e5, target: 5, note: "identical arms, the worst case" },
  { arms: 5, ticks: 1e4, singly: true, target: 5, note: "one call for each tick" },
];

export const sizeOf = ({ arms, ticks }: Case) =>
  `${arms} arms, ${ticks.toLocaleString("en")} ticks`;

/** Whole runs from no evidence, each on its own campaign. Times are for one tick. */
export default async function measureTicks(through: Row["through"], cases = CASES): Promise<Row[]> {
  const engine = await loadEngine();
  return cases.map((each) => {
    const { ticks, target, note } = each;
    const campaigns = several((seed) => randomCampaign(each, seed));
    const calls = each.singly ? ticks : 1;
    let seed = 0;
    // The peer's cost does not depend on the rates, so one campaign is a fair sample of it.
    const [ours, theirs] = timeInTurn(
      () => {
        for (const campaign of campaigns) {
          const run = engine.simulate(campaign, { seed: seed++ });
          for (let call = 0; call < calls; call++) run.tick(ticks / calls);
          run.dispose();
        }
      },
      () => peer.ticks(randomCampaign(each, seed++), ticks),
    );
    return {
      job: "Tick",
      through,
      size: sizeOf(each),
      seconds: ours / campaigns.length / ticks,
      peer: { name: "d3-random", seconds: theirs / ticks },
      target,
      note,
    };
  });
}
