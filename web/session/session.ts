import { batch, signal, type Signal } from "@preact/signals-core";
import type { Engine } from "../../bindings/engine.ts";
import type { Campaign, FilledCampaign } from "../../bindings/types/campaign.ts";
import type {
  Action,
  Inspection,
  Intervention,
  RunRecord,
  Simulation,
  SimulationOptions,
  Snapshot,
  Totals,
} from "../../bindings/types/simulation.ts";
import { patch, track } from "../ui/state.ts";
import { ReplacedRuns, type Replaced } from "./replaced-runs.ts";
import { TickTimes } from "./tick-times.ts";

export const fastForwardTicks = 1000;
export const monteCarloRounds = 1000;
/** The steps of the pace control, in ticks a second. */
export const paces = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000] as const;

/** A run that has played for this long is one that the user has been watching. */
const passingSeconds = 10;

/** How the run is watched. None of it changes what the run does. */
export interface ViewState {
  segment: string;
  playing: boolean;
  /** Ticks a second. */
  pace: number;
  method: "exact" | "monte-carlo";
  truthLines: boolean;
  /** The arm that the pointer or the focus is on. */
  highlight: string | null;
}

/** `tick`: ticks ran. `act`: an intervention. `load`: another run. `view`: only the view state. */
export type Change = "tick" | "act" | "load" | "view";

export interface AdoptOptions {
  /** What replaced the run, as in "Run reset". Without it, the old run cannot be brought back. */
  undo?: string;
  /** The interventions that the simulation was made with, if it has yet to reach some. */
  interventions?: Intervention[];
  /** Whether one click makes it again, as with an example or a new seed. See `Session.passing`. */
  passing?: boolean;
}

interface Run {
  simulation: Simulation;
  times: TickTimes;
  /** The ticks of interventions still to come. */
  scheduled: number[];
  passing: boolean;
  secondsPlayed: number;
  /** Changes only with an intervention, and is slow to fetch for a large campaign. */
  setup?: { campaign: FilledCampaign; record: RunRecord };
}

function startRun(simulation: Simulation, { interventions, passing = false }: AdoptOptions): Run {
  const times = new TickTimes();
  times.note(0);
  const scheduled = interventions?.map(({ tick }) => tick) ?? [];
  return { simulation, times, scheduled, passing, secondsPlayed: 0 };
}

/**
 * One live run and how it is watched. Every command goes through here; a refused one throws.
 * `view`, `campaign` and `origin` can be followed as signals. Ticks come too fast for that, so what
 * shows them is drawn by the scheduler.
 */
export class Session {
  readonly engine: Engine;
  #run: Run;
  readonly #replaced = new ReplacedRuns<Run>();
  readonly #view: Signal<ViewState>;
  /** Goes up whenever the run's setup is another. */
  readonly #setups = signal(0);
  #readings: { totals?: Totals; snapshot?: Snapshot; inspection?: Inspection } = {};
  #listeners = new Set<(change: Change) => void>();
  #ticksOwed = 0;
  #lastBatch = 0;

  /** It starts paused. */
  constructor(engine: Engine, campaign: Campaign, options: SimulationOptions = {}) {
    this.engine = engine;
    this.#run = startRun(engine.simulate(campaign, options), options);
    this.#view = signal({
      segment: campaign.segments[0]?.id ?? "",
      playing: false,
      pace: 20,
      method: "exact",
      truthLines: true,
      highlight: null,
    });
  }

  /** For reading only, and not to be kept: a load replaces it. */
  get simulation(): Simulation {
    return this.#run.simulation;
  }

  get view(): Readonly<ViewState> {
    return this.#view.value;
  }

  /** As it stands. The same object until an intervention or a load. */
  get campaign(): FilledCampaign {
    return this.#setup().campaign;
  }

  /** As it was loaded, before any intervention. */
  get origin(): Campaign {
    return this.#setup().record.campaign;
  }

  /** What `undo` would bring back, or null. */
  get undoable(): Replaced | null {
    return this.#replaced.latest;
  }

  /**
   * Whether the run is only being glanced at: one click makes it again, and the user has done
   * nothing to it. It gives way to the next without taking a place in Undo or in saved work.
   */
  get passing(): boolean {
    return this.#run.passing;
  }

  set passing(passing: boolean) {
    this.#run.passing = passing;
    this.#announce("view");
  }

  /** How many ticks the latest call ran. */
  get lastBatch(): number {
    return this.#lastBatch;
  }

  record(): RunRecord {
    return { ...this.#setup().record, ticks: this.totals().ticks };
  }

  totals(): Totals {
    return (this.#readings.totals ??= this.simulation.totals());
  }

  snapshot(): Snapshot {
    return (this.#readings.snapshot ??= this.simulation.snapshot());
  }

  /** The chosen segment, by the chosen method. */
  inspection(): Inspection {
    const { segment, method } = this.view;
    return (this.#readings.inspection ??= this.simulation.inspect(
      segment,
      method === "exact" ? {} : { rounds: monteCarloRounds, seed: this.totals().ticks },
    ));
  }

  timeOf(tick: number): number | undefined {
    return this.#run.times.of(tick);
  }

  /** `listener` may be called on every frame, so it should do little. Returns what unsubscribes. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  setView(changes: Partial<ViewState>): void {
    const { segment, pace } = changes;
    if (segment !== undefined && !this.#hasSegment(segment)) {
      throw new RangeError(`The campaign has no segment called "${segment}".`);
    }
    if (pace !== undefined && !(pace > 0 && pace <= Math.max(...paces))) {
      throw new RangeError(`The pace must be above 0 and at most ${Math.max(...paces)}.`);
    }
    if (segment !== undefined || changes.method) delete this.#readings.inspection;
    this.#announce("view", changes);
  }

  tick(count: number): void {
    this.#run.passing = false;
    this.#tick(count);
  }

  /** Runs the ticks that the pace calls for in this much time, if playing. */
  advance(seconds: number): void {
    if (!this.view.playing) return;
    if ((this.#run.secondsPlayed += seconds) > passingSeconds) this.#run.passing = false;
    this.#ticksOwed += seconds * this.view.pace;
    const due = Math.floor(this.#ticksOwed);
    this.#ticksOwed -= due;
    if (due > 0) this.#tick(due);
  }

  /** Pauses, makes one decision, and turns to the segment that it was for. */
  step(): void {
    const after = this.totals().ticks;
    this.setView({ playing: false });
    this.tick(1);
    const [decision] = this.simulation.decisions({ after, limit: 1 });
    if (decision) this.setView({ segment: decision.segment });
  }

  fastForward(): void {
    this.tick(fastForwardTicks);
  }

  act(action: Action): void {
    const run = this.#run;
    if (action.kind === "gate") run.simulation.setGate(action.on);
    else if (action.kind === "inject") run.simulation.inject(action.arm);
    else if (action.kind === "claim") run.simulation.setClaimStatus(action.claimId, action.status);
    else run.simulation[action.kind](action.armId);
    delete run.setup;
    run.passing = false;
    this.#announce("act");
  }

  reset(): void {
    this.#restart({}, "Run reset");
  }

  /** Starts the run again with another seed. */
  setSeed(seed: number): void {
    this.#restart({ seed }, `Restarted with seed ${seed}`);
  }

  /** Starts a new run. The one it replaces can be brought back by `undo`. */
  load(campaign: Campaign, options: SimulationOptions = {}, passing = false): void {
    this.adopt(this.engine.simulate(campaign, options), {
      undo: `Opened ${campaign.name}`,
      interventions: options.interventions,
      passing,
    });
  }

  /** Takes over a simulation made elsewhere, such as a replay, and disposes of it in time. */
  adopt(simulation: Simulation, options: AdoptOptions = {}): void {
    if (options.undo === undefined) this.simulation.dispose();
    else this.#replaced.add(this.#run, { by: options.undo, record: this.record() });
    this.#switchTo(startRun(simulation, options));
  }

  /** Brings back the run that the latest reset, seed or load replaced. */
  undo(): void {
    const run = this.#replaced.takeLatest();
    if (!run) return;
    this.simulation.dispose();
    this.#switchTo(run);
  }

  /** Lets go of the replaced runs. */
  forgetUndo(): void {
    this.#replaced.clear();
    this.#announce("view");
  }

  dispose(): void {
    this.#listeners.clear();
    this.forgetUndo();
    this.simulation.dispose();
  }

  #tick(count: number): void {
    const run = this.#run;
    const before = this.totals().ticks;
    run.simulation.tick(count);
    run.times.note(before);
    this.#lastBatch = count;
    if (run.scheduled.some((tick) => tick >= before && tick <= before + count)) delete run.setup;
    this.#announce("tick");
  }

  #setup() {
    const { simulation } = this.#run;
    track(this.#setups);
    return (this.#run.setup ??= { campaign: simulation.campaign(), record: simulation.record() });
  }

  #hasSegment(id: string): boolean {
    return this.campaign.segments.some((segment) => segment.id === id);
  }

  #restart(changes: SimulationOptions, undo: string): void {
    const record = this.record();
    const options = { ...record, interventions: [], ...changes };
    const simulation = this.engine.simulate(record.campaign, options);
    this.#replaced.add(this.#run, { by: undo, record, restartedFrom: this.campaign });
    this.#switchTo(startRun(simulation, { passing: true }));
  }

  #switchTo(run: Run): void {
    this.#run = run;
    const kept = this.#hasSegment(this.view.segment);
    const segment = kept ? this.view.segment : (this.campaign.segments[0]?.id ?? "");
    this.#announce("load", { segment, highlight: null });
  }

  /** Whatever follows the signals is drawn last, when every listener has caught up. */
  #announce(change: Change, view?: Partial<ViewState>): void {
    batch(() => {
      if (change !== "view") this.#readings = {};
      if (change === "load" || !this.#run.setup) this.#setups.value++;
      if (view) patch(this.#view, view);
      for (const listener of [...this.#listeners]) listener(change);
    });
  }
}
