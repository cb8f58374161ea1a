import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Bounds } from "./labels.ts";
import { textWidth } from "./text.ts";

export interface Tick {
  /** In chart units, along the axis. */
  at: number;
  label: string;
}

interface Scale {
  (value: number): number;
  ticks(count: number): number[];
}

/** About `count` round values of a D3 scale. */
export function ticksOf(scale: Scale, count: number, format: (value: number) => string): Tick[] {
  return scale.ticks(count).map((value) => ({ at: scale(value), label: format(value) }));
}

/** The axis under a plot. It needs 24 units below `bottom`, or 40 with a title. */
export function bottomAxis(
  ticks: readonly Tick[],
  { left, right, bottom }: Bounds,
  title?: string,
): SVGTemplateResult {
  let end = -Infinity;
  const roomy = ticks.filter(({ at, label }) => {
    const half = textWidth(label) / 2;
    if (at - half < end + 6) return false;
    end = at + half;
    return true;
  });
  return svg`<g class="axis" transform="translate(0,${bottom})">
    <path d="M${left},0H${right}${roomy.map(({ at }) => `M${at.toFixed(0)},0v5`).join("")}" />
    ${roomy.map(({ at, label }) => svg`<text x=${at.toFixed(0)} y="18" text-anchor="middle">${label}</text>`)}
    ${title ? svg`<text class="axis-title" x=${right} y="36" text-anchor="end">${title}</text>` : nothing}
  </g>`;
}

/** Faint lines across a plot, with their values at the left and a title in the top left corner. */
export function leftAxis(
  ticks: readonly Tick[],
  { left, right }: Bounds,
  title?: string,
): SVGTemplateResult {
  return svg`<g class="axis">
    <path class="grid" d=${ticks.map(({ at }) => `M${left},${at.toFixed(0)}H${right}`).join("")} />
    ${ticks.map(({ at, label }) => svg`<text x=${left - 6} y=${(at + 4).toFixed(0)} text-anchor="end">${label}</text>`)}
    ${title ? svg`<text class="axis-title" y="12">${title}</text>` : nothing}
  </g>`;
}
