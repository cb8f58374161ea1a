import type { FilledCampaign } from "../../bindings/types/campaign.ts";
import type { RunRecord, Simulation } from "../../bindings/types/simulation.ts";

const runsKept = 10;

/** A run that Undo can bring back. */
export interface Replaced {
  /** What put the run now on screen in its place. */
  by: string;
  record: RunRecord;
  /** After a fresh start, the campaign as interventions had left it. */
  restartedFrom?: FilledCampaign;
}

/** The runs that Undo goes back through. It disposes of those that it does not give back. */
export class ReplacedRuns<Run extends { simulation: Simulation; passing: boolean }> {
  readonly #kept: (Replaced & { run: Run })[] = [];

  get latest(): Replaced | null {
    return this.#kept.at(-1) ?? null;
  }

  /** A passing run is not kept, and what replaced it now stands in place of the one before. */
  add(run: Run, replaced: Replaced): void {
    const latest = this.#kept.at(-1);
    if (!run.passing) {
      this.#kept.push({ ...replaced, run });
      if (this.#kept.length > runsKept) this.#kept.shift()?.run.simulation.dispose();
      return;
    }
    run.simulation.dispose();
    if (!latest) return;
    latest.by = replaced.by;
    // Stepping the seed on takes nothing more back, and what the first restart took still holds.
    if (!replaced.restartedFrom || replaced.record.interventions.length > 0) {
      latest.restartedFrom = replaced.restartedFrom;
    }
  }

  takeLatest(): Run | undefined {
    return this.#kept.pop()?.run;
  }

  clear(): void {
    for (const { run } of this.#kept.splice(0)) run.simulation.dispose();
  }
}
