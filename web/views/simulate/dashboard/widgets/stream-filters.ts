import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Campaign } from "../../../../../bindings/types/campaign.ts";
import type { DecisionFilter } from "../../../../../bindings/types/simulation.ts";
import { valueOf } from "../../../../ui/dom.ts";
import { capitalise } from "../../../../../lib/text/format.ts";
import { outcomeLabel } from "../../../../session/sentences.ts";

type Field = "segment" | "arm" | "choice" | "outcome";

/** A menu for each field that the stream can be narrowed by. */
export function streamFilters(
  campaign: Campaign,
  filter: DecisionFilter,
  // Only the field that changed, since two changes can come before the next drawing.
  onChange: (change: DecisionFilter) => void,
) {
  const menu = (field: Field, options: [value: string, label: string][]) =>
    html`<select
      aria-label="Filter by ${field}"
      @change=${(event: Event) => onChange({ [field]: valueOf(event) || undefined })}
    >
      ${[["", `All ${field}s`], ...options].map(
        ([value, label]) =>
          html`<option value=${value} .selected=${value === (filter[field] ?? "")}>
            ${label}
          </option>`,
      )}
    </select>`;
  const outcomes = ["meeting", "miss", "unsubscribe"] as const;

  return guard([campaign, filter], () => [
    menu(
      "segment",
      campaign.segments.map(({ id }) => [id, id]),
    ),
    menu(
      "arm",
      campaign.arms.map(({ id, name }) => [id, name]),
    ),
    menu(
      "choice",
      ["exploit", "explore"].map((choice) => [choice, capitalise(choice)]),
    ),
    menu(
      "outcome",
      outcomes.map((outcome) => [outcome, outcomeLabel(outcome, campaign)]),
    ),
  ]);
}
