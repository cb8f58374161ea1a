import type {
  Decision,
  DecisionFilter,
  Simulation,
  Totals,
} from "../../../../../bindings/types/simulation.ts";
import type { Session } from "../../../../session/session.ts";

/** Where the stream reads from: the live run, or a copy of it that stands still. */
export class StreamSource {
  #session: Session;
  // With a copy, a held row's details need no replay, however far the run has gone on.
  #copy: { simulation: Simulation; times: Map<number, number | undefined>; arms: string[] } | null =
    null;

  constructor(session: Session) {
    this.#session = session;
  }

  get simulation(): Simulation {
    return this.#copy?.simulation ?? this.#session.simulation;
  }

  /** How many sends the run has made since the stream stood still. */
  get newer(): number {
    const made = ({ exploits, explores }: Totals) => exploits + explores;
    return this.#copy ? made(this.#session.totals()) - made(this.simulation.totals()) : 0;
  }

  /** An arm that came after the copy was made has no sends in it. */
  decisions(filter: DecisionFilter): Decision[] {
    const isLater = filter.arm !== undefined && this.#copy?.arms.includes(filter.arm) === false;
    return isLater ? [] : this.simulation.decisions(filter);
  }

  timeOf(tick: number): number | undefined {
    return this.#copy ? this.#copy.times.get(tick) : this.#session.timeOf(tick);
  }

  hold(): void {
    if (this.#copy) return;
    const simulation = this.#session.simulation.clone();
    const times = new Map(simulation.decisions().map(({ tick }) => [tick, this.timeOf(tick)]));
    this.#copy = { simulation, times, arms: this.#session.campaign.arms.map(({ id }) => id) };
  }

  release(): void {
    this.#copy?.simulation.dispose();
    this.#copy = null;
  }
}
