import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Choice, Question } from "../../../../lib/results/index.ts";
import { openDialog } from "../../../ui/dialog.ts";
import { valueOf } from "../../../ui/dom.ts";
import { download } from "../../../ui/download.ts";
import { acceptDrops, pickFile } from "../../../ui/files.ts";
import { count, counted } from "../../../../lib/text/format.ts";
import { icon } from "../../../ui/icons.ts";
import { messageOf, notice } from "../../../ui/notice.ts";
import { dataTable } from "../../../ui/table.ts";
import { runJob } from "../../../platform/workers/pool.ts";
import type { ListChoices } from "../../../../lib/plan/prospects.ts";
import type { Planned } from "../planning.ts";
import { numberField } from "./controls.ts";

type Reading = Awaited<ReturnType<typeof runJob<"assignProspects">>>;

const linesShown = 100;
const segmentsOffered = 200;

function choose<Value>(
  label: string,
  options: { label: string; value: Value; chosen: boolean }[],
  pick: (value: Value) => void,
) {
  const open = !options.some(({ chosen }) => chosen);
  const onChange = (event: Event) => {
    const option = options[Number(valueOf(event))];
    if (option) pick(option.value);
  };
  return html`<label class="field">
    <span>${label}</span>
    <select @change=${onChange}>
      <option value="-1" disabled .selected=${live(open)}>Choose one</option>
      ${options.map(
        (option, at) =>
          html`<option value=${at} .selected=${live(option.chosen)}>${option.label}</option>`,
      )}
    </select>
  </label>`;
}

function columnChoices(
  { plan }: Planned,
  reading: Reading,
  set: (choices: Partial<ListChoices>) => void,
) {
  const { person, segment, seed = 1 } = reading.choices;
  const columns = (chosen: unknown) =>
    reading.header.map((label, value) => ({ label, value, chosen: value === chosen }));
  const wholeList = plan.segments.slice(0, segmentsOffered).map(({ id }) => ({
    label: `Everybody is in ${id}`,
    value: { all: id },
    chosen: typeof segment === "object" && segment.all === id,
  }));
  return html`<div class="plan-pair">
      ${choose("Address or id", columns(person), (value) => set({ person: value }))}
      ${choose<ListChoices["segment"]>("Segment", [...columns(segment), ...wholeList], (value) =>
        set({ segment: value }),
      )}
    </div>
    <div class="row">
      ${numberField({
        label: "Seed",
        kind: "count",
        value: seed,
        set: (value) => {
          set({ seed: value });
          return Promise.resolve();
        },
      })}
      <span class="fine">The same list, plan and seed always give the same arms.</span>
    </div>`;
}

function outcomeOf(planned: Planned, { outcome }: Reading, busy: boolean, onDownload: () => void) {
  if (!outcome) return notice({ text: "Choose the columns above to go on." });
  const { assigned, leftOut, tally, notes } = outcome;
  const plannedSends = (segment: string, arm: string) =>
    planned.plan.segments.find(({ id }) => id === segment)?.arms.find(({ id }) => id === arm)
      ?.sends;
  const table = dataTable({
    caption: "People for each arm",
    columns: ["Segment", { label: "Arm", text: true }, "People", "Planned"],
    rows: tally
      .slice(0, linesShown)
      .map(({ segment, arm, people }) => [
        html`<bdi>${segment}</bdi>`,
        html`<bdi>${arm}</bdi>`,
        count(people),
        count(plannedSends(segment, arm) ?? 0),
      ]),
  });
  const saveAssigned = () => {
    download(`prospects-${planned.week}.csv`, assigned.file);
    onDownload();
  };
  return html`<p role="status">
      ${counted(assigned.rows + leftOut.rows, "row")} read, and ${count(assigned.rows)} given an
      arm.
    </p>
    ${notes.length > 0 ? notice({ tone: "warning", text: notes.join("\n") }) : nothing}
    ${tally.length > 0 ? table : nothing}
    <div class="dialog-actions">
      ${
        leftOut.rows > 0
          ? html`<button
              ?disabled=${busy}
              @click=${() => download(`left-out-${planned.week}.csv`, leftOut.file)}
            >
              Download the rows left out
            </button>`
          : nothing
      }
      <button class="primary" ?disabled=${busy || assigned.rows === 0} @click=${saveAssigned}>
        ${icon("download")}Download the list with arms
      </button>
    </div>`;
}

/** The list is read in a worker, and is gone when the dialog closes. */
export function openAssignDialog(planned: Planned, onDownload: () => void): void {
  const split = {
    segments: planned.plan.segments.map(({ id, arms }) => ({
      id,
      arms: arms.map(({ id, sends, share }) => ({ id, sends, share })),
    })),
  };
  let list: { file: File; sheet?: string; choices: Partial<ListChoices> } | undefined;
  let reading: Reading | undefined;
  let sheets: Choice[] = [];
  let failure = "";
  let running: AbortController | undefined;

  const dialog = openDialog(document.body, {
    title: "Assign prospects",
    onClose: () => running?.abort(),
  });

  async function read(next: NonNullable<typeof list>): Promise<void> {
    running?.abort();
    const { signal } = (running = new AbortController());
    list = next;
    failure = "";
    draw();
    try {
      reading = await runJob("assignProspects", { ...next, split }, { signal });
    } catch (error) {
      if (signal.aborted) return;
      reading = undefined;
      if ((error as Error).name === "Question") sheets = (error as Question).choices;
      else failure = messageOf(error);
    }
    running = undefined;
    draw();
  }

  function take([file]: File[]): void {
    if (!file) return;
    reading = undefined;
    sheets = [];
    void read({ file, choices: {} });
  }

  function questions(current: NonNullable<typeof list>) {
    const set = (choices: Partial<ListChoices>) =>
      void read({ ...current, choices: { ...current.choices, ...choices } });
    const offered = sheets.map(({ label }) => ({
      label,
      value: label,
      chosen: label === current.sheet,
    }));
    const pickSheet = (sheet: string | null) =>
      void read({ file: current.file, sheet: sheet ?? undefined, choices: {} });
    const shown = reading && { ...reading, choices: { ...reading.choices, ...current.choices } };
    return html`${offered.length > 0 ? choose("Sheet", offered, pickSheet) : nothing}
    ${shown ? columnChoices(planned, shown, set) : nothing}`;
  }

  function draw(): void {
    const pick = () => pickFile(".csv,.tsv,.txt,.xlsx", (file) => take([file]));
    dialog.show(
      html`<div class="stack plan-assign" aria-busy=${running !== undefined}>
        <p>
          Each person gets one arm at random, in their segment's planned shares. The list comes back
          with its own columns and one more. It stays in this browser, and is not stored.
        </p>
        <div class="row">
          <button class=${list ? "" : "primary"} autofocus @click=${pick}>Choose a list</button>
          <bdi class="fine"
            >${list?.file.name ?? "CSV, TSV or xlsx. You can also drop it here."}</bdi
          >
        </div>
        ${list ? questions(list) : nothing}
        ${running && !reading ? html`<progress aria-label="Reading the list"></progress>` : nothing}
        ${failure ? notice({ tone: "error", text: failure }) : nothing}
        ${reading ? outcomeOf(planned, reading, running !== undefined, onDownload) : nothing}
      </div>`,
    );
  }

  acceptDrops(dialog.body, take);
  // Anywhere else on the page, a dropped file is taken for results.
  for (const type of ["dragover", "drop"]) {
    dialog.body.addEventListener(type, (event) => event.stopPropagation());
  }
  draw();
}
