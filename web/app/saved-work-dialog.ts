import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { AppContext } from "../session/context.ts";
import { openDialog } from "../ui/dialog.ts";
import { download } from "../ui/download.ts";
import { dateTime } from "../../lib/text/format.ts";
import { messageOf, notice, type Notice } from "../ui/notice.ts";
import {
  deleteDocument,
  listEntries,
  readDocument,
  writeDocument,
  type Entry,
} from "../platform/storage/database.ts";
import { listedKinds } from "./stored-kinds.ts";
import { causeOf } from "../platform/storage/problems.ts";
import { rememberedId } from "../platform/storage/tab.ts";
import { loadDocument } from "../platform/storage/work.ts";

const kindOf = (entry: Entry) => listedKinds.find(({ work }) => work.kind === entry.kind);

/** What this release cannot read is handed over as it was stored. */
async function fileOf(entry: Entry): Promise<File> {
  const work = kindOf(entry)?.work;
  const loaded = work && (await loadDocument(work, entry.id).catch(() => undefined));
  if (loaded) return work.file(loaded.value);
  const { value } = await readDocument(entry.id);
  return new File([JSON.stringify(value)], `banditscope-${entry.kind}.json`);
}

/** Lists all that this browser keeps, to open, download or delete. */
export async function openSavedWork(app: AppContext): Promise<void> {
  const dialog = openDialog(document.body, { title: "Saved work" });

  async function remove(entry: Entry): Promise<void> {
    const { value } = await readDocument(entry.id);
    await deleteDocument(entry.id);
    const { kind, version, title } = entry;
    const undo = attempt(() => writeDocument({ kind, version, title }, value).then(() => draw()));
    await draw({ text: `Deleted “${title}”.`, actions: [{ label: "Undo", run: undo }] });
    dialog.body.querySelector<HTMLElement>(".notice button")?.focus();
  }

  function attempt(action: () => Promise<unknown>): () => void {
    return () =>
      void action().catch((error: unknown) => draw({ tone: "error", text: messageOf(error) }));
  }

  function row(entry: Entry) {
    const kind = kindOf(entry);
    const open = async () => {
      await kind?.open(app, entry.id);
      dialog.close();
    };
    const save = () => fileOf(entry).then((file) => download(file.name, file));
    const button = (label: string, action: () => Promise<void>) =>
      html`<button class="small" aria-label="${label} ${entry.title}" @click=${attempt(action)}>
        ${label}
      </button>`;
    return html`<li>
      <div>
        <bdi>${entry.title}</bdi>
        <p class="fine">
          ${kind?.label ?? "From a newer banditscope"} · ${dateTime(entry.savedAt)}
          ${rememberedId(entry.kind) === entry.id ? html`<span class="tag">This tab</span>` : nothing}
        </p>
      </div>
      <div class="row">
        ${kind ? button("Open", open) : nothing} ${button("Download", save)}
        ${button("Delete", () => remove(entry))}
      </div>
    </li>`;
  }

  async function draw(message?: Notice): Promise<void> {
    const entries = await listEntries().catch((error: unknown) => {
      message = { tone: "warning", text: `${causeOf(error)}.` };
      return [];
    });
    dialog.show(
      html`<div class="stack">
        <p class="fine">
          Work is saved in this browser as you go. Clearing the browser's data deletes it, so
          download what you must keep.
        </p>
        ${message ? notice(message) : nothing}
        ${
          entries.length > 0
            ? html`<ul class="saved-work">
                ${repeat(entries, ({ id }) => id, row)}
              </ul>`
            : html`<p class="empty">Nothing is saved yet.</p>`
        }
      </div>`,
    );
  }
  await draw();
}
