import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Claim, ClaimStatus } from "../../../../bindings/types/campaign.ts";
import { conditionsForm } from "../../../ui/conditions/form.ts";
import { lookOf } from "../../../session/shown-arms.ts";
import { valueOf } from "../../../ui/dom.ts";
import { capitalise, isolate, list } from "../../../../lib/text/format.ts";
import { addClaim, addSegment, remove, setConditions, type Draft } from "./draft.ts";
import type { Editing } from "./editing.ts";
import { listSection, removeButton, type Form } from "./form.ts";

const statuses: ClaimStatus[] = ["verified", "unverified", "refuted"];

export function basics({ editing: { draft }, fields }: Form): TemplateResult {
  return html`<div class="editor-basics">
    ${fields.text(draft, "name", { path: "name", label: "Campaign name" })}
    ${fields.text(draft, "reward", { path: "reward", label: "A success is called" })}
    ${fields.longText(draft, "description", { path: "description", label: "Description" })}
  </div>`;
}

export function segments(form: Form): TemplateResult {
  const { editing, fields } = form;
  const { draft } = editing;
  const row = (segment: Draft["segments"][number], at: number) =>
    html`<li class="editor-segment">
      ${fields.text(segment, "name", { path: `segments[${at}].id`, label: `Segment ${at + 1}` })}
      ${fields.number(segment, "weight", { path: `segments[${at}].weight`, label: "Weight" })}
      ${draft.segments.length > 1 ? removeButton(form, `segment ${at + 1}`, () => remove(draft, segment)) : nothing}
    </li>`;
  return listSection(form, {
    noun: "segment",
    about: "The audiences. Each learns by itself, and gets traffic in proportion to its weight.",
    size: draft.segments.length,
    limit: editing.session.engine.limits.segments,
    add: () => addSegment(draft),
    items: repeat(draft.segments, (segment) => segment, row),
  });
}

function changeStatus(editing: Editing, claim: Claim, status: ClaimStatus): void {
  const moved = editing.setStatus(claim, status);
  if (!moved) return;
  const names = list(moved.map((id) => isolate(lookOf(editing.session.campaign, id).name)));
  const effect =
    moved.length === 0
      ? "No arm moved through the Gate."
      : `${status === "verified" ? "Now eligible" : "Now vetoed"}, with history kept: ${names}.`;
  editing.remark = { claim, text: `Applied to the run. ${effect}`, refusal: false };
}

// Dropping the claim from its arms as well would walk them past the Gate unnoticed.
function removeClaim(editing: Editing, claim: Claim): void {
  const users = editing.draft.arms.filter((arm) => arm.claims.includes(claim.id));
  if (users.length === 0) {
    remove(editing.draft, claim);
    return;
  }
  const names = list(users.map(({ name }) => isolate(name)));
  editing.remark = { claim, text: `Still in use. Untick it under ${names} first.`, refusal: true };
}

export function claims(form: Form): TemplateResult {
  const { editing, fields, update } = form;
  const { draft, remark } = editing;
  const row = (claim: Required<Claim>, at: number) => {
    const choose = (event: Event) =>
      update(() => changeStatus(editing, claim, valueOf(event) as ClaimStatus));
    return html`<li class="editor-claim">
      ${fields.text(claim, "text", { path: `claims[${at}].text`, label: `Claim ${at + 1}` })}
      ${fields.text(claim, "evidence", { path: `claims[${at}].evidence`, label: "Evidence" })}
      <label class="field">
        Status
        <select aria-label="Status of claim ${at + 1}" @change=${choose}>
          ${statuses.map(
            (status) =>
              html`<option value=${status} ?selected=${status === claim.status}>
                ${capitalise(status)}
              </option>`,
          )}
        </select>
      </label>
      ${removeButton(form, `claim ${at + 1}`, () => removeClaim(editing, claim))}
      <p class=${remark?.refusal ? "field-error" : "fine"} role="status">
        ${remark?.claim === claim ? remark.text : nothing}
      </p>
    </li>`;
  };
  return listSection(form, {
    noun: "claim",
    about:
      "What the copy says is true. The Gate blocks an arm unless all its claims are verified. Changing the status of a claim in the running campaign takes effect at once, with no restart.",
    size: draft.claims.length,
    limit: editing.session.engine.limits.claims,
    add: () => addClaim(draft),
    items: repeat(draft.claims, (claim) => claim, row),
  });
}

export function model({ editing: { draft }, fields }: Form): TemplateResult {
  return html`<section class="editor-section">
    <h3>Beliefs</h3>
    <p class="fine">
      Every arm starts at Beta(α, β). With 1 and 1, any rate is as likely as any other; with 1 and
      49, rates near 2% are expected.
    </p>
    <div class="editor-model">
      ${fields.number(draft.prior, "alpha", { path: "prior.alpha", label: "Prior α" })}
      ${fields.number(draft.prior, "beta", { path: "prior.beta", label: "Prior β" })}
      ${fields.number(draft, "unsubscribeWeight", {
        path: "unsubscribeWeight",
        label: "Unsubscribe weight",
        hint: "An unsubscribe counts as this many misses.",
      })}
    </div>
  </section>`;
}

export function conditions({ editing, update }: Form): TemplateResult {
  const { draft, campaign, problems } = editing;
  return html`<section class="editor-section">
    <h3>Conditions</h3>
    <p class="fine">
      Ways in which real campaigns are harder than the textbook's. All are optional.
    </p>
    ${conditionsForm({
      campaign,
      problems,
      onChange: (changed) => update(() => setConditions(draft, changed)),
    })}
  </section>`;
}
