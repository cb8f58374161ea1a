import { html, nothing, render, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { find, valueOf } from "../../../ui/dom.ts";
import { download } from "../../../ui/download.ts";
import { acceptDrops } from "../../../ui/files.ts";
import { count, counted, dateTime, isolate, list } from "../../../../lib/text/format.ts";
import { columnsView, TABLE_FILES } from "./columns-view.ts";
import { openPasteDialog, openTypeDialog, pastedFile } from "./entry-dialogs.ts";
import { Importer } from "./importer.ts";
import { readingNotices } from "./notices-view.ts";
import { receiptLine, receiptView } from "./receipt-view.ts";
import type { Import } from "../../../../lib/results/imports.ts";
import { notice } from "../../../ui/notice.ts";
import { resultsWork } from "./results-work.ts";
import { exampleFile, templateFile } from "./samples.ts";
import type { ResultsStore } from "./store.ts";

/** An importer outlasts its view, so that a long file goes on being read behind another view. */
const importers = new WeakMap<ResultsStore, Importer>();

function totalsLine({ rows, reward }: ResultsStore): string {
  const sum = (field: "sends" | "meetings" | "pending") =>
    rows.reduce((total, row) => total + row[field], 0);
  const [meetings, pending] = [sum("meetings"), sum("pending")];
  const parts = [counted(sum("sends"), "send"), counted(meetings, reward.one, reward.many)];
  return [...parts, ...(pending > 0 ? [`${count(pending)} pending`] : [])].join(", ");
}

/** Draws the importer in `root`, and takes files dropped or cells pasted anywhere on the page. */
export function mountImporter(root: HTMLElement, store: ResultsStore): () => void {
  const importer = importers.get(store) ?? new Importer(store);
  importers.set(store, importer);
  const take = (...files: File[]) => void importer.take(files);
  const pick = () => find(root, "[data-results]").click();
  const paste = () => openPasteDialog(root, take);
  const type = () => openTypeDialog(root, take);

  function onPicked(event: Event): void {
    const input = event.target as HTMLInputElement;
    take(...(input.files ?? []));
    // Choosing the same file again must count as a change.
    input.value = "";
  }

  const invitation = () =>
    html`<div class="import-zone ${importer.reading ? "compact" : ""}">
      <p class="lead">Drop your campaign's results here</p>
      <p class="muted">
        CSV or xlsx, as your email tool exports it: totals, recipients, messages or events. If
        meetings are in a second file of bookings, drop both.
      </p>
      <div class="row">
        <button class="primary" @click=${pick}>Choose files</button>
        <button @click=${paste}>Paste cells</button>
        <button @click=${type}>Type counts</button>
      </div>
      <div class="row">
        <span class="fine">No file yet?</span>
        <button class="small" @click=${() => take(exampleFile())}>Try an example</button>
        <button class="small" @click=${() => download("results-template.csv", templateFile())}>
          Download a template
        </button>
      </div>
      <p class="fine">Nothing leaves this browser. Only counts are kept, never addresses.</p>
    </div>`;

  function bar() {
    const last = store.saved.imports.at(-1);
    const names = store.current.map(({ name }) => isolate(name));
    return html`<div class="import-bar">
      <p>
        <strong>${names.length > 3 ? `${names.length} files` : list(names)}</strong>
        <span class="muted">${totalsLine(store)}</span>
      </p>
      <div class="row">
        <button class="small" @click=${pick}>Import files</button>
        <button class="small" @click=${paste}>Paste cells</button>
        <button class="small" @click=${type}>Type counts</button>
        <button class="small" @click=${() => last && importer.undo(last)}>Undo import</button>
      </div>
    </div>`;
  }

  const fold = (summary: unknown, body: unknown, open = false) =>
    html`<details class="import-fold" ?open=${open}>
      <summary>${summary}</summary>
      <div class="stack">${body}</div>
    </details>`;

  function columnsFold() {
    const { reading } = importer;
    if (!reading?.preview) return nothing;
    const { arm, segment, meetings } = reading.preview.columns;
    const guesses = Object.entries({ arm, segment, outcome: meetings }).flatMap(
      ([role, headers]) => (headers?.[0] ? [`${role}: ${isolate(headers[0])}`] : []),
    );
    const summary = html`Columns <span class="muted">${guesses.join(", ")}</span>`;
    // Once a file has needed the user's help, its columns stay in view.
    if (reading.refusal) troubled = reading.preview.shape;
    return keyed(
      reading.preview.shape,
      fold(summary, columnsView(importer), troubled === reading.preview.shape),
    );
  }

  let troubled = "";
  function draw(): void {
    const hadFocus = root.contains(document.activeElement);
    const last = store.current.at(-1);
    const waiting = importer.reading?.refusal !== undefined && !importer.isImported;
    render(
      html`<section class="importer" aria-label="Your results" tabindex="-1">
        <input
          type="file"
          data-results
          hidden
          multiple
          accept="${TABLE_FILES},.json"
          @change=${onPicked}
        />
        ${last ? bar() : invitation()}
        <div class="import-notices" aria-live="polite">${noticesView(importer)}</div>
        <div class="import-folds">
          ${last && !waiting ? fold(html`Receipt <span class="muted">${receiptLine(last)}</span>`, receipts(importer)) : nothing}
          ${columnsFold()} ${last ? fold("History and saving", historyView(importer)) : nothing}
        </div>
      </section>`,
      root,
    );
    // The button that was pressed may have gone with the question that it answered.
    if (hadFocus && !root.contains(document.activeElement)) find(root, ".importer").focus();
  }

  function onPaste({ target, clipboardData }: ClipboardEvent): void {
    if (!clipboardData || (target as Element).closest("input, textarea, dialog")) return;
    const text = clipboardData.getData("text/plain");
    // A spreadsheet puts a picture of the cells on the clipboard as well as their text.
    if (text.trim().includes("\n")) take(pastedFile(text));
    else take(...[...clipboardData.files].filter((file) => !file.type.startsWith("image/")));
  }

  const stopDrops = acceptDrops(document.body, (files) => take(...files));
  document.addEventListener("paste", onPaste);
  importer.onChange = draw;
  draw();
  return () => {
    importer.onChange = undefined;
    document.removeEventListener("paste", onPaste);
    stopDrops();
    render(nothing, root);
  };
}

/** Progress, questions, refusals and what the last step did. */
function noticesView(importer: Importer): TemplateResult {
  const { progress, reading, message, replaced } = importer;
  if (progress)
    return html`<div class="notice import-progress">
      <label class="notice-text"
        >Reading <bdi>${progress.name}</bdi> <progress value=${progress.done}></progress
      ></label>
      <button class="small" @click=${() => progress.cancel.abort()}>Cancel</button>
    </div>`;

  const shown: unknown[] = [];
  if (message) shown.push(notice(message, () => importer.say(undefined)));
  shown.push(readingNotices(importer, importer.isImported ? undefined : () => importer.dismiss()));
  if (replaced.length > 0 && !reading?.refusal)
    shown.push(
      notice({
        text: `This replaced ${list(replaced.map(({ name }) => isolate(name)))}, as a later export should.`,
        actions: [{ label: "Add to them instead", run: () => importer.addInstead() }],
      }),
    );
  return html`${shown}`;
}

function receipts({ store: { current } }: Importer): TemplateResult {
  return html`${current.map((entry) => html`${current.length > 1 ? html`<strong><bdi>${entry.name}</bdi></strong>` : nothing} ${receiptView(entry)}`)}`;
}

/** Every import that can be undone, and what applies to the results as a whole. */
function historyView(importer: Importer): TemplateResult {
  const { store } = importer;
  const save = () => {
    const file = resultsWork.file(store.saved);
    download(file.name, file);
  };
  const item = (entry: Import) =>
    html`<li class="row">
      <bdi>${entry.name}</bdi>
      <span class="muted">${dateTime(entry.importedAt)}</span>
      <span class="tag">${store.current.includes(entry) ? "Counted" : "Replaced"}</span>
      <button class="small" aria-label="Undo ${entry.name}" @click=${() => importer.undo(entry)}>
        Undo
      </button>
    </li>`;
  return html`<ul class="import-history">
      ${store.saved.imports.toReversed().map(item)}
    </ul>
    <div class="row">
      <label class="inline-field">
        Word for the outcome
        <input
          maxlength="40"
          size="14"
          .value=${store.reward.one}
          @change=${(event: Event) => importer.nameReward(valueOf(event))}
        />
      </label>
      <button class="small" @click=${save}>Download results</button>
      <button class="small" @click=${() => importer.startAgain()}>Start again</button>
    </div>`;
}
