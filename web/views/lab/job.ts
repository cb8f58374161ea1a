import type { Engine } from "../../../bindings/engine.ts";
import type { RunRange, StudyPart } from "../../../bindings/types/study.ts";
import { openStudy, type Setup } from "../../../lib/lab/setup.ts";
import { batches } from "../../session/replay.ts";

/** Performs some of a study's runs, and yields them as they finish. */
export function* studyRuns(
  { setup, range }: { setup: Setup; range: RunRange },
  engine: Engine,
): Generator<StudyPart, void> {
  const study = openStudy(engine, setup);
  try {
    let { from } = range;
    for (const { count } of batches(0, Infinity)) {
      const part = study.perform({ from, to: range.to }, count);
      yield part;
      from = part.to;
      if (from === range.to) return;
    }
  } finally {
    study.dispose();
  }
}
