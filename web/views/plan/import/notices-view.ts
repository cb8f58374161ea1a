import { html, nothing, type TemplateResult } from "lit-html";
import { count, isolate, list } from "../../../../lib/text/format.ts";
import { notice, type Notice } from "../../../ui/notice.ts";
import { today } from "../../../ui/today.ts";
import { pickBookings } from "./columns-view.ts";
import type { Importer } from "./importer.ts";
import type { Reading, Refusal } from "./job.ts";

/** More columns than this are chosen from the list under the preview. */
const MOST_BUTTONS = 12;

function refusalNotice(importer: Importer, { draft, preview }: Reading, refusal: Refusal): Notice {
  const { summary, problems, question } = refusal;
  const title = draft.file && `${isolate(draft.file.name)}:`;
  if (!question) {
    const lines = problems.map(({ line, cause }) => html`<li>Line ${line}: ${cause}.</li>`);
    return {
      tone: "error",
      title,
      text: html`${summary}
      ${
        lines.length > 0
          ? html`<ul>
              ${lines}
            </ul>`
          : nothing
      }`,
    };
  }
  const { option, choices } = question;
  const inList = option.startsWith("columns.") && choices.length > MOST_BUTTONS;
  const actions: NonNullable<Notice["actions"]> = (inList ? [] : choices).map(
    ({ label, value }) => ({
      label,
      run: () => void importer.answer(option, value),
    }),
  );
  if (
    ["columns.meetings", "outcome"].includes(option) &&
    preview?.columns.person &&
    !draft.bookings
  )
    actions.unshift({ label: "Choose the bookings file", run: () => pickBookings(importer) });
  return { tone: "warning", title, text: summary, actions };
}

/** What the user should know of a reading that succeeded, before trusting the plan under it. */
function warnings(importer: Importer, { results }: Reading): Notice[] {
  if (!results) return [];
  const found: Notice[] = [];
  const { receipt, rows, asOf } = results;
  if (rows.every(({ sends }) => sends === 0) && rows.some(({ pending }) => pending > 0))
    found.push({
      tone: "warning",
      text: `Everyone is pending: the results end on ${asOf ?? ""}, too soon after these sends. If the export was made later, say so.`,
      actions: [{ label: "Count as of today", run: () => void importer.answer("asOf", today()) }],
    });
  if (receipt.mixedArms > 0)
    found.push({
      tone: "warning",
      text: `${count(receipt.mixedArms)} of ${count(receipt.counted)} people got more than one arm, and each counts under their first. If the arm changes with each step of a sequence, choose the sequence's column as the arm.`,
    });
  if (receipt.bookings?.counted === 0 && receipt.bookings.read > 0)
    found.push({
      tone: "warning",
      text: "No booking was counted. Check that the two files belong together.",
    });
  return found;
}

/** Progress, questions, refusals and what the last step did. */
export function noticesView(importer: Importer): TemplateResult {
  const { progress, reading, message, replaced } = importer;
  if (progress)
    return html`<div class="notice import-progress">
      <label class="notice-text"
        >Reading <bdi>${progress.name}</bdi> <progress value=${progress.done}></progress
      ></label>
      <button class="small" @click=${() => progress.cancel.abort()}>Cancel</button>
    </div>`;

  const shown: TemplateResult[] = [];
  if (message) shown.push(notice(message, () => importer.say(undefined)));
  if (reading?.refusal) {
    const refusal = refusalNotice(importer, reading, reading.refusal);
    shown.push(notice(refusal, importer.isImported ? undefined : () => importer.dismiss()));
  } else if (reading?.draft.bookings && !reading.draft.file) {
    const { bookings } = reading.draft;
    const text = `${isolate(bookings.name)} holds bookings. Now choose or drop the file of messages, which says who was sent what.`;
    const run = () => void importer.correct({ file: bookings, bookings: undefined });
    shown.push(
      notice({ text, actions: [{ label: "It holds the results", run }] }, () => importer.dismiss()),
    );
  } else if (reading) shown.push(...warnings(importer, reading).map((warning) => notice(warning)));
  if (replaced.length > 0 && !reading?.refusal)
    shown.push(
      notice({
        text: `This replaced ${list(replaced.map(({ name }) => isolate(name)))}, as a later export should.`,
        actions: [{ label: "Add to them instead", run: () => importer.addInstead() }],
      }),
    );
  return html`${shown}`;
}
