import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { DEFAULT_WINDOW_DAYS } from "../../../../lib/results/summary.ts";
import { outcomes, roles, type Role } from "../../../../lib/results/types.ts";
import { valueOf } from "../../../ui/dom.ts";
import { pickFile } from "../../../ui/files.ts";
import { capitalise, isolate } from "../../../../lib/text/format.ts";
import { dataTable } from "../../../ui/table.ts";
import type { Importer } from "./importer.ts";
import type { Preview, Reading } from "./job.ts";

export const TABLE_FILES = ".csv,.tsv,.txt,.xlsx";

const ROLE_NAMES: Record<Role, string> = {
  arm: "Arm",
  segment: "Segment",
  sends: "Sends",
  meetings: "Outcome",
  unsubscribes: "Unsubscribes",
  person: "Recipient",
  date: "Date sent",
  bounces: "Bounces",
  event: "Event or status",
};

const ROW_KINDS = {
  totals: "the totals of many sends",
  people: "one recipient or one message",
  events: "one event",
};

type Option = readonly [label: string, value: unknown];

function select(
  label: string,
  options: Option[],
  chosen: unknown,
  choose: (value: unknown) => void,
) {
  return html`<label class="field">
    ${label}
    <select @change=${(event: Event) => choose(options[Number(valueOf(event))]?.[1])}>
      ${options.map(([text, value], at) => html`<option value=${at} .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

function roleField(importer: Importer, { header, columns }: Preview, role: Role) {
  const chosen = columns[role] ?? [];
  const options: Option[] = [["None", null], ...header.map((name) => [name, name] as const)];
  if (chosen.length > 1) options.push([chosen.join(" + "), chosen]);
  const choose = (value: unknown) => void importer.answer(`columns.${role}`, value);
  return select(
    ROLE_NAMES[role],
    options,
    chosen.length > 1 ? chosen : (chosen[0] ?? null),
    choose,
  );
}

function settingFields(
  importer: Importer,
  { draft: { settings }, results }: Reading,
  preview: Preview,
) {
  const has = (role: Role) => preview.columns[role] !== undefined;
  const choice = (
    label: string,
    key: "outcome" | "repeats" | "dateOrder" | "decimalMark",
    options: Option[],
  ) => select(label, options, settings[key], (value) => void importer.answer(key, value));
  const input = (label: string, key: string, type: string, value: string) => {
    const change = (event: Event) => {
      const text = valueOf(event).trim();
      void importer.answer(key, text === "" ? undefined : type === "number" ? Number(text) : text);
    };
    return html`<label class="field"
      >${label} <input type=${type} .value=${value} @change=${change}
    /></label>`;
  };
  const guessed: Option = ["As the file shows", undefined];
  return [
    has("arm") ? nothing : input("Arm for the whole file", "arm", "text", settings.arm ?? ""),
    has("segment")
      ? nothing
      : input("Segment for the whole file", "segment", "text", settings.segment ?? ""),
    has("event")
      ? choice("Event to count", "outcome", [
          guessed,
          ...outcomes.map((name) => [capitalise(name), name] as const),
        ])
      : nothing,
    has("date")
      ? [
          input(
            "Days pending",
            "windowDays",
            "number",
            String(settings.windowDays ?? DEFAULT_WINDOW_DAYS),
          ),
          input("Results as of", "asOf", "date", settings.asOf ?? results?.asOf ?? ""),
          choice("Order of dates", "dateOrder", [
            guessed,
            ["Day first", "day-first"],
            ["Month first", "month-first"],
          ]),
        ]
      : nothing,
    preview.kind === "totals"
      ? [
          choice("Numbers", "decimalMark", [guessed, ["1,234.5", "."], ["1.234,5", ","]]),
          choice("Rows with the same arm", "repeats", [
            ["Add them up", undefined],
            ["Keep them apart", "separate"],
          ]),
        ]
      : nothing,
  ];
}

export function pickBookings(importer: Importer): void {
  pickFile(TABLE_FILES, (bookings) => void importer.correct({ bookings }));
}

function previewTable({ header, rows, columns }: Preview) {
  const head = (name: string) => {
    const tags = roles.filter((role) => columns[role]?.includes(name));
    return html`${tags.map((role) => html`<span class="tag">${ROLE_NAMES[role]}</span>`)}<bdi
        >${name}</bdi
      >`;
  };
  return dataTable({
    caption: "The first rows of the file",
    columns: header.map((name) => ({ label: head(name), text: true })),
    rows,
  });
}

/** The guess over the file's first rows, and the fields that correct it. */
export function columnsView(
  importer: Importer,
  reading: Reading,
  preview: Preview,
): TemplateResult {
  const { bookings } = reading.draft;
  return html`<div class="stack import-columns">
    <p class="fine">
      ${preview.kind ? `Each row is read as ${ROW_KINDS[preview.kind]}.` : nothing}
      ${reading.remembered ? "Your choices for the last file with these columns were used again." : "A correction is remembered for the next file with these columns."}
    </p>
    ${previewTable(preview)}
    <div class="import-fields">
      ${roles.map((role) => roleField(importer, preview, role))}
      ${settingFields(importer, reading, preview)}
    </div>
    <div class="row">
      ${
        bookings
          ? html`<button
              class="small"
              @click=${() => void importer.correct({ bookings: undefined })}
            >
              Leave out ${isolate(bookings.name)}
            </button>`
          : preview.columns.person
            ? html`<button class="small" @click=${() => pickBookings(importer)}>
                Join a file of bookings
              </button>`
            : nothing
      }
      <button class="small" @click=${() => void importer.correct({ settings: {} })}>
        Guess again
      </button>
    </div>
  </div>`;
}
