import type {
  Estimate,
  PolicyResult,
  RunColumns,
  StudyResult,
} from "../../bindings/types/study.ts";
import { toCsv, type CsvCell } from "../formats/csv.ts";
import { namesIn, type Setup } from "./setup.ts";

/** What a study was run under: all of its setup but the arms and their rates or counts. */
export function conditionsOf({ weekly }: StudyResult, setup: Setup): object {
  const conditions =
    "results" in setup ? { ...setup.results.plan, ...weekly } : setup.campaign.conditions;
  return { campaign: namesIn(setup).name, ...setup.options, runs: undefined, ...conditions };
}

const conditionsCell = (result: StudyResult, setup: Setup) =>
  JSON.stringify(conditionsOf(result, setup));

function withError(name: string, estimate?: Estimate): Record<string, CsvCell> {
  return { [name]: estimate?.mean, [`${name}_se`]: estimate?.standardError };
}

function summaryRow({ sends, runs, gate }: StudyResult, policy: PolicyResult) {
  const gateOff = gate?.policy === policy.id ? gate : undefined;
  return {
    policy: policy.id,
    sends,
    runs,
    ...withError("regret", policy.regret),
    regret_p10: policy.spread.low.regret,
    regret_median: policy.spread.median.regret,
    regret_p90: policy.spread.high.regret,
    ...withError("regret_over_least", policy.behindBest),
    ...withError("meetings", policy.meetings),
    ...withError("meetings_over_even", policy.gained),
    runs_ahead_of_even: policy.aheadOfEven,
    ...withError("found_best", policy.foundBest),
    ...withError("ended_on_best", policy.endedOnBest),
    ...withError("unsubscribes", policy.unsubscribes),
    ...withError("more_meetings_without_gate", gateOff?.meetings),
    ...withError("more_unsubscribes_without_gate", gateOff?.unsubscribes),
    meetings_over_even_p10: policy.gainRange[0],
    meetings_over_even_p90: policy.gainRange[1],
  };
}

/** One row a policy. */
export function summaryCsv(result: StudyResult, setup: Setup): string {
  const conditions = conditionsCell(result, setup);
  const rows = result.policies.map((policy) => ({ ...summaryRow(result, policy), conditions }));
  return toCsv([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))]);
}

/** One row a policy and moment. */
export function curvesCsv(result: StudyResult, setup: Setup): string {
  const rows = result.policies.flatMap(({ id, curve: { mean, low, high } }) =>
    result.ticks.map((tick, at): CsvCell[] => [id, tick, mean[at], low[at], high[at]]),
  );
  return longCsv(
    ["policy", "sends", "regret", "regret_p10", "regret_p90"],
    rows,
    conditionsCell(result, setup),
  );
}

/** One row a policy and run. Runs are numbered from 1, as on the page. */
export function runsCsv(
  result: StudyResult,
  setup: Setup,
  policies: readonly RunColumns[],
): string {
  const header = ["policy", "run", "seed", "regret", "meetings", "unsubscribes", "found_best"];
  const rows = policies.flatMap(({ id, regret, meetings, unsubscribes, foundBest }) =>
    regret.map((lost, run): CsvCell[] => [
      id,
      run + 1,
      result.firstSeed + run,
      lost,
      meetings[run],
      unsubscribes[run],
      foundBest[run],
    ]),
  );
  return longCsv(header, rows, conditionsCell(result, setup));
}

/** A long table has the conditions in its first row alone. */
function longCsv(header: string[], rows: CsvCell[][], conditions: string): string {
  rows.forEach((row, at) => row.push(at === 0 ? conditions : null));
  return toCsv([[...header, "conditions"]]) + toCsv(rows);
}
