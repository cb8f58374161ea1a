import type { Campaign } from "../../../bindings/types/campaign.ts";
import { campaigns } from "../../../campaigns/index.ts";
import type { AppContext } from "../../session/context.ts";
import { openResults } from "../plan/import/index.ts";
import { Planning } from "../plan/planning.ts";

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
  const store = await openResults();
  if (store.rows.length === 0) throw new Error("There are no results yet. Open yours under Plan.");
  const planning = new Planning(engine, store, () => undefined);
  try {
    planning.refresh();
    const { reward } = await planning.settled();
    const seed = ++draws;
    const campaign = await planning.drawCampaign({ seed, name: `Your results, draw ${seed}` });
    return { ...campaign, reward: reward.one };
  } finally {
    planning.dispose();
  }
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
