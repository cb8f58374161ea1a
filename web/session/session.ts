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
import { TickTimes } from "./tick-times.ts";

export const fastForwardTicks = 1000;
export const monteCarloRounds = 1000;
/** The steps of the pace control, in ticks a second. */
export const paces = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20000] as const;

/** How many replaced runs `undo` can go back through. */
const runsKept = 5;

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
}

interface Run {
  simulation: Simulation;
  times: TickTimes;
  /** The ticks of interventions still to come. */
  scheduled: number[];
  /** Changes only with an intervention, and is slow to fetch for a large campaign. */
  setup?: { campaign: FilledCampaign; record: RunRecord };
}

function startRun(simulation: Simulation, interventions: Intervention[] = []): Run {
  const times = new TickTimes();
  times.note(0);
  return { simulation, times, scheduled: interventions.map(({ tick }) => tick) };
}

/** One live run and how it is watched. Every command goes through here; a refused one throws. */
export class Session {
  readonly engine: Engine;
  #run: Run;
  #replaced: { run: Run; by: string }[] = [];
  #view: ViewState;
  #readings: { totals?: Totals; snapshot?: Snapshot; inspection?: Inspection } = {};
  #listeners = new Set<(change: Change) => void>();
  #ticksOwed = 0;
  #lastBatch = 0;

  /** It starts paused. */
  constructor(engine: Engine, campaign: Campaign, options: SimulationOptions = {}) {
    this.engine = engine;
    this.#run = startRun(engine.simulate(campaign, options), options.interventions);
    this.#view = {
      segment: campaign.segments[0]?.id ?? "",
      playing: false,
      pace: 20,
      method: "exact",
      truthLines: true,
      highlight: null,
    };
  }

  /** For reading only, and not to be kept: a load replaces it. */
  get simulation(): Simulation {
    return this.#run.simulation;
  }

  get view(): Readonly<ViewState> {
    return this.#view;
  }

  /** As it stands. The same object until an intervention or a load. */
  get campaign(): FilledCampaign {
    return this.#setup().campaign;
  }

  /** What `undo` would take back, or null. */
  get undoable(): string | null {
    return this.#replaced.at(-1)?.by ?? null;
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
    const { segment, method } = this.#view;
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
    this.#view = { ...this.#view, ...changes };
    if (segment !== undefined || changes.method) delete this.#readings.inspection;
    this.#announce("view");
  }

  tick(count: number): void {
    const run = this.#run;
    const before = this.totals().ticks;
    run.simulation.tick(count);
    run.times.note(before);
    this.#lastBatch = count;
    if (run.scheduled.some((tick) => tick >= before && tick <= before + count)) delete run.setup;
    this.#announce("tick");
  }

  /** Runs the ticks that the pace calls for in this much time, if playing. */
  advance(seconds: number): void {
    if (!this.#view.playing) return;
    this.#ticksOwed += seconds * this.#view.pace;
    const due = Math.floor(this.#ticksOwed);
    this.#ticksOwed -= due;
    if (due > 0) this.tick(due);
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
  load(campaign: Campaign, options: SimulationOptions = {}): void {
    this.adopt(this.engine.simulate(campaign, options), {
      undo: `Opened ${campaign.name}`,
      interventions: options.interventions,
    });
  }

  /** Takes over a simulation made elsewhere, such as a replay, and disposes of it in time. */
  adopt(simulation: Simulation, { undo, interventions }: AdoptOptions = {}): void {
    if (undo === undefined) {
      this.simulation.dispose();
    } else {
      this.#replaced.push({ run: this.#run, by: undo });
      if (this.#replaced.length > runsKept) this.#replaced.shift()?.run.simulation.dispose();
    }
    this.#switchTo(startRun(simulation, interventions));
  }

  /** Brings back the run that the latest reset, seed or load replaced. */
  undo(): void {
    const run = this.#replaced.pop()?.run;
    if (!run) return;
    this.simulation.dispose();
    this.#switchTo(run);
  }

  /** Lets go of the replaced runs. */
  forgetUndo(): void {
    for (const { run } of this.#replaced.splice(0)) run.simulation.dispose();
    this.#announce("view");
  }

  dispose(): void {
    this.#listeners.clear();
    this.forgetUndo();
    this.simulation.dispose();
  }

  #setup() {
    const { simulation } = this.#run;
    return (this.#run.setup ??= { campaign: simulation.campaign(), record: simulation.record() });
  }

  #hasSegment(id: string): boolean {
    return this.campaign.segments.some((segment) => segment.id === id);
  }

  #restart(changes: SimulationOptions, undo: string): void {
    const record = this.record();
    const options = { ...record, interventions: [], ...changes };
    this.adopt(this.engine.simulate(record.campaign, options), { undo });
  }

  #switchTo(run: Run): void {
    this.#run = run;
    const kept = this.#hasSegment(this.#view.segment);
    const segment = kept ? this.#view.segment : (this.campaign.segments[0]?.id ?? "");
    this.#view = { ...this.#view, segment, highlight: null };
    this.#announce("load");
  }

  #announce(change: Change): void {
    if (change !== "view") this.#readings = {};
    for (const listener of [...this.#listeners]) listener(change);
  }
}
