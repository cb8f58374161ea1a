import type { Session } from "./session.ts";
import { Work } from "../platform/storage/work.ts";
import type { SavedRun } from "../../lib/formats/run.ts";
import { runWork } from "./run-work.ts";
import { Timeline, type TimelineChange } from "./timeline.ts";

/** A playing run is saved this often, or less often if saving would take over 5% of the time. */
const intervalMs = 1000;

/** Saves the session's run as it changes. A run that is replaced stays, as a document of its own. */
export class Autosave {
  readonly work: Work<SavedRun>;
  readonly #timeline: Timeline;
  readonly #session: Session;
  /** The run as of its latest change, so that it can still be saved once it has been replaced. */
  #latest: SavedRun | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #delay = intervalMs;
  #resting = false;

  constructor(session: Session) {
    this.#session = session;
    this.#timeline = Timeline.of(session);
    // Before the work's own listener, which keeps what is still unwritten over a reload.
    addEventListener("pagehide", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    this.work = new Work(runWork);
    this.#timeline.subscribe((change) => this.#follow(change));
  }

  /** Writes what is waiting for its turn. */
  flush(): void {
    if (this.#timer === undefined || !this.#latest) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const began = performance.now();
    void this.work.save(this.#latest).then(() => {
      this.#delay = Math.max(
        intervalMs,
        Math.min(10 * intervalMs, 20 * (performance.now() - began)),
      );
    });
  }

  /** Saves nothing while `open` puts another run on screen, nor until that run changes. */
  async whileOpening<Result>(open: () => Promise<Result>): Promise<Result> {
    this.flush();
    this.#resting = true;
    try {
      return await open();
    } finally {
      this.#resting = false;
      this.#latest = this.#timeline.saved();
    }
  }

  #follow(change: TimelineChange): void {
    if (this.#resting) return;
    const before = this.#latest;
    const run = this.#timeline.saved();
    if (change === "view" && (!before || same(before.view, run.view))) return;
    if (change === "branch" || (change === "load" && !(before && isRestart(before, run)))) {
      this.flush();
      this.work.startNew();
    }
    this.#latest = run;
    this.#timer ??= setTimeout(() => this.flush(), this.#delay);
    if (change !== "tick" || !this.#session.view.playing) this.flush();
  }
}

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A reset or a new seed, of a run that nobody had stepped into. */
function isRestart(before: SavedRun, after: SavedRun): boolean {
  const untouched = before.interventions.length === 0;
  return untouched && after.ticks === 0 && same(before.campaign, after.campaign);
}
