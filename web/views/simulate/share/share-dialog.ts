import { html, nothing } from "lit-html";
import type { AppContext } from "../../../session/context.ts";
import { copyField } from "../../../ui/copy-field.ts";
import { openDialog } from "../../../ui/dialog.ts";
import { download } from "../../../ui/download.ts";
import { pickFile } from "../../../ui/files.ts";
import { count, counted } from "../../../../lib/text/format.ts";
import { messageOf, notice } from "../../../ui/notice.ts";
import { isLocalPage, linkTo } from "../../../platform/address.ts";
import { packRun, readRun, unpackRun, type SavedRun } from "../../../../lib/formats/run.ts";
import { runWork } from "../../../session/run-work.ts";
import { openRun } from "../../../session/runs.ts";
import { Timeline } from "../../../session/timeline.ts";

function linkField(run: SavedRun) {
  const local = `This copy of banditscope is on your own computer, and so is the link's address.
    Someone else can paste the link into the Share dialog of theirs.`;
  return packRun(run).then(
    (payload) =>
      html`${copyField({ label: "Link", text: linkTo("/simulate", { run: payload }), rows: 3 })}
      ${isLocalPage() ? html`<p class="fine">${local}</p>` : nothing}`,
    (error: unknown) => notice({ tone: "warning", text: `${messageOf(error)} Send the file.` }),
  );
}

export async function openShareDialog(app: AppContext): Promise<void> {
  app.session.setView({ playing: false });
  const run = Timeline.of(app.session).shown();
  const file = runWork.file(run);
  const link = await linkField(run);
  const dialog = openDialog(document.body, { title: "Share this run" });

  async function open(reading: Promise<SavedRun>): Promise<void> {
    try {
      if (await openRun(app, await reading)) dialog.close();
    } catch (error) {
      draw(messageOf(error));
    }
  }

  function onPaste(event: SubmitEvent): void {
    event.preventDefault();
    void open(unpackRun(new FormData(event.target as HTMLFormElement).get("link") as string));
  }

  function draw(problem?: string): void {
    dialog.show(
      html`<div class="stack">
        <p>
          The link and the file each hold the whole campaign, seed ${run.seed} and
          ${counted(run.interventions.length, "intervention")}, and replay exactly to tick
          ${count(run.ticks)}. Nothing is uploaded.
        </p>
        ${link}
        <div class="row">
          <button @click=${() => download(file.name, file)}>Download run file</button>
        </div>
        <form class="open-run" @submit=${onPaste}>
          <label class="field">
            Open someone else's run
            <input name="link" required autocomplete="off" placeholder="Paste a link" />
          </label>
          <button>Open link</button>
          <button
            type="button"
            @click=${() => pickFile(".json", (picked) => void open(readRun(picked)))}
          >
            Open run file
          </button>
        </form>
        ${problem ? notice({ tone: "error", text: problem }) : nothing}
      </div>`,
    );
  }
  draw();
}
