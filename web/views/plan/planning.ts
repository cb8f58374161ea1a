import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Engine } from "../../../bindings/engine.ts";
import type { PlannedSegment, ResultRow } from "../../../bindings/types/plan.ts";
import type { Answers } from "../../../lib/plan/answers.ts";
import { hasArms, type CampaignState } from "../../../lib/plan/campaign/state.ts";
import { weekToPlan, type ReviewedWeek } from "../../../lib/plan/history.ts";
import { indexRows, type RowIndex } from "../../../lib/plan/request.ts";
import { combineImports } from "../../../lib/results/imports.ts";
import { runInSlices } from "../../platform/workers/job.ts";
import { runJob } from "../../platform/workers/pool.ts";
import { today } from "../../../lib/text/today.ts";
import { packRows } from "./jobs.ts";

type Input = Pick<CampaignState, "imports" | "settings" | "kept">;

/** The answers, with all that they were made from. */
export interface Planned extends Answers, Input {
  results: ResultRow[];
  rows: RowIndex;
  asOf: string | null;
  /** The Monday of the week that the plan is for. */
  week: string;
  /** Every arm's name, in the order in which the campaign first had it. */
  arms: Map<string, number>;
  weeks: ReviewedWeek[];
}

/** Keeps a plan up to date with the open campaign, in a worker. */
export class Planning {
  /** The latest plan, which may lag the settings. Null until there is one for these results. */
  readonly planned = computed(() => {
    const latest = this.#latest.value;
    const state = this.#state.value;
    return latest?.imports === state.imports && hasArms(state) ? latest : null;
  });
  /** Why the campaign as it stands gives no plan. */
  readonly failure = signal<Error | null>(null);
  readonly busy = signal(false);
  /** The imports added together. */
  readonly results = computed(() => {
    const { rows, asOf } = combineImports(this.#engine, this.#imports.value);
    let packed: Promise<Blob> | undefined;
    return { rows, asOf, packed: () => (packed ??= runInSlices(packRows(rows))) };
  });

  readonly #engine: Engine;
  readonly #state: ReadonlySignal<CampaignState>;
  readonly #imports = computed(() => this.#state.value.imports);
  readonly #latest = signal<Planned | null>(null);
  #running: Promise<void> | undefined;

  constructor(engine: Engine, state: ReadonlySignal<CampaignState>) {
    this.#engine = engine;
    this.#state = state;
    effect(() => {
      if (hasArms(state.value)) this.refresh();
    });
  }

  /** A run that is under way is left to finish, as stopping one costs its worker. */
  refresh(): void {
    this.busy.value = true;
    this.#running ??= Promise.resolve().then(() => this.#catchUp());
  }

  /** The plan, once it has caught up with every change. */
  async settled(): Promise<Planned> {
    while (this.#running) await this.#running;
    const planned = this.planned.value;
    if (planned && !this.failure.value) return planned;
    throw this.failure.value ?? new Error("There is nothing to plan from.");
  }

  async #catchUp(): Promise<void> {
    for (;;) {
      const state = this.#state.value;
      const outcome = hasArms(state)
        ? await this.#plan(state).catch((e: unknown) => e as Error)
        : null;
      if (state !== this.#state.value) continue;
      this.#running = undefined;
      batch(() => {
        if (!(outcome instanceof Error)) this.#latest.value = outcome;
        this.failure.value = outcome instanceof Error ? outcome : null;
        this.busy.value = false;
      });
      return;
    }
  }

  /** Works out only what has changed since the last plan. */
  async #plan({ imports, settings, kept }: Input): Promise<Planned> {
    const last = this.planned.value;
    const { rows: results, asOf, packed } = this.results.value;
    const answers = last?.settings === settings ? last : await answersTo(await packed(), settings);
    const weeks =
      last?.kept === kept
        ? last.weeks
        : kept.length > 0
          ? await runJob("reviewKept", { results: await packed(), kept })
          : [];
    const names = new Set(answers.plan.segments.flatMap(({ arms }) => arms.map(({ id }) => id)));
    return {
      ...answers,
      imports,
      settings,
      kept,
      results,
      asOf,
      weeks,
      rows: last?.rows ?? indexRows(results),
      week: last?.week ?? weekToPlan(results, asOf, today()),
      arms: lookOrder(names, last?.arms, kept),
    };
  }
}

/** An arm keeps its colour from week to week, whatever order the next export lists it in. */
function lookOrder(names: Set<string>, last: Planned["arms"] | undefined, kept: Input["kept"]) {
  const earlier = last?.keys() ?? kept.at(0)?.lines.map(({ arm }) => arm) ?? [];
  const ordered = new Set([...[...earlier].filter((name) => names.has(name)), ...names]);
  return new Map([...ordered].map((name, index) => [name, index]));
}

async function answersTo(results: Blob, settings: Input["settings"]): Promise<Answers> {
  const segments: PlannedSegment[] = [];
  const answers = await runJob(
    "answerInPieces",
    { results, settings },
    { onProgress: (piece) => segments.push(...piece) },
  );
  return { ...answers, plan: { ...answers.plan, segments } };
}
