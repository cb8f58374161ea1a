import type { Engine } from "../../../bindings/engine.ts";
import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { DrawOptions, PlannedSegment } from "../../../bindings/types/plan.ts";
import type { ResultsStore } from "./import/index.ts";
import type { ResultRow, Reward } from "../../../lib/results/types.ts";
import { messageOf } from "../../ui/notice.ts";
import { today } from "../../ui/today.ts";
import { runInSlices } from "../../platform/workers/job.ts";
import { runJob } from "../../platform/workers/pool.ts";
import { mondayAfter, mondayFrom, toKeep, withKept } from "../../../lib/plan/history.ts";
import { makePlan, packRows, type MadePlan } from "./jobs.ts";
import { indexRows, type RowIndex } from "../../../lib/plan/request.ts";
import {
  defaultSettings,
  readSettings,
  type KeptPlan,
  type Settings,
} from "../../../lib/plan/settings.ts";
import { holdsOf, unknownBurnSentence, type Hold } from "../../../lib/plan/warnings.ts";

/** A plan, with the results that it was made from. */
export interface Planned extends MadePlan {
  results: ResultRow[];
  rows: RowIndex;
  reward: Reward;
  asOf: string | null;
  /** The Monday of the week that the plan is for. */
  week: string;
  /** Every arm's name, in the order in which the plan first has it. */
  arms: Map<string, number>;
  holds: Hold[];
  unknownBurn: string;
}

/** Up to this many rows are planned within a frame, so a worker would only add a delay. */
const rowsPlannedAtOnce = 60;

/** Keeps a plan up to date with the results and the user's settings. */
export class Planning {
  /** The latest plan. Null with no results, before the first plan, and after a failure. */
  planned: Planned | null = null;
  /** Why the results and the saved settings give no plan. */
  failure: string | null = null;
  busy = false;

  readonly #engine: Engine;
  readonly #store: ResultsStore;
  readonly #onChange: () => void;
  readonly #unsubscribe: () => void;
  #settings = defaultSettings;
  #seen?: { rows: ResultRow[]; saved: unknown; packed?: Promise<Blob> };
  #running = new AbortController();
  #latest: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, store: ResultsStore, onChange: () => void) {
    this.#engine = engine;
    this.#store = store;
    this.#onChange = onChange;
    this.#unsubscribe = store.subscribe(() => this.refresh());
  }

  /** Includes a change that is still being planned. */
  get settings(): Settings {
    return this.#settings;
  }

  /** Plans afresh if the store holds other results or settings than were last seen. */
  refresh(force = false): void {
    const { rows, plan: saved } = this.#store;
    if (!force && rows === this.#seen?.rows && saved === this.#seen.saved) return;
    this.#seen = { rows, saved };
    this.planned = this.failure = null;
    this.#settings = defaultSettings;
    const start = async () => {
      this.#running.abort();
      this.#settings = readSettings(saved);
      await this.#plan();
    };
    this.#latest = start().catch((error: unknown) => {
      this.failure = messageOf(error);
      this.busy = false;
      this.#onChange();
    });
  }

  /** Plans with changed settings and saves them. If they give no plan, it rejects and undoes them. */
  async change(changes: Partial<Settings>): Promise<void> {
    this.#settings = { ...this.#settings, ...changes };
    const planning = this.#plan();
    this.#latest = planning.catch(() => null);
    try {
      if (await planning) this.#save();
    } catch (error) {
      this.#settings = readSettings(this.#store.plan);
      this.#onChange();
      throw error;
    }
  }

  /** The plan, once it has caught up with every change. */
  async settled(): Promise<Planned> {
    while (this.busy) await this.#latest;
    if (!this.planned) throw new Error(this.failure ?? "There are no results to plan from.");
    return this.planned;
  }

  /** Keeps a plan, to be set beside later results. */
  keep({ plan, rows, week }: Planned): void {
    this.setKept(withKept(this.#settings.kept, toKeep(plan, rows, week)));
  }

  setKept(kept: KeptPlan[]): void {
    this.#settings = { ...this.#settings, kept };
    this.#save();
    this.#onChange();
  }

  /** Goes back to the default settings. Kept plans stay, if they could be read. Returns the undo. */
  resetSettings(): () => void {
    const before = this.#store.plan;
    this.#store.setPlan({ ...defaultSettings, kept: this.#settings.kept });
    return () => this.#store.setPlan(before);
  }

  async drawCampaign(draw: DrawOptions): Promise<Campaign> {
    return runJob("drawCampaign", { ...(await this.#packed()), draw });
  }

  /** A change that is still being planned is left to finish, so that it is saved. */
  dispose(): void {
    this.#unsubscribe();
  }

  #save(): void {
    if (this.#seen) this.#seen.saved = this.#settings;
    this.#store.setPlan(this.#settings);
  }

  async #packed() {
    const settings = { ...this.#settings, kept: [] };
    const seen = (this.#seen ??= { rows: this.#store.rows, saved: this.#store.plan });
    return { settings, results: await (seen.packed ??= runInSlices(packRows(seen.rows))) };
  }

  async #planInWorker(signal: AbortSignal): Promise<MadePlan> {
    this.busy = true;
    this.#onChange();
    const segments: PlannedSegment[] = [];
    const { plan, available } = await runJob("planInPieces", await this.#packed(), {
      signal,
      onProgress: (piece) => segments.push(...piece),
    });
    return { plan: { ...plan, segments }, available };
  }

  /** False if a later change took over. */
  async #plan(): Promise<boolean> {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const { rows } = this.#store;
    try {
      if (rows.length > 0) {
        const small = rows.length + this.#settings.added.length <= rowsPlannedAtOnce;
        const made = small
          ? makePlan(this.#engine, rows, this.#settings)
          : await this.#planInWorker(signal);
        signal.throwIfAborted();
        this.planned = this.#describe(made);
      }
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    } finally {
      if (!signal.aborted) {
        this.busy = false;
        this.#onChange();
      }
    }
  }

  #describe(made: MadePlan): Planned {
    const { rows: results, reward, asOf } = this.#store;
    const names = new Set(made.plan.segments.flatMap(({ arms }) => arms.map(({ id }) => id)));
    return {
      ...made,
      results,
      rows: results === this.planned?.results ? this.planned.rows : indexRows(results),
      reward,
      asOf,
      week: asOf ? mondayAfter(asOf) : mondayFrom(today()),
      arms: new Map([...names].map((name, index) => [name, index])),
      holds: holdsOf(made.plan),
      unknownBurn: unknownBurnSentence(made.plan),
    };
  }
}
