import type { Engine } from "../../../../bindings/engine.ts";
import type { Campaign } from "../../../../bindings/types/campaign.ts";
import type { RunRecord, Trace } from "../../../../bindings/types/simulation.ts";
import { csvCell, csvFile, toCsv } from "../../../../lib/formats/csv.ts";
import { batches, tickTo } from "../../../session/replay.ts";

/** About 700 MB of text. A longer run is exported in parts. */
export const maxTicksInLog = 10_000_000;

const header = ["tick", "segment", "arm", "arm_name", "choice", "draw", "outcome"];

/** Names are escaped once, not once a row. */
function labelsOf({ segments, arms }: Campaign) {
  return {
    segments: segments.map(({ id }) => csvCell(id)),
    arms: arms.map(({ id, name }) => `${csvCell(id)},${csvCell(name)}`),
  };
}

function rowsOf(trace: Trace, { segments, arms }: ReturnType<typeof labelsOf>): string {
  const { segment, arm, choice, draw, outcome } = trace;
  const row = (tick: number, i: number) =>
    `${tick},${segments[segment[i] ?? 0] ?? ""},${arms[arm[i] ?? 0] ?? ""},${choice[i] ?? ""},${draw[i] ?? ""},${outcome[i] ?? ""}\r\n`;
  return trace.tick.map(row).join("");
}

/** Replays a run and lists each send later than tick `after`. Yields the tick it has reached. */
export function* decisionLog(
  { record, after = 0 }: { record: RunRecord; after?: number },
  engine: Engine,
): Generator<number, Blob> {
  const run = engine.simulate(record.campaign, record);
  try {
    yield* tickTo(run, after);
    const injected = record.interventions.flatMap((act) => (act.kind === "inject" ? act.arm : []));
    const labels = labelsOf({ ...record.campaign, arms: [...record.campaign.arms, ...injected] });
    const parts: Blob[] = [];
    const last = Math.min(record.ticks, after + maxTicksInLog);
    for (const { count, reached } of batches(after, last, engine.limits.tracedTicks)) {
      // As a Blob, each part leaves the script's heap.
      parts.push(new Blob([rowsOf(run.trace(count), labels)]));
      yield reached;
    }
    return csvFile(toCsv([header]), ...parts);
  } finally {
    run.dispose();
  }
}
