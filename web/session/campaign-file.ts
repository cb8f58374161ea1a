import { MAX_CAMPAIGN_BYTES, readCampaign } from "../../lib/formats/campaign.ts";
import type { Engine } from "../../bindings/engine.ts";
import type { Campaign } from "../../bindings/types/campaign.ts";

export async function readCampaignFile(file: Blob, engine: Engine): Promise<Campaign> {
  // One byte past the limit is enough to have a huge file refused.
  const bytes = await file.slice(0, MAX_CAMPAIGN_BYTES + 1).arrayBuffer();
  return readCampaign(new Uint8Array(bytes), engine);
}

export function campaignFile(campaign: Campaign): Blob {
  return new Blob([JSON.stringify(campaign, null, 2), "\n"], { type: "application/json" });
}

/** The engine's own copy, which has every default filled in and nothing that it does not know. */
export function filledIn(campaign: Campaign, engine: Engine): Campaign {
  const run = engine.simulate(campaign);
  const copy = run.campaign();
  run.dispose();
  return copy;
}

export function isSameCampaign(a: Campaign, b: Campaign, engine: Engine): boolean {
  const written = (campaign: Campaign) => JSON.stringify(filledIn(campaign, engine));
  return a.name === b.name && written(a) === written(b);
}
