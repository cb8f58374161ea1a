import type { AppContext } from "../session/context.ts";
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

  function show(): void {
    const { route } = currentLocation();
    unmount?.();
    unmount = undefined;
    const root = document.createElement("div");
    root.className = "view";
    main.replaceChildren(root);
    document.title = `${route.label} · banditscope`;
    onRoute(route);
    scrollTo(0, 0);
    try {
      unmount = route.view(root, app);
    } catch (error) {
      reportError(error);
      showFailure(main, "view", error);
    }
  }

  addEventListener("hashchange", () => {
    main.focus({ preventScroll: true });
    show();
  });
  show();
}
