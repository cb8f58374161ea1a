import {
  campaignVersion,
  perform,
  type PlanCampaign,
} from "../../../lib/plan/campaign/campaign.ts";
import { rename } from "../../../lib/plan/campaign/commands.ts";
import { checkCampaign } from "../../../lib/plan/campaign/file.ts";
import type { WorkKind } from "../../platform/storage/work.ts";
import { slug } from "../../ui/download.ts";

export const now = (): string => new Date().toISOString();

export const campaignWork: WorkKind<PlanCampaign> = {
  kind: "results",
  version: campaignVersion,
  shared: true,
  read: checkCampaign,
  title: ({ state }) => state.name,
  renamed: (campaign, name) => perform(campaign, rename(name), now()),
  file: (campaign) =>
    new File([JSON.stringify(campaign)], `${slug(campaign.state.name)}.campaign.json`, {
      type: "application/json",
    }),
};
