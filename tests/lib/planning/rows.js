import { loadEngine } from "../../../bindings/engine.ts";

export const engine = await loadEngine();

/** Arms "A", "B" and so on, each from `[sends, meetings, unsubscribes]`. */
export const rowsOf = (segment, ...arms) =>
  arms.map(([sends, meetings, unsubscribes], index) => ({
    segment,
    arm: String.fromCharCode(65 + index),
    sends,
    meetings,
    unsubscribes,
  }));

/** The plan for one segment with a batch of 1,000. */
export const planOne = (arms, options) =>
  engine.plan(rowsOf("all", ...arms), { sends: { all: 1000 }, ...options }).segments[0];

export const field = (segment, name) => segment.arms.map((arm) => arm[name]);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
