import type { Engine } from "../../bindings/engine.ts";
import type { Session } from "./session.ts";
import type { Notify } from "../ui/notice.ts";

/** What every view of the app may use. */
export interface AppContext {
  engine: Engine;
  /** The live run. It outlasts the views, and rests while the dashboard is not shown. */
  session: Session;
  /** Goes to a route, such as `/simulate` or `/lab?study=…`. */
  navigate(route: string): void;
  /** The query of the current route. A view is mounted afresh when it changes. */
  query(): URLSearchParams;
  /** Shows a message under the page's header. */
  notify: Notify;
}

/** Draws into `root`, and returns what undoes anything it started. */
export type View = (root: HTMLElement, app: AppContext) => () => void;
