import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import type { Session } from "../../../session/session.ts";
import type { SlotContent } from "../../../session/slots.ts";
import { openDialog } from "../../../ui/dialog.ts";
import { download, slug } from "../../../ui/download.ts";
import { pickFile } from "../../../ui/files.ts";
import { counted, isolate } from "../../../../lib/text/format.ts";
import { icon } from "../../../ui/icons.ts";
import { messageOf, notice, type Notice } from "../../../ui/notice.ts";
import { arms } from "./arms.ts";
import { blankDraft, toDraft, type Draft } from "./draft.ts";
import { Editing } from "./editing.ts";
import { Fields } from "./fields.ts";
import { campaignFile, readCampaignFile } from "../../../session/campaign-file.ts";
import type { Form } from "./form.ts";
import { basics, claims, conditions, model, segments } from "./sections.ts";

/** Closing the editor keeps changes that have not been run, so that Escape loses nothing. */
const unfinished = new WeakMap<Session, Editing>();

function standing({ problems, changed }: Editing) {
  if (problems.length > 0) return `${counted(problems.length, "problem")} to mend.`;
  return changed
    ? "These changes start a new run. Undo brings back the current one."
    : "The run is up to date.";
}

export function openEditor(near: Node, session: Session): void {
  const resumed = unfinished.get(session);
  resumed?.resume();
  let editing = resumed ?? new Editing(session);
  let message: Notice | null = resumed
    ? { text: "These are your changes from before, which have not been run yet." }
    : null;
  const dialog = openDialog(near, {
    title: "Edit campaign",
    wide: true,
    onClose: () =>
      editing.changed ? unfinished.set(session, editing) : unfinished.delete(session),
  });

  const update = (change?: () => void) => {
    change?.();
    editing.check();
    draw();
  };

  const switchTo = (next: Editing, said: Notice | null) => {
    editing = next;
    editing.resume();
    message = said;
    draw();
    dialog.body.querySelector("input")?.focus();
  };

  const replace = (text: string, draft?: Draft) => {
    const before = editing;
    const undo = { label: "Undo", run: () => switchTo(before, null) };
    switchTo(new Editing(session, draft), { text, actions: before.changed ? [undo] : [] });
  };

  const openFile = async (file: File) => {
    const name = isolate(file.name);
    try {
      // The engine's copy has every default filled in, and nothing that it does not know.
      const run = session.engine.simulate(await readCampaignFile(file, session.engine));
      const draft = toDraft(run.campaign());
      run.dispose();
      replace(`Opened ${name}.`, draft);
    } catch (error) {
      switchTo(editing, {
        tone: "error",
        title: `${name} was not opened.`,
        text: messageOf(error),
      });
    }
  };

  /** Does `next` if the draft is sound, and otherwise leads to its first problem. */
  const ifSound = (next: () => void) => {
    if (editing.problems.length === 0) {
      next();
      return;
    }
    const [, at] = /^arms\[(\d+)\]/.exec(editing.problems[0]?.field ?? "") ?? [];
    const arm = editing.draft.arms[Number(at)];
    if (arm) update(() => editing.open.add(arm));
    dialog.body.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  };

  const save = () =>
    ifSound(() => download(`${slug(editing.campaign.name)}.json`, campaignFile(editing.campaign)));

  const submit = () => {
    ifSound(() => {
      if (editing.changed) {
        const { seed } = session.record();
        session.adopt(session.engine.simulate(editing.campaign, { seed }), {
          undo: "Restarted with the edited campaign",
        });
        editing = new Editing(session);
      }
      dialog.close();
    });
  };

  function draw(): void {
    const form: Form = { editing, fields: new Fields(editing.problems, update), update };
    const { changed, problems } = editing;
    dialog.show(
      html`<div class="editor">
        <div class="row">
          <button class="small" @click=${() => replace("This is a new campaign.", blankDraft())}>
            ${icon("plus")}New campaign
          </button>
          <button
            class="small"
            @click=${() => pickFile(".json,application/json", (file) => void openFile(file))}
          >
            Open a file…
          </button>
          <button class="small" @click=${save}>${icon("download")}Download</button>
        </div>
        ${message ? notice(message) : nothing}
        ${keyed(
          editing,
          [basics, segments, arms, claims, model, conditions].map((section) => section(form)),
        )}
        <div class="editor-foot">
          <p class=${problems.length > 0 ? "field-error" : "fine"} role="status">
            ${standing(editing)}
          </p>
          ${changed ? html`<button @click=${() => replace("Changes discarded.")}>Discard changes</button>` : nothing}
          <button class="primary" @click=${submit}>
            ${changed ? "Run this campaign" : "Done"}
          </button>
        </div>
      </div>`,
    );
  }
  draw();
}

export const editButton: SlotContent = (host, session) => {
  render(
    html`<button class="small" @click=${() => openEditor(host, session)}>Edit campaign</button>`,
    host,
  );
  return () => undefined;
};
