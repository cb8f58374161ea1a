import type { DecisionDetail } from "../../../../bindings/types/simulation.ts";
import type { WidgetContext } from "./widget.ts";

/** Up to this pace, in ticks a second, every decision is shown. */
const readablePace = 5;
const holdMs = 800;

/** Holds each decision that `latest` gives for long enough to be read, while the run is fast. */
export function spotlight(
  { session, onCommand }: WidgetContext,
  latest: () => DecisionDetail | null,
): () => DecisionDetail | null {
  let shown: DecisionDetail | null = null;
  let shownAt = -Infinity;
  let segment = session.view.segment;

  onCommand((change) => {
    if (change !== "view" || segment !== session.view.segment) shown = null;
    segment = session.view.segment;
  });

  return () => {
    const { playing, pace } = session.view;
    const now = performance.now();
    if (shown && playing && pace > readablePace && now - shownAt < holdMs) return shown;
    const next = latest();
    if (next && next.tick !== shown?.tick) [shown, shownAt] = [next, now];
    return shown;
  };
}
