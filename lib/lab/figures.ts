import type { Estimate } from "../../bindings/types/study.ts";
import { count, decimal } from "../text/format.ts";

/** A number of meetings or of unsubscribes: whole once it is large. */
export function amount(value: number): string {
  const size = Math.abs(value);
  return value === 0 ? "0" : decimal(value, size >= 99.95 ? 0 : size >= 0.995 ? 1 : 2);
}

/** +12, −3.5 or 0. A whole number stays whole. */
export function signed(value: number): string {
  const size = Number.isInteger(value) ? count(Math.abs(value)) : amount(Math.abs(value));
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${size}`;
}

/** 11.14 ± 0.19. The standard error has two figures, up to two places, and the mean ends with it. */
export function withError({ mean, standardError }: Estimate, scale = 1): string {
  const error = (standardError ?? 0) * scale;
  if (error < 1e-9) return amount(mean * scale);
  const places = error >= 9.95 ? 0 : error >= 0.995 ? 1 : 2;
  return `${decimal(mean * scale, places)} ± ${decimal(Math.max(error, 0.01), places)}`;
}

/** 97.70 ± 0.15% */
export function shareWithError(share: Estimate): string {
  return `${withError(share, 100)}%`;
}
