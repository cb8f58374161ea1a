import type { Engine } from "../../../bindings/engine.ts";
import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { Conditions } from "../../../bindings/types/conditions.ts";
import type { CampaignSetup } from "../../../lib/lab/setup.ts";
import { suggestLateArm, suggestMixture, suggestShift } from "../../ui/conditions/suggest.ts";

const longestSuggestedLag = 100_000;

function suggestLag(sends: number): Conditions {
  const lag = Math.min(longestSuggestedLag, Math.ceil(sends / 10));
  return { batch: lag, delay: lag };
}

/** The batch and the delay that the user chose: those that are not the `given` ones. */
function chosenLag({ conditions }: Campaign, given: Conditions = {}): Conditions {
  const { batch = 1, delay = 0 } = conditions ?? {};
  return {
    ...(batch > 1 && batch !== given.batch && { batch }),
    ...(delay > 0 && delay !== given.delay && { delay }),
  };
}

/** `campaign`, with the batch and delay that the user chose for `earlier`. */
export function withLagOf(earlier: Campaign, campaign: Campaign, given?: Conditions): Campaign {
  const conditions = { ...campaign.conditions, ...chosenLag(earlier, given) };
  return { ...campaign, conditions: Object.keys(conditions).length > 0 ? conditions : undefined };
}

/** What may break a bandit, each put to the campaign in hand. */
export function questionsFor(engine: Engine, { campaign, options: { sends } }: CampaignSetup) {
  const plain = { ...campaign, conditions: undefined };
  const lags = Object.keys(chosenLag(campaign, suggestLag(sends))).length > 0;
  const questions: [string, Conditions][] = [
    [lags ? "Nothing else goes wrong" : "Nothing goes wrong", {}],
    ["Results come late", suggestLag(sends)],
    ["The winner wears out", { shifts: [suggestShift(engine, plain, sends)] }],
    ["The winner joins late", { lateArms: [suggestLateArm(engine, plain, sends)] }],
    ["A segment is really two", { mixtures: [suggestMixture(engine, plain)] }],
  ];
  return questions.map(([label, conditions]) => ({
    label,
    campaign: withLagOf(campaign, { ...plain, conditions }, suggestLag(sends)),
  }));
}
