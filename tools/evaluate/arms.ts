import { sum } from "d3-array";
import type { Plan } from "../../bindings/types/plan.ts";
import {
  BASE_RATES,
  evenSends,
  newCell,
  planFor,
  planFromFile,
  send,
  sendsOf,
  testRates,
  totalsFile,
  worldOf,
  type Bench,
  type World,
} from "./campaign.ts";
import { repeat, repeatInTurn, shareOf, type Figure } from "./figure.ts";

const WEEKLY_SENDS = 1000;
const HEALTHY_BURN = 0.003;

interface Shape {
  name: string;
  bases: number[];
  arms: number;
}

const SHAPES: Shape[] = [
  { name: "3 arms", bases: [0.018], arms: 3 },
  { name: "6 arms", bases: [0.018], arms: 6 },
  { name: "4 segments of 6 arms", bases: BASE_RATES, arms: 6 },
];

/** The first arm books best, however narrowly. */
function burningWorld(bench: Bench, { bases, arms }: Shape, firstBurn: number): World {
  const rates = testRates(bench, "same order", bases, arms);
  const world = worldOf(rates.map((segment) => segment.toSorted((a, b) => b - a)));
  for (const cells of world) {
    cells.forEach((cell, arm) => (cell.burn = arm === 0 ? firstBurn : HEALTHY_BURN));
  }
  return world;
}

/** Whether the test holds after any of the weeks. */
async function ever(
  bench: Bench,
  world: World,
  weeks: number,
  test: (plan: Plan, week: number) => boolean,
) {
  const batches = world.map(() => WEEKLY_SENDS / world.length);
  let sends = evenSends(world, WEEKLY_SENDS / world.length);
  for (let week = 1; week <= weeks; week++) {
    send(world, sends, bench.random);
    const plan = await planFromFile(bench.engine, totalsFile(world), batches);
    if (test(plan, week)) return true;
    sends = sendsOf(plan);
  }
  return false;
}

const isContained = ({ segments }: Plan, week: number) =>
  segments.every(({ arms }) => arms[0]?.status === "held") ||
  (week === 6 && sum(segments, ({ arms }) => arms[0]?.sends) < 0.02 * WEEKLY_SENDS);

const holdsAny = ({ segments }: Plan) =>
  segments.some(({ arms }) => arms.some(({ status }) => status === "held"));

export async function* burn(bench: Bench): AsyncIterable<Figure> {
  for (const shape of SHAPES) {
    const caught = await repeatInTurn(2 * bench.runs, () =>
      ever(bench, burningWorld(bench, shape, 0.02), 6, isContained),
    );
    const name = `2% burner held, or under 2% of sends, by week six, ${shape.name}`;
    yield { name, ...shareOf(caught), atLeast: 0.95 };
    const alarms = await repeatInTurn(bench.runs / 2, () =>
      ever(bench, burningWorld(bench, shape, HEALTHY_BURN), 26, holdsAny),
    );
    yield { name: `Healthy arm held in 26 weeks, ${shape.name}`, ...shareOf(alarms), atMost: 0.02 };
  }
}

function newcomerLeads({ engine, random }: Bench, rates: number[], batch: number): boolean {
  const world = worldOf([rates]);
  for (let week = 1; week < 12 + 8; week++) {
    if (week === 12) world[0]?.push(newCell(0, rates.length, 0.04));
    send(world, sendsOf(planFor(engine, world, batch)), random);
  }
  return planFor(engine, world, batch).segments[0]?.leader === `a${rates.length}`;
}

export function* newcomers(bench: Bench): Iterable<Figure> {
  const cases: [number[], number][] = [
    [[0.02, 0.015, 0.01], 1000],
    [[0.02, 0.01, 0.01, 0.01, 0.01], 500],
  ];
  for (const [rates, batch] of cases) {
    const led = repeat(bench.runs, () => newcomerLeads(bench, rates, batch));
    const name = `4% newcomer leads after eight weeks, ${rates.length} older arms, ${batch} a week`;
    yield { name, ...shareOf(led), atLeast: 0.9 };
  }
}
