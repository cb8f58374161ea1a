import { signal } from "@preact/signals-core";
import type { Engine } from "../../../bindings/engine.ts";
import type { RunColumns, Study, StudyPart, StudyResult } from "../../../bindings/types/study.ts";
import { openStudy, type Setup } from "../../../lib/lab/setup.ts";
import { runsInPiece, shareRuns } from "../../../lib/lab/split.ts";
import { poolSize, runJob } from "../../platform/workers/pool.ts";
import { messageOf } from "../../ui/notice.ts";
import { patch } from "../../ui/state.ts";

const quickestRefreshMs = 300;
/** Summing up and drawing take at most about one part in this many of the page's time. */
const restFactor = 25;

interface State {
  status: "running" | "done" | "stopped" | "failed";
  /** Of the first runs. It is exactly the result of a study of that many. */
  result: StudyResult | null;
  failure?: string;
}

/** One study, run in the workers, with its result so far. */
export class RunningStudy {
  readonly #state = signal<State>({ status: "running", result: null });
  readonly #study: Study;
  readonly #stopper = new AbortController();
  #refreshAt = 0;

  /** Throws if the engine refuses the setup. With `stopAt`, it stops after that many runs. */
  constructor(
    readonly setup: Setup,
    engine: Engine,
    readonly stopAt = setup.options.runs,
  ) {
    this.#study = openStudy(engine, setup);
  }

  get state(): State {
    return this.#state.value;
  }

  get busy(): boolean {
    return this.state.status === "running";
  }

  /** Never rejects: its status says how it ended. */
  async run(): Promise<void> {
    const { setup } = this;
    const { signal } = this.#stopper;
    const runs = Math.min(this.stopAt, setup.options.runs);
    const onProgress = (part: StudyPart) => {
      if (signal.aborted || part.to === part.from) return;
      this.#study.add(part);
      if (performance.now() >= this.#refreshAt) this.#refresh();
    };
    try {
      await shareRuns(runs, runsInPiece(setup), poolSize, (range) =>
        runJob("studyRuns", { setup, range }, { signal, onProgress }),
      );
      this.#end({ status: runs < setup.options.runs ? "stopped" : "done" });
    } catch (error) {
      this.#end({ status: "failed", failure: messageOf(error) });
    }
  }

  stop(): void {
    this.#end({ status: "stopped" });
  }

  /** The result, and its runs one by one. */
  tables(): { result: StudyResult | null; runs: RunColumns[] } {
    this.#refresh();
    return { result: this.state.result, runs: this.#study.runs() };
  }

  dispose(): void {
    this.#stopper.abort();
    this.#study.dispose();
  }

  #end(ending: Partial<State>): void {
    if (this.#stopper.signal.aborted) return;
    this.#stopper.abort();
    this.#refresh(ending);
  }

  #refresh(changes?: Partial<State>): void {
    const began = performance.now();
    const result = this.#study.result();
    patch(this.#state, { ...changes, result });
    const rest = Math.max(quickestRefreshMs, restFactor * (performance.now() - began));
    this.#refreshAt = result ? began + rest : 0;
  }
}
