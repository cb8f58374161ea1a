import { html } from "lit-html";
import type { AppContext } from "../../session/context.ts";
import { linkTo } from "../../platform/address.ts";
import { tickTo } from "../../session/replay.ts";
import { copyField } from "../../ui/copy-field.ts";
import { csvFile } from "../../../lib/formats/csv.ts";
import { openDialog } from "../../ui/dialog.ts";
import { download, slug } from "../../ui/download.ts";
import { count } from "../../../lib/text/format.ts";
import { runInSlices } from "../../platform/workers/job.ts";
import { curvesCsv, runsCsv, summaryCsv } from "./export.ts";
import type { Lab } from "./lab.ts";
import type { RunningStudy } from "./running-study.ts";
import { packSetup } from "./setup.ts";

/** The address of what is on show. Throws if it is too large for a link. */
export async function linkOf({ paper, shown, setup }: Lab): Promise<string> {
  if (paper) return linkTo("/lab", { paper: paper.id });
  return linkTo("/lab", { study: await packSetup(shown?.setup ?? setup) });
}

export async function shareStudy(near: Node, lab: Lab): Promise<void> {
  const text = await linkOf(lab);
  openDialog(near, { title: "Share this study" }).show(
    html`<div class="stack">
      <p>
        The link holds the whole campaign, with its copy and its counts, and the settings. It gives
        the same figures to whoever opens it.
      </p>
      ${copyField({ label: "Link", text, rows: 3 })}
    </div>`,
  );
}

export function exportStudy(near: Node, study: RunningStudy): void {
  const tables = [
    { name: "Summary", rows: "One row a policy", write: summaryCsv },
    { name: "Regret over time", rows: "One row a policy and moment", write: curvesCsv },
    { name: "Every run", rows: "One row a policy and run, with its seed", write: runsCsv },
  ];
  const save = ({ name, write }: (typeof tables)[number]) => {
    const runs = study.runs();
    if (!study.result) return;
    const file = `${slug(study.setup.campaign.name)}-${slug(name)}.csv`;
    download(file, csvFile(write(study.result, runs)));
  };
  openDialog(near, { title: "Export as CSV" }).show(
    html`<div class="lab-exports">
      ${tables.map(
        (table) =>
          html`<button @click=${() => save(table)}>${table.name}</button>
            <span class="fine">${table.rows}</span>`,
      )}
    </div>`,
  );
}

/** Replays one of Thompson sampling's runs to its end, and hands it to the simulator. */
export async function openRun(app: AppContext, { setup, result }: RunningStudy, run: number) {
  if (!result) return;
  const simulation = app.engine.simulate(setup.campaign, { seed: result.firstSeed + run });
  const stopper = new AbortController();
  const name = `run ${count(run + 1)} of the study`;
  const takeDown = app.notify({
    text: `Replaying ${name}…`,
    actions: [{ label: "Cancel", run: () => stopper.abort() }],
  });
  try {
    await runInSlices(tickTo(simulation, result.sends), { signal: stopper.signal });
  } catch (error) {
    simulation.dispose();
    if (stopper.signal.aborted) return;
    throw error;
  } finally {
    takeDown();
  }
  app.session.adopt(simulation, { undo: `Opened ${name}` });
  app.session.setView({ playing: false });
  app.navigate("/simulate");
}
