import { html, nothing, render } from "lit-html";
import type { AppContext, View } from "../../session/context.ts";
import { mountImporter, openResults, type ResultsStore } from "./import/index.ts";
import { find } from "../../ui/dom.ts";
import { messageOf, notice } from "../../ui/notice.ts";
import { Planning } from "./planning.ts";
import { evidence } from "./screen/evidence.ts";
import { keptPlans } from "./screen/kept.ts";
import { memo } from "./screen/memo.ts";
import { offerUndo, type Screen, type Showing } from "./screen/screen.ts";
import { splits } from "./screen/splits.ts";
import { summary, warnings } from "./screen/summary.ts";

const frame = html`<div class="plan">
    <div class="plan-top">
      <h1>Plan next week's sends</h1>
      <p class="plan-intro muted">
        Bring your results, and see how many people should get each email next week, and whether you
        can stop testing.
      </p>
      <div class="plan-importer"></div>
    </div>
    <div class="plan-body"></div>
  </div>
  <article class="memo"></article>`;

const firstShowing: Showing = {
  segment: null,
  everywhere: true,
  verdict: null,
  search: "",
  overviewPage: 0,
  armsPage: 0,
  kept: null,
};

function withoutPlan(planning: Planning, app: AppContext) {
  if (planning.failure === null) {
    return planning.busy ? html`<p class="empty" role="status">Working out the plan…</p>` : nothing;
  }
  return notice({
    tone: "error",
    title: "No plan could be made.",
    text: planning.failure,
    actions: [
      { label: "Try again", run: () => planning.refresh(true) },
      {
        label: "Reset the plan's settings",
        run: () => offerUndo(app, "The plan's settings were reset.", planning.resetSettings()),
      },
    ],
  });
}

function mountPlan(root: HTMLElement, app: AppContext, store: ResultsStore): () => void {
  render(frame, root);
  const body = find(root, ".plan-body");
  const sheet = find(root, ".memo");
  const planning = new Planning(app.engine, store, draw);
  let showing = firstShowing;

  const attempt = (action: () => unknown) =>
    void (async () => await action())().catch((error: unknown) =>
      app.notify({ key: "plan", tone: "error", text: messageOf(error) }),
    );

  function currentScreen(): Screen | null {
    const { planned, settings } = planning;
    const segments = planned?.plan.segments ?? [];
    const segment = segments.find(({ id }) => id === showing.segment) ?? segments[0];
    if (!planned || !segment) return null;
    return {
      ...planned,
      app,
      planning,
      settings,
      showing,
      segment,
      attempt,
      print() {
        // Chromium pauses the page during `print`, and lit cannot then prepare a new template.
        showMemo(currentScreen());
        print();
      },
      change: (changes) => attempt(() => planning.change(changes)),
      show(changes) {
        showing = { ...showing, ...changes };
        draw();
      },
    };
  }

  function draw(): void {
    if (!root.isConnected) return;
    const screen = currentScreen();
    root.classList.toggle("has-results", store.rows.length > 0);
    body.ariaBusy = String(planning.busy);
    render(
      screen
        ? [summary, warnings, splits, evidence, keptPlans].map((part) => part(screen))
        : withoutPlan(planning, app),
      body,
    );
  }

  // The browser's own Print command gives the memo too.
  const listening = new AbortController();
  const showMemo = (screen: Screen | null) => {
    root.classList.toggle("printing-memo", screen !== null);
    render(screen ? memo(screen) : nothing, sheet);
  };
  addEventListener("beforeprint", () => showMemo(currentScreen()), listening);
  addEventListener("afterprint", () => showMemo(null), listening);

  const unmountImporter = mountImporter(find(root, ".plan-importer"), store);
  planning.refresh();
  return () => {
    listening.abort();
    planning.dispose();
    unmountImporter();
    render(nothing, body);
  };
}

/** The view, once the saved results are open. */
export async function loadPlanView(): Promise<View> {
  const store = await openResults();
  return (root, app) => mountPlan(root, app, store);
}
