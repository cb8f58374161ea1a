import { readFileSync } from "node:fs";
import { group, mean, sum } from "d3-array";
import { randomLogNormal } from "d3-random";
import { readTable } from "../../lib/results/index.ts";

export type Source = () => number;

/** Gives the rates of one six-arm test, each over their mean. */
export type Lifts = (random: Source) => number[];

const ARMS = 6;
const FEWEST_CLICKS_AN_ARM = 30;

function overTheirMean(rates: number[]): number[] {
  const average = mean(rates) ?? NaN;
  return rates.map((rate) => rate / average);
}

/** Log-normal, with a spread that varies between tests as it does in Upworthy's six-arm tests. */
export const generatedLifts: Lifts = (random) => {
  const logNormal = randomLogNormal.source(random);
  const spread = logNormal(Math.log(0.23), 0.4)();
  return overTheirMean(Array.from({ length: ARMS }, logNormal(0, spread)));
};

/** From a CSV of the Upworthy Research Archive: six-arm tests that average 30 clicks an arm. */
export async function upworthyLifts(path: string): Promise<Lifts> {
  const { header, rows } = await readTable(readFileSync(path));
  const column = (name: string) => {
    const index = header.indexOf(name);
    if (index < 0) throw new Error(`${path} has no column "${name}".`);
    return (row: string[]) => row[index];
  };
  const clicks = (row: string[]) => Number(column("clicks")(row));
  const impressions = (row: string[]) => Number(column("impressions")(row));
  const tests = [...group(rows, column("clickability_test_id")).values()]
    .filter((arms) => arms.length === ARMS && sum(arms, clicks) >= ARMS * FEWEST_CLICKS_AN_ARM)
    .map((arms) => overTheirMean(arms.map((arm) => clicks(arm) / impressions(arm))));
  if (tests.length === 0) throw new Error(`${path} has no six-arm test with enough clicks.`);
  return (random) => tests[Math.floor(random() * tests.length)] ?? [];
}
