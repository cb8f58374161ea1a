import type { Signal } from "@preact/signals-core";
import type { Draw } from "../../../session/scheduler.ts";
import type { Change, Session } from "../../../session/session.ts";

export interface WidgetContext {
  session: Session;
  /** An element that is kept drawn: several times a second, or else on every frame. */
  live: (draw: Draw, options?: { everyFrame?: boolean }) => HTMLElement;
  /** A signal for the widget's own state. A change to it is drawn in the next frame. */
  state: <Value>(first: Value) => Signal<Value>;
  /** Hears of every change to the session that is not the clock's. */
  onCommand: (listener: (change: Change) => void) => void;
  onUnmount: (cleanUp: () => void) => void;
}

/** One panel of the dashboard, with any state of its own. */
export type Widget = (context: WidgetContext) => HTMLElement;
