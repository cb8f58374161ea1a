import type { Engine } from "../../../../bindings/engine.ts";
import type { RunRecord } from "../../../../bindings/types/simulation.ts";
import { csvFile } from "../../../../lib/formats/csv.ts";
import { logHeader, logWriter } from "../../../../lib/formats/decision-log.ts";
import { batches, tickTo } from "../../../session/replay.ts";

/** About 850 MB of text. A longer run is exported in parts. */
export const maxTicksInLog = 10_000_000;

/** Replays a run and lists each send later than tick `after`. Yields the tick it has reached. */
export function* decisionLog(
  { record, after = 0 }: { record: RunRecord; after?: number },
  engine: Engine,
): Generator<number, Blob> {
  const run = engine.simulate(record.campaign, record);
  try {
    yield* tickTo(run, after);
    const linesOf = logWriter(record);
    const parts: Blob[] = [];
    const last = Math.min(record.ticks, after + maxTicksInLog);
    for (const { count, reached } of batches(after, last, engine.limits.tracedTicks)) {
      // As a Blob, each part leaves the script's heap.
      parts.push(new Blob([linesOf(run.trace(count))]));
      yield reached;
    }
    return csvFile(logHeader, ...parts);
  } finally {
    run.dispose();
  }
}
