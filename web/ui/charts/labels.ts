import { cross, least } from "d3-array";

export const labelHeight = 16;
const gap = 8;

/** `x` is a label's left edge and `y` its middle. */
export interface Label {
  x: number;
  y: number;
  width: number;
  /** How far it may move sideways, and up or down, to find room. By default it may not. */
  slide?: number;
  rise?: number;
}

export interface Bounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function overlap(a: Label, b: Label): boolean {
  const slack = 0.01;
  return (
    Math.abs(a.y - b.y) < labelHeight - slack &&
    a.x < b.x + b.width + gap - slack &&
    b.x < a.x + a.width + gap - slack
  );
}

/**
 * Moves each label by as little as keeps it clear of those before it, sideways or up rather than
 * down. One that finds no room is left out, so labels never collide.
 */
export function placeLabels<Item extends Label>(
  labels: readonly Item[],
  { left, right, top, bottom }: Bounds,
): Item[] {
  const placed: Item[] = [];
  for (const label of labels) {
    const { width, slide = 0, rise = 0 } = label;
    const home = { x: clamp(label.x, left, right - width), y: clamp(label.y, top, bottom) };
    const xs = placed
      .flatMap((other) => [other.x - gap - width, other.x + other.width + gap])
      .filter((x) => Math.abs(x - home.x) <= slide && x >= left && x + width <= right);
    const ys = placed
      .flatMap((other) => [other.y - labelHeight, other.y + labelHeight])
      .filter((y) => Math.abs(y - home.y) <= rise && y >= top && y <= bottom);
    const free = cross([home.x, ...xs], [home.y, ...ys], (x, y) => ({ x, y, width })).filter(
      (spot) => !placed.some((other) => overlap(spot, other)),
    );
    const spot = least(
      free,
      ({ x, y }) => Math.abs(x - home.x) / 2 + (y < home.y ? home.y - y : 4 * (y - home.y)),
    );
    if (spot) placed.push({ ...label, ...spot });
  }
  return placed;
}

/** The path of a vertical line that breaks off behind any label in its way. */
export function lineBehind(labels: readonly Label[], x: number, top: number, bottom: number) {
  const breaks = labels
    .filter((label) => x > label.x - 2 && x < label.x + label.width + 2)
    .filter((label) => label.y > top - labelHeight / 2)
    .sort((a, b) => b.y - a.y)
    .map(({ y }) => `V${(y + labelHeight / 2).toFixed(1)}m0,-${labelHeight}`);
  return `M${x.toFixed(1)},${bottom}${breaks.join("")}V${top}`;
}

/** Spreads a column of labels apart, keeping their order. They must fit between the bounds. */
export function spreadLabels<Item extends { y: number }>(
  labels: readonly Item[],
  top: number,
  bottom: number,
): Item[] {
  let above = top - labelHeight;
  return labels
    .toSorted((a, b) => a.y - b.y)
    .map((label, at) => {
      const lowest = bottom - (labels.length - 1 - at) * labelHeight;
      above = clamp(label.y, above + labelHeight, lowest);
      return { ...label, y: above };
    });
}
