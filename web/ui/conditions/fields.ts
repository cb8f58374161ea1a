import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { valueOf } from "../dom.ts";
import { capitalise } from "../../../lib/text/format.ts";
import { showNumber, toPercentage, toShare } from "../typed-numbers.ts";

interface Field<Value> {
  label: string;
  value: Value;
  /** Why the engine refuses the value. */
  reason?: string;
  hint?: string;
  onChange: (value: Value) => void;
}

function labelled(label: string, control: TemplateResult, reason?: string, hint?: string) {
  return html`<label class="field">
    <span dir="auto">${label}</span> ${control}
    ${reason ? html`<span class="field-error" role="alert">${capitalise(reason)}.</span>` : nothing}
    ${hint && !reason ? html`<span class="field-hint">${hint}</span>` : nothing}
  </label>`;
}

/** An empty box gives NaN, which the engine refuses. */
export function numberField({ label, value, reason, hint, onChange }: Field<number>) {
  const control = html`<input
    type="number"
    step="any"
    .value=${showNumber(value)}
    aria-invalid=${Boolean(reason)}
    @change=${(event: Event) => onChange((event.target as HTMLInputElement).valueAsNumber)}
  />`;
  return labelled(label, control, reason?.replace(/, not NaN$/, ""), hint);
}

/** Shows a share of 1 as a percentage. */
export function percentField({ value, reason, onChange, ...field }: Field<number>, most = 1) {
  return numberField({
    ...field,
    value: toPercentage(value),
    reason: reason && `must be from 0 to ${most * 100}`,
    onChange: (percentage) => onChange(toShare(percentage)),
  });
}

export interface Choice {
  id: string;
  name: string;
}

export function choiceField(
  { label, value, reason, hint, onChange }: Field<string>,
  choices: readonly Choice[],
) {
  const known = choices.some(({ id }) => id === value);
  const control = html`<select
    aria-invalid=${Boolean(reason)}
    @change=${(event: Event) => onChange(valueOf(event))}
  >
    ${(known ? choices : [{ id: value, name: value }, ...choices]).map(
      ({ id, name }) => html`<option value=${id} .selected=${live(id === value)}>${name}</option>`,
    )}
  </select>`;
  return labelled(label, control, reason, hint);
}
