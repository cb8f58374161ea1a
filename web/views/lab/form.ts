import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { PolicyId, StudyOptions } from "../../../bindings/types/study.ts";
import { choiceField, numberField, percentField } from "../../ui/conditions/fields.ts";
import { conditionsForm } from "../../ui/conditions/form.ts";
import { panel } from "../../ui/panels/panel.ts";
import { isChecked } from "../../ui/dom.ts";
import { counted, isolate } from "../../../lib/text/format.ts";
import type { Lab } from "./lab.ts";
import { policies, policyIds, policyLabel } from "./policies.ts";
import { sources } from "./sources.ts";

export interface FormActions {
  chooseSource: (id: string) => void;
  openFile: () => void;
}

function setOptions(lab: Lab, changes: StudyOptions): void {
  lab.study({ ...lab.setup, options: { ...lab.setup.options, ...changes } });
}

function bound(lab: Lab, key: Exclude<keyof StudyOptions, "policies" | "gateCost">, unset = NaN) {
  return {
    value: lab.setup.options[key] ?? unset,
    reason: lab.problems.find(({ field }) => field === key)?.reason,
    onChange: (value: number) => setOptions(lab, { [key]: value }),
  };
}

function campaignFields(lab: Lab, { chooseSource, openFile }: FormActions) {
  const { name, arms, segments } = lab.setup.campaign;
  const source = sources.find(({ id }) => id === lab.source);
  const size = `${counted(arms.length, "arm")}, ${counted(segments.length, "segment")}.`;
  const hint = source?.hint ? `${isolate(name)}: ${size} ${source.hint}` : size;
  return html`<div class="stack">
    ${choiceField(
      { label: "Campaign", value: lab.source, hint, onChange: chooseSource },
      lab.source ? sources : [{ id: "", name }, ...sources],
    )}
    ${source?.again ? html`<button @click=${() => chooseSource(source.id)}>${source.again}</button>` : nothing}
    <div class="field-pairs">
      ${numberField({ label: "Sends in a run", ...bound(lab, "sends") })}
      ${numberField({ label: "Runs", ...bound(lab, "runs") })}
      ${numberField({ label: "Seed", ...bound(lab, "seed") })}
      <button class="lab-open" @click=${openFile}>Open campaign…</button>
    </div>
  </div>`;
}

function settingOf(lab: Lab, id: PolicyId) {
  if (id === "epsilon-greedy") {
    return percentField({ label: "Sends at random, %", ...bound(lab, "epsilon", 0.1) });
  }
  if (id === "test-then-commit") {
    return percentField({ label: "Sends in the test, %", ...bound(lab, "testShare", 0.2) });
  }
  if (id === "discounted") {
    const memory = bound(lab, "memory", lab.shown?.result?.memory);
    return numberField({ label: "Outcomes remembered", ...memory });
  }
  return nothing;
}

function policyFields(lab: Lab) {
  const chosen = lab.setup.options.policies;
  const toggle = (id: PolicyId, on: boolean) =>
    setOptions(lab, {
      policies: policyIds.filter((one) => (one === id ? on : chosen.includes(one))),
    });
  return html`<ul class="lab-policies">
      ${policyIds.map(
        (id) =>
          html`<li>
            <label>
              <input
                type="checkbox"
                .checked=${live(chosen.includes(id))}
                @change=${(event: Event) => toggle(id, isChecked(event))}
              />
              ${policyLabel(id)}
              <span class="field-hint">${policies[id].rule}</span>
            </label>
            ${chosen.includes(id) ? settingOf(lab, id) : nothing}
          </li>`,
      )}
    </ul>
    ${chosen.length === 0 ? html`<p class="field-error" role="alert">Choose a policy.</p>` : nothing}`;
}

/** Every change runs the study again. */
export function studyForm(lab: Lab, actions: FormActions): TemplateResult {
  const { campaign, options } = lab.setup;
  return html`${panel({ title: "The study", body: campaignFields(lab, actions) })}
  ${panel({
    title: "Conditions",
    body: conditionsForm({
      campaign,
      problems: lab.problems,
      ticks: options.sends,
      onChange: (conditions) => lab.study({ options, campaign: { ...campaign, conditions } }),
    }),
  })}
  ${panel({ title: "Policies", body: policyFields(lab) })}`;
}
