import { loadEngine, type Engine } from "../../../../bindings/engine.ts";
import type { AppContext } from "../../../session/context.ts";
import { rewardCalled } from "../../../../lib/results/headers.ts";
import type { ResultRow, Reward } from "../../../../lib/results/types.ts";
import { openWork, type Work } from "../../../platform/storage/work.ts";
import { combineImports, currentImports } from "../../../../lib/results/imports.ts";
import { nothingSaved, type Import, type SavedResults } from "../../../../lib/results/saved.ts";
import { resultsWork } from "./results-work.ts";

/** The user's results, saved in the browser at each change. */
export class ResultsStore {
  saved = nothingSaved;
  /** The imports that count now, oldest first. */
  current: Import[] = [];
  /** Empty until something is imported. It stays the same array until the imports change. */
  rows: ResultRow[] = [];
  readonly #engine: Engine;
  readonly #work: Work<SavedResults>;
  readonly #listeners = new Set<() => void>();

  constructor(work: Work<SavedResults>, engine: Engine) {
    this.#engine = engine;
    this.#work = work;
    this.#show(work.value ?? nothingSaved);
  }

  get reward(): Reward {
    return this.current.at(-1)?.reward ?? rewardCalled("meeting");
  }

  /** The last day that the results cover, if they have dates. */
  get asOf(): string | null {
    return (
      this.current
        .flatMap(({ asOf }) => asOf ?? [])
        .sort()
        .at(-1) ?? null
    );
  }

  /** The planning view's own state: plain JSON, which outlasts any import. */
  get plan(): unknown {
    return this.saved.plan;
  }

  setPlan(plan: unknown): void {
    this.change({ plan });
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  change(changes: Partial<SavedResults>): void {
    const saved = { ...this.saved, ...changes };
    void this.#work.save(saved);
    this.#show(saved);
  }

  /** Turns to other results. The present ones stay under Saved work. */
  startWith(saved: SavedResults): void {
    this.#work.startNew();
    this.change(saved);
  }

  async openSaved(id: number): Promise<void> {
    this.#show(await this.#work.open(id));
  }

  #show(saved: SavedResults): void {
    if (saved.imports !== this.saved.imports) {
      this.current = currentImports(saved.imports);
      this.rows = combineImports(this.#engine, this.current).rows;
    }
    this.saved = saved;
    for (const listener of this.#listeners) listener();
  }
}

let opened: Promise<ResultsStore> | undefined;

/** The page's one store, with whatever this tab had saved. */
export function openResults(): Promise<ResultsStore> {
  return (opened ??= openWork(resultsWork).then(
    async (work) => new ResultsStore(work, await loadEngine()),
  ));
}

export async function openSavedResults(app: AppContext, id: number): Promise<void> {
  await (await openResults()).openSaved(id);
  app.navigate("/plan");
}
