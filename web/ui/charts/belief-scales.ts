import { max, min } from "d3-array";
import { format } from "d3-format";
import { scaleSymlog } from "d3-scale";
import type { Tick } from "./axes.ts";
import { clamp } from "./labels.ts";

interface Spread {
  mean: number;
  interval: readonly [number, number];
}

/** How much further than the other beliefs a vague one may stretch the axis. */
const vagueReach = 3;
/** The tallest peak may be this many times the typical one before the scale bends. */
const linearUpTo = 3;

function lowerMedian(values: readonly number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)];
}

/** The stretch of rates worth showing: where the beliefs lie, and any `marks`. */
export function rateRange(beliefs: readonly Spread[], marks: readonly number[]): [number, number] {
  // A newcomer that believes in anything up to 100% must not squash rates of 1% into a corner.
  const isVague = ({ mean, interval: [low, high] }: Spread) => high - low > mean;
  const highs = beliefs.map(({ interval }) => interval[1]);
  const settled = max(beliefs, (belief) => (isVague(belief) ? 0 : belief.interval[1])) ?? 0;
  const limit = vagueReach * Math.max(settled, lowerMedian(highs) ?? 1);

  // A third of the interval's width on each side takes in the tails.
  const ends = beliefs.flatMap(({ interval: [low, high] }) => {
    const tail = (high - low) / 3;
    return [low - tail, high + tail].map((rate) => clamp(rate, 0, Math.min(limit, 1)));
  });
  if (ends.length === 0) return [0, 1];
  const from = min([...ends, ...marks]) ?? 0;
  const to = max([...ends, ...marks]) ?? 1;
  const padding = Math.max((to - from) * 0.04, 1e-9);
  return [Math.max(0, from - padding), Math.min(1, to + padding)];
}

/** 0 while the peaks are alike, and larger the more the tallest towers over the rest. */
export function towering(peaks: readonly number[]): number {
  const typical = lowerMedian(peaks.filter((peak) => peak > 0));
  return typical ? Math.max(0, (max(peaks) ?? 0) / typical - linearUpTo) : 0;
}

/** Linear when `bend` is 0. Otherwise it compresses the top, so a spike leaves room for the rest. */
export function densityScale(highest: number, bend: number, bottom: number, top: number) {
  const y = scaleSymlog([0, highest], [bottom, top]).constant(highest / Math.max(2 * bend, 1e-6));
  const round = (value: number) => Number(value.toPrecision(1));
  const values =
    bend > 1
      ? [0, ...[0.3, 0.6, 0.9].map((part) => round(y.invert(bottom + part * (top - bottom))))]
      : y.ticks(3);
  const ticks: Tick[] = [...new Set(values)]
    .filter((value) => value <= highest)
    .map((value) => ({ at: y(value), label: format(value < 1 ? "~g" : "~s")(value) }));
  return { y, ticks };
}
