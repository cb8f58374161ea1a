import { guard } from "lit-html/directives/guard.js";
import type { Campaign } from "../../../../../bindings/types/campaign.ts";
import type { DecisionFilter } from "../../../../../bindings/types/simulation.ts";
import { capitalise } from "../../../../../lib/text/format.ts";
import { outcomeLabel } from "../../../../session/sentences.ts";
import { choiceField } from "../../../../ui/fields/index.ts";

type Field = "segment" | "arm" | "choice" | "outcome";

/** A menu for each field that the stream can be narrowed by. */
export function streamFilters(
  campaign: Campaign,
  filter: DecisionFilter,
  // Only the field that changed, since two changes can come before the next drawing.
  onChange: (change: DecisionFilter) => void,
) {
  const menu = (field: Field, options: [value: string, label: string][]) =>
    choiceField({
      label: `Filter by ${field}`,
      layout: "cell",
      choices: [{ id: "", name: `All ${field}s` }, ...options.map(([id, name]) => ({ id, name }))],
      value: filter[field] ?? "",
      onChange: (id) => onChange({ [field]: id || undefined }),
    });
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
