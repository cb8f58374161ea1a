import { render } from "lit-html";
import type { AppContext, View } from "../../session/context.ts";
import { openCampaignFile } from "../../session/open-campaign.ts";
import { acceptDrops, pickFile } from "../../ui/files.ts";
import { messageOf } from "../../ui/notice.ts";
import { exportStudy, linkOf, openRun, shareStudy } from "./actions.ts";
import { Lab } from "./lab.ts";
import { labPage, type PageActions } from "./page.ts";
import { papers } from "./papers.ts";
import { unpackSetup, usualOptions } from "./setup.ts";
import { sources } from "./sources.ts";

let kept: Lab | undefined;
/** The address last written for it. Coming back there shows its results, not a fresh start. */
let keptAddress = "";

async function chooseSource(lab: Lab, app: AppContext, id: string | null): Promise<void> {
  const source = sources.find((one) => one.id === id);
  if (source) lab.study({ ...lab.own.setup, campaign: await source.campaign(app) }, source.id);
}

/** `study` is a link's payload, `paper` a published result, and `campaign` an entry of the menu. */
async function followAddress(lab: Lab, app: AppContext): Promise<void> {
  if (location.href === keptAddress) return;
  const query = app.query();
  const payload = query.get("study");
  const paper = papers.find(({ id }) => id === query.get("paper"));
  if (payload !== null) lab.study(await unpackSetup(payload, app.engine), "");
  else if (paper) lab.reproduce(paper);
  else await chooseSource(lab, app, query.get("campaign"));
}

export const labView: View = (root, app) => {
  const lab = (kept ??= new Lab(app.engine, {
    setup: { campaign: app.session.campaign, options: usualOptions },
    source: "simulator",
  }));
  let mounted = true;
  let addressed: unknown;
  let takeDown: (() => void) | undefined;

  async function attempt(title: string, work: () => Promise<void>): Promise<void> {
    takeDown?.();
    try {
      await work();
    } catch (error) {
      takeDown = app.notify({ tone: "error", title, text: messageOf(error) });
      draw();
    }
  }

  const studyFile = (file: File) =>
    void openCampaignFile(file, app, (campaign) => lab.study({ ...lab.own.setup, campaign }, ""));
  const actions: PageActions = {
    chooseSource: (id) =>
      void attempt("The campaign was not changed.", () => chooseSource(lab, app, id)),
    openFile: () => pickFile(".json,application/json", studyFile),
    share: () => void attempt("The study was not shared.", () => shareStudy(root, lab)),
    export: () => lab.shown && exportStudy(root, lab.shown),
    openRun: (run) =>
      void attempt("The run was not opened.", async () => {
        if (lab.shown) await openRun(app, lab.shown, run);
      }),
  };

  /** The address follows the study, so that a reload or a bookmark keeps it. */
  async function writeAddress(): Promise<void> {
    const { studies } = lab;
    addressed = studies;
    const address = await linkOf(lab).catch(() => new URL("#/lab", location.href).href);
    // The address changes a moment before the view is unmounted.
    const here = mounted && location.hash.startsWith("#/lab");
    if (here && lab.studies === studies) history.replaceState(null, "", (keptAddress = address));
  }

  function draw(): void {
    render(labPage(lab, actions), root);
    if (lab.shown && addressed !== lab.studies) void writeAddress();
  }

  void attempt("The study was not opened.", () => followAddress(lab, app)).then(() => {
    if (!mounted) return;
    lab.onChange = draw;
    if (lab.shown) draw();
    else lab.runAgain();
  });
  const stopDrops = acceptDrops(document.body, ([file]) => file && studyFile(file));
  return () => {
    mounted = false;
    lab.onChange = undefined;
    stopDrops();
    takeDown?.();
  };
};
