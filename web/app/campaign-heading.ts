import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { campaigns } from "../../campaigns/index.ts";
import { describeConditions } from "../ui/conditions/describe.ts";
import { valueOf } from "../ui/dom.ts";
import { pickFile } from "../ui/files.ts";
import type { AppContext, View } from "../session/context.ts";
import { openCampaignFile } from "../session/open-campaign.ts";

/** Draws `template` now, and again whenever another run is loaded. */
function onEachRun(template: (app: AppContext) => unknown): View {
  return (host, app) => {
    render(template(app), host);
    return app.session.subscribe((change) => {
      if (change === "load") render(template(app), host);
    });
  };
}

export const campaignHeading = onEachRun(({ session: { campaign } }) => {
  const conditions = describeConditions(campaign).join(" ");
  return html`<h1><bdi>${campaign.name}</bdi></h1>
    ${campaign.description ? html`<p class="fine" dir="auto">${campaign.description}</p>` : nothing}
    ${conditions ? html`<p class="fine"><strong>Conditions.</strong> ${conditions}</p>` : nothing}`;
});

export const campaignPicker = onEachRun((app) => {
  const choose = (event: Event) => {
    const campaign = campaigns[Number(valueOf(event))];
    if (campaign) app.session.load(campaign);
  };
  const current = campaigns.findIndex(({ name }) => name === app.session.campaign.name);
  const open = () => pickFile(".json,application/json", (file) => void openCampaignFile(file, app));
  return html`<select aria-label="Campaign" @change=${choose}>
      <option value="-1" hidden disabled .selected=${live(current < 0)}>Examples</option>
      ${campaigns.map(
        ({ name }, at) =>
          html`<option value=${at} .selected=${live(at === current)}>${name}</option>`,
      )}
    </select>
    <button class="small" title="Or drop a campaign's JSON file on this page" @click=${open}>
      Open campaign…
    </button>`;
});
