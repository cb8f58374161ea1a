import { html, nothing } from "lit-html";
import { readResults, ResultsError } from "../../../../lib/results/index.ts";
import { openDialog } from "../../../ui/dialog.ts";
import { valueOf } from "../../../ui/dom.ts";
import { messageOf, notice } from "../../../ui/notice.ts";
import { TOTALS_HEADER } from "./samples.ts";

type Use = (file: File) => void;

export const pastedFile = (text: string): File => new File([text], "Pasted cells");

export function openPasteDialog(near: Node, use: Use): void {
  const dialog = openDialog(near, { title: "Paste cells" });
  let text = "";
  const submit = (event: Event) => {
    event.preventDefault();
    dialog.close();
    use(pastedFile(text));
  };
  dialog.show(
    html`<form @submit=${submit}>
      <label class="field">
        Cells from a spreadsheet, with their header row
        <textarea
          rows="10"
          wrap="off"
          required
          autofocus
          @input=${(event: Event) => (text = valueOf(event))}
        ></textarea>
      </label>
      <div class="dialog-actions"><button class="primary">Import</button></div>
    </form>`,
  );
}

const emptyRow = () => TOTALS_HEADER.map(() => "");

/** Outlasts the dialog, so that closing it loses nothing and a count can be mended. */
const typed = [emptyRow(), emptyRow(), emptyRow()];

/** Every cell is quoted as it was typed: this file is only ever read, never opened in a spreadsheet. */
function typedFile(): File {
  const line = (cells: string[]) =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
  return new File([[TOTALS_HEADER, ...typed].map(line).join("\n")], "Typed counts");
}

function faultsOf(error: unknown): string[] {
  if (!(error instanceof ResultsError)) return [messageOf(error)];
  if (error.problems.length > 0)
    return error.problems.map(({ line, cause }) => `Row ${line - 1}: ${cause}.`);
  const empty = typed.flat().every((cell) => cell.trim() === "");
  return [
    empty
      ? "Fill in a row for each arm."
      : "Give each row an arm, and write its counts in plain digits.",
  ];
}

export function openTypeDialog(near: Node, use: Use): void {
  const dialog = openDialog(near, { title: "Type counts", wide: true });

  async function submit(): Promise<void> {
    const file = typedFile();
    try {
      const { receipt } = await readResults(file);
      const [skipped] = receipt.leftOut.flatMap(({ lines }) => lines);
      if (skipped) {
        draw([`Row ${skipped - 1} is a total or has no counts.`]);
        return;
      }
      dialog.close();
      use(file);
    } catch (error) {
      draw(faultsOf(error));
    }
  }

  const cell = (cells: string[], row: number, column: number) =>
    html`<td>
      <input
        aria-label="${TOTALS_HEADER[column]} in row ${row + 1}"
        inputmode=${column >= 2 ? "numeric" : "text"}
        ?autofocus=${row === 0 && column === 0}
        .value=${cells[column] ?? ""}
        @input=${(event: Event) => (cells[column] = valueOf(event))}
      />
    </td>`;

  function draw(faults: string[] = []): void {
    const addRow = () => {
      typed.push(emptyRow());
      draw();
      dialog.body.querySelector<HTMLElement>("tbody tr:last-child input")?.focus();
    };
    const onSubmit = (event: Event) => {
      event.preventDefault();
      void submit();
    };
    dialog.show(
      html`<form class="stack" @submit=${onSubmit}>
        <p class="fine">
          One row for each version that you sent. Leave out the segment if there is only one, and
          unsubscribes if you don't know them.
        </p>
        <div class="table-scroll">
          <table class="import-typed">
            <thead>
              <tr>
                <th scope="col">Row</th>
                ${TOTALS_HEADER.map((name) => html`<th scope="col">${name}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${typed.map(
                (cells, row) =>
                  html`<tr>
                    <th scope="row">${row + 1}</th>
                    ${cells.map((_, column) => cell(cells, row, column))}
                  </tr>`,
              )}
            </tbody>
          </table>
        </div>
        ${faults.length > 0 ? notice({ tone: "error", text: html`${faults.map((fault) => html`<p>${fault}</p>`)}` }) : nothing}
        <div class="dialog-actions">
          <button type="button" @click=${addRow}>Add a row</button>
          <button class="primary">Use these counts</button>
        </div>
      </form>`,
    );
  }
  draw();
}
