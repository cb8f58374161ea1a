import type { Engine } from "../../../bindings/engine.ts";
import type { RunColumns, Study, StudyResult } from "../../../bindings/types/study.ts";
import { messageOf } from "../../ui/notice.ts";
import { poolSize, runJob } from "../../platform/workers/pool.ts";
import type { Setup } from "./setup.ts";
import { shareRuns } from "./split.ts";

const quickestRefreshMs = 400;
/** Summing up and drawing take at most about one part in this many of the page's time. */
const restFactor = 25;

/** One study, run in the workers, with its result so far. */
export class RunningStudy {
  readonly setup: Setup;
  status: "waiting" | "running" | "done" | "stopped" | "failed" = "waiting";
  /** Of the first runs. It is exactly the result of a study of that many. */
  result: StudyResult | null = null;
  finishedRuns = 0;
  failure = "";
  #study: Study;
  #stopper = new AbortController();
  #refreshAt = 0;
  #onChange: () => void;

  constructor(setup: Setup, engine: Engine, onChange: () => void) {
    this.setup = setup;
    this.#study = engine.openStudy(setup.campaign, setup.options);
    this.#onChange = onChange;
  }

  get busy(): boolean {
    return this.status === "waiting" || this.status === "running";
  }

  /** Never rejects: `status` says how it ended. */
  async run(): Promise<void> {
    if (!this.busy) return;
    const { setup } = this;
    const { signal } = this.#stopper;
    this.status = "running";
    try {
      await shareRuns(
        setup.options,
        poolSize,
        (range, onProgress) => runJob("studyRuns", { setup, range }, { signal, onProgress }),
        (part) => {
          if (signal.aborted || part.to === part.from) return;
          this.#study.add(part);
          this.finishedRuns += part.to - part.from;
          const due = this.result ? performance.now() >= this.#refreshAt : part.from === 0;
          if (due) this.#refresh();
        },
      );
      this.#end("done");
    } catch (error) {
      this.failure = messageOf(error);
      this.#end("failed");
    }
  }

  stop(): void {
    this.#end("stopped");
  }

  runs(): RunColumns[] {
    this.#refresh();
    return this.#study.runs();
  }

  dispose(): void {
    this.#stopper.abort();
    this.status = "stopped";
    this.#study.dispose();
  }

  #end(status: this["status"]): void {
    if (!this.busy) return;
    this.#stopper.abort();
    this.status = status;
    this.#refresh();
  }

  #refresh(): void {
    const began = performance.now();
    this.result = this.#study.result();
    this.#onChange();
    this.#refreshAt = began + Math.max(quickestRefreshMs, restFactor * (performance.now() - began));
  }
}
