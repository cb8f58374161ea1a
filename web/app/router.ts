import type { AppContext } from "../session/context.ts";
import type { Notify } from "../ui/notice.ts";
import { showFailure } from "./failure.ts";
import { routes, type Route } from "./routes.ts";

export function currentLocation(): { route: Route; query: URLSearchParams } {
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return {
    route: routes.find((route) => route.path === path) ?? routes[0],
    query: new URLSearchParams(query),
  };
}

/** Keeps the view of the current route in `main`, and tells `onRoute` which that is. */
export function startRouter(
  main: HTMLElement,
  app: AppContext,
  onRoute: (route: Route) => void,
): void {
  let unmount: (() => void) | undefined;
  const takeDowns: (() => void)[] = [];
  // What a view says goes when the view does.
  const notify: Notify = (notice) => {
    const takeDown = app.notify(notice);
    takeDowns.push(takeDown);
    return takeDown;
  };

  function show(): void {
    const { route } = currentLocation();
    unmount?.();
    unmount = undefined;
    for (const takeDown of takeDowns.splice(0)) takeDown();
    const root = document.createElement("div");
    root.className = "view";
    main.replaceChildren(root);
    document.title = `${route.label} · banditscope`;
    onRoute(route);
    scrollTo(0, 0);
    try {
      unmount = route.view(root, { ...app, notify });
    } catch (error) {
      reportError(error);
      showFailure(main, "view", error);
    }
  }

  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    main.focus({ preventScroll: true });
    show();
  });
  show();
}
