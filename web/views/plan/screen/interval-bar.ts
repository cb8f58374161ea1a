import { scaleLinear } from "d3-scale";
import { html, nothing, svg } from "lit-html";

interface IntervalBar {
  value: number;
  interval: readonly [number, number];
  domain: readonly [number, number];
  /** A value to measure against, drawn as a tick. */
  mark?: number;
  format: (value: number) => string;
}

/** An estimate as a dot, on the line of its 95% interval. It takes the width that it is given. */
export function intervalBar({ value, interval: [low, high], domain, mark, format }: IntervalBar) {
  const scale = scaleLinear(domain, [3, 97]).clamp(true);
  const x = (at: number) => `${scale(at).toFixed(1)}%`;
  const label = `95% interval from ${format(low)} to ${format(high)}`;
  return html`<svg class="plan-interval" role="img" aria-label=${label}>
    <title>${label}</title>
    ${mark === undefined ? nothing : svg`<line class="mark" x1=${x(mark)} x2=${x(mark)} y2="100%" />`}
    <line x1=${x(low)} x2=${x(high)} y1="50%" y2="50%" />
    <circle cx=${x(value)} cy="50%" r="4" />
  </svg>`;
}
