import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Claim, ClaimStatus } from "../../../../bindings/types/campaign.ts";
import { panel } from "../../../ui/panels/panel.ts";
import { armLabel } from "../../../ui/arms.ts";
import { isChecked, valueOf } from "../../../ui/dom.ts";
import { capitalise } from "../../../../lib/text/format.ts";
import { claimStatuses, ruling, withRule } from "../../../../lib/plan/settings.ts";
import { addForm } from "./controls.ts";
import { gateHelp } from "./help.ts";
import type { Screen, ShownArm } from "./screen.ts";

async function addClaim({ planning }: Screen, text: string): Promise<void> {
  const { claims } = planning.settings;
  if (claims.some((claim) => claim.text === text)) throw new Error("That claim is listed already.");
  let number = claims.length + 1;
  while (claims.some(({ id }) => id === `claim-${number}`)) number++;
  await planning.change({
    claims: [...claims, { id: `claim-${number}`, text, status: "unverified" }],
  });
}

function removeClaim({ settings, change }: Screen, claim: Claim): void {
  change({
    claims: settings.claims.filter((other) => other !== claim),
    rules: settings.rules.map((rule) =>
      rule.claims ? { ...rule, claims: rule.claims.filter((id) => id !== claim.id) } : rule,
    ),
  });
}

function tagBox({ settings, change }: Screen, claim: Claim, arm: ShownArm) {
  const ids = ruling(settings.rules, { arm: arm.id }, "claims") ?? [];
  const toggle = (event: Event) => {
    const tags = isChecked(event) ? [...ids, claim.id] : ids.filter((id) => id !== claim.id);
    change({ rules: withRule(settings.rules, { arm: arm.id }, "claims", tags) });
  };
  return html`<label class="inline-field">
    <input type="checkbox" .checked=${live(ids.includes(claim.id))} @change=${toggle} />
    ${armLabel(arm)}
  </label>`;
}

function claimLine(screen: Screen, claim: Claim, arms: ShownArm[]) {
  const setStatus = (event: Event) => {
    const changed = { ...claim, status: valueOf(event) as ClaimStatus };
    screen.change({ claims: screen.settings.claims.map((it) => (it === claim ? changed : it)) });
  };
  return html`<li>
    <div class="row">
      <q dir="auto">${claim.text}</q>
      <select aria-label="Status: ${claim.text}" @change=${setStatus}>
        ${claimStatuses.map(
          (status) =>
            html`<option value=${status} .selected=${live(status === claim.status)}>
              ${capitalise(status)}
            </option>`,
        )}
      </select>
      <button
        class="quiet small"
        aria-label="Remove the claim: ${claim.text}"
        @click=${() => removeClaim(screen, claim)}
      >
        Remove
      </button>
    </div>
    <div class="row plan-tags" role="group" aria-label="Arms that rely on: ${claim.text}">
      <span class="fine">Relied on by</span> ${arms.map((arm) => tagBox(screen, claim, arm))}
    </div>
  </li>`;
}

export function gatePanel(screen: Screen, arms: ShownArm[]) {
  const { claims, gate } = screen.settings;
  const list = html`<ul class="plan-claims">
    ${repeat(
      claims,
      ({ id }) => id,
      (claim) => claimLine(screen, claim, arms),
    )}
  </ul>`;
  const invitation = html`<p class="fine">
    Add what an arm's copy claims, and the Gate stops that arm until you mark the claim verified.
  </p>`;
  return panel({
    title: "Claims and the Gate",
    help: gateHelp,
    tools: html`<label class="inline-field">
      <input
        type="checkbox"
        role="switch"
        .checked=${live(gate)}
        @change=${(event: Event) => screen.change({ gate: isChecked(event) })}
      />Gate
    </label>`,
    body: html`${claims.length > 0 ? list : invitation}
      <div class="plan-adding">
        ${addForm("New claim", "Add claim", (text) => addClaim(screen, text))}
      </div>`,
  });
}
