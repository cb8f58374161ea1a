import type { Campaign } from "../../../bindings/types/campaign.ts";
import { campaigns } from "../../../campaigns/index.ts";
import type { AppContext } from "../../session/context.ts";
import { openCampaigns } from "../plan/campaigns.ts";

/** An entry of the campaign menu. */
export interface Source {
  id: string;
  name: string;
  hint?: string;
  /** Labels a button that takes another campaign from it. */
  again?: string;
  /** Throws a message for the user if there is no such campaign. */
  campaign: (app: AppContext) => Campaign | Promise<Campaign>;
}

let draws = 0;

/** Each call gives another draw, since one alone hides how unsure the beliefs are. */
async function drawFromResults({ engine }: AppContext): Promise<Campaign> {
  const { name, reward, rows, options } = await (await openCampaigns(engine)).request();
  const seed = ++draws;
  const campaign = engine.drawCampaign(rows, { ...options, seed, name: `${name}, draw ${seed}` });
  return { ...campaign, reward: reward.one };
}

export const sources: Source[] = [
  ...campaigns.map((campaign, at) => ({
    id: `example-${at}`,
    name: campaign.name,
    campaign: () => campaign,
  })),
  {
    id: "simulator",
    name: "The one in the simulator",
    hint: "It starts afresh, with the Gate on and no arm archived.",
    campaign: ({ session }) => session.campaign,
  },
  {
    id: "results",
    name: "One made from your results",
    hint: "Its true rates are one draw from today's beliefs, and it starts from your counts.",
    again: "Draw again",
    campaign: drawFromResults,
  },
];
