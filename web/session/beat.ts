import { signal } from "@preact/signals-core";
import { keepDrawn, track } from "../ui/state.ts";
import type { Session } from "./session.ts";

interface Beat {
  /** How long the clock's ticks wait to be drawn, in milliseconds. */
  wait: () => number;
  /** While this holds, they wait longer. */
  isHeld?: () => boolean;
}

/** As `keepDrawn`, for what shows a run's ticks from outside the dashboard's scheduler. */
export function keepDrawnOnBeat(
  host: HTMLElement,
  session: Session,
  { wait, isHeld }: Beat,
  draw: () => unknown,
): () => void {
  const beats = signal(0);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const beat = () => {
    clearTimeout(timer);
    timer = undefined;
    beats.value++;
  };
  const onTime = () => (isHeld?.() ? (timer = setTimeout(onTime, wait())) : beat());
  const unsubscribe = session.subscribe((change) => {
    const { playing } = session.view;
    if (change === "tick" && playing) timer ??= setTimeout(onTime, wait());
    else if (change !== "view" || (timer && !playing)) beat();
  });
  const stop = keepDrawn(host, () => {
    track(beats);
    return draw();
  });
  return () => {
    unsubscribe();
    clearTimeout(timer);
    stop();
  };
}
