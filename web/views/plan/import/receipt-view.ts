import { html, nothing, type TemplateResult } from "lit-html";
import { describeLines } from "../../../../lib/results/receipt.ts";
import type { Account } from "../../../../lib/results/types.ts";
import { valueOf } from "../../../ui/dom.ts";
import { download } from "../../../ui/download.ts";
import { count, counted, dateTime } from "../../../../lib/text/format.ts";
import type { Importer } from "./importer.ts";
import { type Import } from "../../../../lib/results/saved.ts";
import { resultsWork } from "./results-work.ts";

function accountTable(account: Account, read: string): TemplateResult {
  const line = (label: unknown, rows: number) =>
    html`<tr>
      <th scope="row">${label}</th>
      <td class="number">${count(rows)}</td>
    </tr>`;
  return html`<table class="import-account">
    <tbody>
      ${line(read, account.read)} ${line("Counted", account.counted)}
      ${account.leftOut.map((entry) =>
        line(
          html`Left out: ${entry.reason} <span class="muted">${describeLines(entry)}</span>`,
          entry.rows,
        ),
      )}
    </tbody>
  </table>`;
}

/** The receipt in one line. */
export function receiptLine({ receipt }: Import): string {
  const line = (account: Account, noun: string) =>
    [
      `${counted(account.read, noun)}: ${count(account.counted)} counted`,
      ...account.leftOut.map(({ rows, reason }) => `${count(rows)} ${reason}`),
    ].join(", ");
  const { bookings } = receipt;
  return `${line(receipt, "row")}.${bookings ? ` ${line(bookings, "booking")}.` : ""}`;
}

function receiptOf(entry: Import): TemplateResult {
  const { receipt } = entry;
  return html`<div class="import-receipt">
    ${accountTable(receipt, "Rows read")}
    ${receipt.bookings ? accountTable(receipt.bookings, "Bookings read") : nothing}
    ${
      receipt.notes.length > 0
        ? html`<ul>
            ${receipt.notes.map((note) => html`<li>${note}</li>`)}
          </ul>`
        : nothing
    }
  </div>`;
}

export function receipts({ store: { current } }: Importer): TemplateResult {
  return html`${current.map((entry) => html`${current.length > 1 ? html`<strong><bdi>${entry.name}</bdi></strong>` : nothing} ${receiptOf(entry)}`)}`;
}

/** Every import that can be undone, and what applies to the results as a whole. */
export function historyView(importer: Importer): TemplateResult {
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
