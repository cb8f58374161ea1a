import { mean } from "d3-array";
import {
  BASE_RATES,
  coverageOf,
  evenSends,
  guideSends,
  HONEST_COVERAGE,
  KINDS,
  planFromFile,
  send,
  sendsOf,
  testRates,
  totalsFile,
  worldOf,
  type Bench,
  type Kind,
} from "./campaign.ts";
import { ratioOf, repeatInTurn, shareOf, type Figure } from "./figure.ts";

const BATCH = 500;
const TARGETS = { "same order": 0.43, "mild differences": 0.55, "own winners": 0.83 };

interface Variation {
  bases?: number[];
  arms?: number;
  weeks?: number;
}

/** One campaign under both policies. Coverage is taken over every cell, after every week. */
async function race(bench: Bench, kind: Kind, { bases, arms, weeks = 26 }: Variation) {
  const rates = testRates(bench, kind, bases, arms);
  const [planned, guided] = [worldOf(rates), worldOf(rates)];
  const coverage = [];
  let [ours, theirs] = [0, 0];
  let sends = evenSends(planned, BATCH);
  for (let week = 1; week <= weeks; week++) {
    const drawn = guided.map((cells) =>
      guideSends(
        bench,
        cells.map(({ row }) => row),
        BATCH,
      ),
    );
    theirs += send(guided, drawn, bench.random);
    ours += send(planned, sends, bench.random);
    const plan = await planFromFile(
      bench.engine,
      totalsFile(planned),
      rates.map(() => BATCH),
    );
    sends = sendsOf(plan);
    coverage.push(coverageOf(plan, rates.flat()));
  }
  return { ours, theirs, coverage: mean(coverage) ?? NaN };
}

export async function* meetings(bench: Bench): AsyncIterable<Figure> {
  for (const kind of KINDS) {
    const races = await repeatInTurn(2 * bench.runs, () => race(bench, kind, {}));
    yield { name: `Meetings lost, ${kind}`, ...ratioOf(races), atMost: TARGETS[kind] };
    yield {
      name: `Coverage, ${kind}`,
      ...shareOf(races.map(({ coverage }) => coverage)),
      ...HONEST_COVERAGE,
    };
  }
}

export async function* variations(bench: Bench): AsyncIterable<Figure> {
  // The last number scales the runs, so that each line takes about as long.
  const cases: [string, Kind, Variation, number][] = [
    ["one segment", "same order", { bases: [0.018] }, 1],
    ["one segment, 2 arms", "same order", { bases: [0.018], arms: 2 }, 1],
    ["2 arms, own winners", "own winners", { arms: 2 }, 1],
    ["20 arms, mild differences", "mild differences", { arms: 20 }, 1 / 5],
    ["100 weeks, mild differences", "mild differences", { weeks: 100 }, 1 / 5],
    [
      "rates near 20%, mild differences",
      "mild differences",
      { bases: BASE_RATES.map((rate) => 12 * rate) },
      1 / 2,
    ],
  ];
  for (const [name, kind, variation, scale] of cases) {
    const races = await repeatInTurn(bench.runs * scale, () => race(bench, kind, variation));
    yield { name: `Meetings lost, ${name}`, ...ratioOf(races), atMost: 1 };
  }
}
