// Brings runs onto the app's dashboard: from the link in the address, from a file, from saved work.
import { MAX_CAMPAIGN_BYTES } from "../../lib/formats/campaign.ts";
import type { AppContext } from "./context.ts";
import { prefersReducedMotion } from "../ui/dom.ts";
import { count, isolate } from "../../lib/text/format.ts";
import { messageOf } from "../ui/notice.ts";
import { patienceMs, withProgress } from "../ui/progress-dialog.ts";
import { Autosave } from "./autosave.ts";
import { readRun, runFormat, unpackRun, type SavedRun } from "../../lib/formats/run.ts";
import { replayDiffers, Timeline } from "./timeline.ts";

/** Set by `keepRuns`, before any view is drawn. */
let autosave: Autosave;

/** A longer saved run is not replayed until the dashboard is shown. */
const quickTicks = 200_000;

const dashboardRoute = "#/simulate";
const onDashboard = () => /^(#\/?)?(simulate)?(\?|$)/.test(location.hash);

/** False if the user cancelled. With `undo`, the run on screen can be brought back. */
async function replay(app: AppContext, run: SavedRun, undo?: string): Promise<boolean> {
  const { session } = app;
  const { playing } = session.view;
  const matches = await autosave.whileOpening(async () => {
    session.setView({ playing: false });
    try {
      const about = { title: `Replaying ${isolate(run.campaign.name)}`, ticks: run.ticks };
      return await withProgress(document.body, about, (options) =>
        Timeline.of(session).open(run, { ...options, undo }),
      );
    } catch (error) {
      session.setView({ playing });
      throw error;
    }
  });
  if (matches === false) app.notify({ tone: "warning", key: "replay", text: replayDiffers });
  return matches !== undefined;
}

/** Shows a run from elsewhere. Once changed, it is saved beside the earlier work, never over it. */
export async function openRun(app: AppContext, run: SavedRun, undoable = true): Promise<boolean> {
  const undo = `Opened ${isolate(run.campaign.name)} at tick ${count(run.ticks)}`;
  const opened = await replay(app, run, undoable ? undo : undefined);
  if (opened) autosave.work.startNew();
  return opened;
}

/** False if the file does not say that it is a run, as a campaign's does not. */
export async function openIfRunFile(app: AppContext, file: File): Promise<boolean> {
  const saysRun = new RegExp(`"format"\\s*:\\s*"${runFormat}"`);
  if (!saysRun.test(await file.slice(0, MAX_CAMPAIGN_BYTES).text())) return false;
  await openRun(app, await readRun(file));
  return true;
}

/** Carries on with the document that the work has open. */
async function resume(app: AppContext, run: SavedRun): Promise<void> {
  let opened = false;
  try {
    opened = await replay(app, run);
  } finally {
    if (!opened) autosave.work.startNew();
  }
  if (!opened) {
    app.notify({ text: "The replay was cancelled. That run is still under Saved work." });
  } else if (run.view?.playing && !prefersReducedMotion()) {
    app.session.setView({ playing: true });
  }
}

export async function openSavedRun(app: AppContext, id: number): Promise<void> {
  app.session.setView({ playing: false });
  autosave.flush();
  await resume(app, await autosave.work.open(id));
  if (!onDashboard()) app.navigate("/simulate");
}

/** Opens the link in the address, or else the saved run, and saves from then on. */
export async function keepRuns(app: AppContext): Promise<void> {
  autosave = new Autosave(app.session);
  let waiting = await autosave.work.resume();
  let addressIsShown = false;

  Timeline.of(app.session).subscribe((change) => {
    if (change === "load") waiting = undefined;
    if (change === "branch") {
      const text = "The run takes a new course from here. The old one is under Saved work.";
      app.notify({ key: "branch", text });
    }
    // A reload must give the run as it now is, and no longer the link's.
    if (change === "view" || !addressIsShown) return;
    addressIsShown = false;
    if (onDashboard()) history.replaceState(null, "", dashboardRoute);
  });

  const report = (error: unknown) =>
    app.notify({ tone: "error", key: "replay", text: messageOf(error) });

  async function openLink(payload: string): Promise<void> {
    addressIsShown = false;
    // Until the saved run is on screen, the campaign that stands in for it must not be saved.
    if (waiting) app.session.setView({ playing: false });
    const undoable = app.session.totals().ticks > 0;
    addressIsShown = await openRun(app, await unpackRun(payload), undoable);
  }

  async function arrive(): Promise<void> {
    const { hash } = location;
    const payload = onDashboard() ? app.query().get("run") : null;
    if (payload !== null) await openLink(payload).catch(report);
    const saved = waiting;
    if (!saved || hash !== location.hash || (!onDashboard() && saved.ticks > quickTicks)) return;
    waiting = undefined;
    await resume(app, saved).catch(report);
  }

  addEventListener("hashchange", () => void arrive());
  // A short replay is over before anything is drawn, and a long one shows its progress.
  await Promise.race([arrive(), new Promise((resolve) => setTimeout(resolve, patienceMs))]);
}
