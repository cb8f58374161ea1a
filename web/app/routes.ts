import type { View } from "../session/context.ts";
import { deferred } from "./deferred.ts";
import { simulateView } from "./simulate-view.ts";

export interface Route {
  path: string;
  label: string;
  /** Draws its own `h1`. */
  view: View;
}

/** In the order of the menu. The first is the default. */
export const routes: [Route, ...Route[]] = [
  { path: "/simulate", label: "Simulate", view: simulateView },
  {
    path: "/guide",
    label: "Guide",
    view: deferred(async () => (await import("../views/guide/view.ts")).guideView),
  },
  {
    path: "/plan",
    label: "Plan",
    view: deferred(async () => (await import("../views/plan/index.ts")).loadPlanView()),
  },
  {
    path: "/lab",
    label: "Lab",
    view: deferred(async () => (await import("../views/lab/view.ts")).labView),
  },
];
