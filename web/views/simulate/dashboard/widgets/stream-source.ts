import type { Simulation } from "../../../../../bindings/types/simulation.ts";
import type { Session } from "../../../../session/session.ts";

/** Where the stream reads from: the live run, or a copy of it that stands still. */
export class StreamSource {
  #session: Session;
  // With a copy, a held row's details need no replay, however far the run has gone on.
  #copy: { simulation: Simulation; times: Map<number, number | undefined> } | null = null;

  constructor(session: Session) {
    this.#session = session;
  }

  get simulation(): Simulation {
    return this.#copy?.simulation ?? this.#session.simulation;
  }

  timeOf(tick: number): number | undefined {
    return this.#copy ? this.#copy.times.get(tick) : this.#session.timeOf(tick);
  }

  hold(): void {
    if (this.#copy) return;
    const simulation = this.#session.simulation.clone();
    const times = new Map(simulation.decisions().map(({ tick }) => [tick, this.timeOf(tick)]));
    this.#copy = { simulation, times };
  }

  release(): void {
    this.#copy?.simulation.dispose();
    this.#copy = null;
  }
}
