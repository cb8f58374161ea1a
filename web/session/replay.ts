import type { Simulation } from "../../bindings/types/simulation.ts";
import { sliceMs } from "../platform/workers/job.ts";

/** Splits the ticks from `start` to `end` so that the caller takes about one slice over each. */
export function* batches(start: number, end: number, largest = Infinity) {
  let size = 1000;
  for (let reached = start; reached < end;) {
    const count = Math.min(size, largest, end - reached);
    const began = performance.now();
    reached += count;
    yield { count, reached };
    // A timer may be too coarse to see a batch at all, so growth is capped.
    size = Math.ceil(count * Math.min(2, sliceMs / (performance.now() - began)));
  }
}

/** Runs a simulation up to a tick, and yields each tick that it reaches on the way. */
export function* tickTo(simulation: Simulation, tick: number): Generator<number, void> {
  for (const { count, reached } of batches(simulation.totals().ticks, tick)) {
    simulation.tick(count);
    yield reached;
  }
}
