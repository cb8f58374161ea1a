/** The engine lists its newest 200 decisions, which came in at most as many batches. */
const batchesKept = 200;

/** When recent ticks ran. The engine has no clock, so the page notes the time of each batch. */
export class TickTimes {
  #batches: { after: number; time: number }[] = [];

  /** Notes that the ticks following `after` are running now. */
  note(after: number): void {
    this.#batches.push({ after, time: Date.now() });
    if (this.#batches.length > batchesKept) this.#batches.shift();
  }

  /** In milliseconds since 1970. A replayed tick has the time of its replay. */
  of(tick: number): number | undefined {
    return this.#batches.findLast(({ after }) => after < tick)?.time;
  }
}
