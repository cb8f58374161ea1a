import { own } from "./handle.ts";
import { unwrap, type RawModule, type RawSimulation } from "./raw.ts";
import type { Simulation } from "./types/simulation.ts";

/** Takes ownership of the handle. */
export function wrapSimulation(raw: RawModule, handle: RawSimulation): Simulation {
  const { use: run, dispose } = own(handle, "simulation");
  const address = handle.address();
  return {
    tick(count = 1) {
      const live = run();
      if (count !== 1 || !raw._step(address)) unwrap(live.tick(count));
    },
    seek: (tick) => unwrap(run().seek(tick)),
    replayStart: (tick) => unwrap(run().replayStart(tick)),
    trace: (count) => unwrap(run().trace(count)),
    setGate: (on) => unwrap(run().setGate(on)),
    archive: (armId) => unwrap(run().archive(armId)),
    restore: (armId) => unwrap(run().restore(armId)),
    inject: (arm) => unwrap(run().inject(arm)),
    setClaimStatus: (claimId, status) => unwrap(run().setClaimStatus(claimId, status)),
    reset: () => unwrap(run().reset()),
    clone: () => wrapSimulation(raw, unwrap(run().copy())),
    dispose,
    campaign: () => unwrap(run().campaign()),
    record: () => unwrap(run().record()),
    totals: () => unwrap(run().totals()),
    snapshot: () => unwrap(run().snapshot()),
    segment: (segmentId) => unwrap(run().segment(segmentId)),
    burnSources: () => unwrap(run().burnSources()),
    inspect: (segmentId, method) => unwrap(run().inspect(segmentId, method)),
    decisions: (filter) => unwrap(run().decisions(filter)),
    decision: (tick) => unwrap(run().decision(tick)),
    drift: (limit) => unwrap(run().drift(limit)),
    situations: (segmentId) => unwrap(run().situations(segmentId)),
    history: (segmentId) => unwrap(run().history(segmentId)),
  };
}
