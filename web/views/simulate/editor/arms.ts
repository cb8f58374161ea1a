import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { armLabel } from "../../../ui/arms.ts";
import { isChecked } from "../../../ui/dom.ts";
import { capitalise, counted, isolate, percent, plural } from "../../../../lib/text/format.ts";
import { addArm, cellOf, remove, type DraftArm, type DraftSegment } from "./draft.ts";
import { listSection, removeButton, type Form } from "./form.ts";

/** A folded arm shows its true rate in this many segments. */
const ratesInSummary = 4;

function claimBoxes({ editing, update }: Form, arm: DraftArm) {
  const { claims } = editing.draft;
  const toggle = (id: string) => (event: Event) =>
    update(() => {
      arm.claims = isChecked(event) ? [...arm.claims, id] : arm.claims.filter((one) => one !== id);
    });
  return html`<fieldset class="editor-ticks">
    <legend>Claims that it relies on</legend>
    ${claims.length === 0 ? html`<p class="fine">The campaign has no claims yet.</p>` : nothing}
    ${repeat(
      claims,
      (claim) => claim,
      ({ id, text, status }, at) =>
        html`<label class="inline-field">
          <input type="checkbox" .checked=${arm.claims.includes(id)} @change=${toggle(id)} />
          <span
            ><bdi>${text || `Claim ${at + 1}`}</bdi> <span class="muted">(${status})</span></span
          >
        </label>`,
    )}
  </fieldset>`;
}

function cellRow({ editing, fields }: Form, arm: DraftArm, path: string, segment: DraftSegment) {
  const cell = cellOf(arm, segment);
  const { reward } = editing.draft;
  const rate = (key: "meeting" | "unsubscribe", label: string) =>
    fields.percent(cell, key, { path: `${path}.truth.${segment.name}.${key}`, label });
  const seen = (key: "sends" | "meetings" | "unsubscribes", label: string) =>
    fields.number(cell, key, { path: `${path}.observed.${segment.name}.${key}`, label });
  return html`<fieldset class="editor-cell">
    <legend><bdi>${segment.name}</bdi></legend>
    ${rate("meeting", `True ${reward} rate, %`)} ${rate("unsubscribe", "True unsubscribe rate, %")}
    ${seen("sends", "Earlier sends")} ${seen("meetings", `Earlier ${plural(reward)}`)}
    ${seen("unsubscribes", "Earlier unsubscribes")}
  </fieldset>`;
}

function armBody(form: Form, arm: DraftArm, path: string) {
  const { editing, fields } = form;
  const { draft } = editing;
  return html`<div class="editor-arm-body">
    <div class="editor-arm-name">
      ${fields.text(arm, "name", { path: `${path}.name`, label: "Arm name" })}
      ${draft.arms.length > 1 ? removeButton(form, `arm ${isolate(arm.name)}`, () => remove(draft, arm)) : nothing}
    </div>
    ${fields.longText(arm, "copy", { path: `${path}.copy`, label: "Copy" })}
    ${claimBoxes(form, arm)}
    ${repeat(
      draft.segments,
      (segment) => segment,
      (segment) => cellRow(form, arm, path, segment),
    )}
  </div>`;
}

function armItem(form: Form, arm: DraftArm, index: number) {
  const { editing, fields, update } = form;
  const { draft, open } = editing;
  const path = `arms[${index}]`;
  const problems = fields.countIn(`${path}.`);
  const rates = draft.segments
    .slice(0, ratesInSummary)
    .map((segment) => percent(cellOf(arm, segment).meeting));
  const toggle = (event: Event) => {
    event.preventDefault();
    update(() => open.delete(arm) || open.add(arm));
  };
  return html`<li>
    <details class="editor-arm" .open=${open.has(arm)}>
      <summary @click=${toggle}>
        ${armLabel({ name: arm.name || `Arm ${index + 1}`, index })}
        ${
          problems > 0
            ? html`<span class="tag error">${counted(problems, "problem")}</span>`
            : html`<span class="fine"
                >${rates.join(" · ")}${draft.segments.length > ratesInSummary ? " …" : ""}</span
              >`
        }
      </summary>
      ${open.has(arm) ? armBody(form, arm, path) : nothing}
    </details>
  </li>`;
}

export function arms(form: Form): TemplateResult {
  const { draft, open, session } = form.editing;
  return listSection(form, {
    noun: "arm",
    about: `The versions of the email. ${capitalise(plural(draft.reward))} are simulated from the true rates, which the bandit never sees. Earlier counts are what it knows at the start.`,
    size: draft.arms.length,
    limit: session.engine.limits.arms,
    add: () => open.add(addArm(draft)),
    items: repeat(
      draft.arms,
      (arm) => arm,
      (arm, index) => armItem(form, arm, index),
    ),
  });
}
