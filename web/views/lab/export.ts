import type {
  Estimate,
  PolicyResult,
  RunColumns,
  StudyResult,
} from "../../../bindings/types/study.ts";
import { toCsv, type CsvCell } from "../../../lib/formats/csv.ts";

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
  };
}

/** One row a policy. */
export function summaryCsv(result: StudyResult): string {
  const rows = result.policies.map((policy) => summaryRow(result, policy));
  return toCsv([Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))]);
}

/** One row a policy and moment. */
export function curvesCsv({ policies, ticks }: StudyResult): string {
  const rows = policies.flatMap(({ id, curve: { mean, low, high } }) =>
    ticks.map((tick, at) => [id, tick, mean[at], low[at], high[at]]),
  );
  return toCsv([["policy", "sends", "regret", "regret_p10", "regret_p90"], ...rows]);
}

/** One row a policy and run. Runs are numbered from 1, as on the page. */
export function runsCsv({ firstSeed }: StudyResult, policies: readonly RunColumns[]): string {
  const header = ["policy", "run", "seed", "regret", "meetings", "unsubscribes", "found_best"];
  const parts = policies.map(({ id, regret, meetings, unsubscribes, foundBest }) =>
    toCsv(
      regret.map((lost, run) => {
        return [
          id,
          run + 1,
          firstSeed + run,
          lost,
          meetings[run],
          unsubscribes[run],
          foundBest[run],
        ];
      }),
    ),
  );
  return toCsv([header]) + parts.join("");
}
