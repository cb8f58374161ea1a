import type { Campaign } from "../../../bindings/types/campaign.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { forStudy, type OwnResults } from "../../../lib/lab/setup.ts";
import type { AppContext } from "../../session/context.ts";
import { openCampaigns } from "../plan/campaigns.ts";

/** An entry of the campaign menu. */
export interface Source {
  id: string;
  name: string;
  hint?: string;
  /** What it holds now. Throws a message for the user if that is nothing. */
  read: (app: AppContext) => Campaign | Promise<OwnResults>;
}

async function readResults({ engine }: AppContext): Promise<OwnResults> {
  const { name, reward, rows, options } = await (await openCampaigns(engine)).request();
  return forStudy({ name, reward: reward.one, rows, plan: options });
}

export const sources: Source[] = [
  ...campaigns.map((campaign, at) => ({
    id: `example-${at}`,
    name: campaign.name,
    read: () => campaign,
  })),
  {
    id: "simulator",
    name: "The one in the simulator",
    hint: "It starts afresh, with the Gate on and no arm archived.",
    read: ({ session }) => session.campaign,
  },
  { id: "results", name: "Your results, from Plan", read: readResults },
];
