import type { Draw } from "../../../session/scheduler.ts";
import type { Change, Session } from "../../../session/session.ts";

export interface WidgetContext {
  session: Session;
  /** An element that is kept drawn: several times a second, or else on every frame. */
  live: (draw: Draw, options?: { everyFrame?: boolean }) => HTMLElement;
  /** Asks for a new drawing after a change to the widget's own state. */
  redraw: () => void;
  /** Hears of every change to the session that is not the clock's. */
  onCommand: (listener: (change: Change) => void) => void;
  onUnmount: (cleanUp: () => void) => void;
}

/** One panel of the dashboard, with any state of its own. */
export type Widget = (context: WidgetContext) => HTMLElement;
