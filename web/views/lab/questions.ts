import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { Conditions } from "../../../bindings/types/conditions.ts";
import { suggestLateArm, suggestMixture, suggestShift } from "../../ui/conditions/suggest.ts";

interface Question {
  label: string;
  /** `campaign` has no conditions. */
  conditions: (campaign: Campaign, sends: number) => Conditions | undefined;
}

const longestSuggestedLag = 100_000;

/** What may break a bandit, each put to the campaign in hand. */
export const questions: Question[] = [
  { label: "Nothing goes wrong", conditions: () => undefined },
  {
    label: "Results come late",
    conditions(_campaign, sends) {
      const lag = Math.min(longestSuggestedLag, Math.ceil(sends / 10));
      return { batch: lag, delay: lag };
    },
  },
  {
    label: "The winner wears out",
    conditions: (campaign, sends) => ({ shifts: [suggestShift(campaign, sends)] }),
  },
  {
    label: "The winner joins late",
    conditions: (campaign, sends) => ({ lateArms: [suggestLateArm(campaign, sends)] }),
  },
  {
    label: "A segment is really two",
    conditions: (campaign) => ({ mixtures: [suggestMixture(campaign)] }),
  },
];
