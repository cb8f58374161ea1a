import * as v from "valibot";
import { rewardCalled } from "../../results/headers.ts";
import { settingsSchema as readSettingsSchema } from "../../results/options.ts";
import { importSchema } from "../../results/stored.ts";
import { outcomes, type Results, type Reward } from "../../results/types.ts";
import { listColumnsSchema } from "../list-columns.ts";
import { defaultSettings, keptPlanSchema, settingsSchema } from "../settings.ts";

/** The fields of a campaign that a command replaces whole. */
export const valueSchemas = {
  name: v.string(),
  /** The user's word for the outcome. Null takes the results' own. */
  reward: v.nullable(v.object({ one: v.string(), many: v.string() })),
  settings: settingsSchema,
  /** How the user said to read files, by the shape of their header. */
  corrections: v.record(v.string(), readSettingsSchema),
  listColumns: v.nullable(listColumnsSchema),
};

export const stateSchema = v.object({
  ...valueSchemas,
  /** The exports that count now, oldest first. Those that they replaced are in the undo history. */
  imports: v.array(importSchema),
  /** The plans that were handed off, oldest first. */
  kept: v.array(keptPlanSchema),
});

/** All of a campaign that commands change and undo restores. It is never changed in place. */
export type CampaignState = v.InferOutput<typeof stateSchema>;

export const emptyState = (name: string): CampaignState => ({
  name,
  reward: null,
  settings: defaultSettings,
  corrections: {},
  listColumns: null,
  imports: [],
  kept: [],
});

export const rewardOf = ({ reward, imports }: CampaignState): Reward =>
  reward ?? imports.at(-1)?.reward ?? rewardCalled("meeting");

/** Whether there is anything to plan. */
export const hasArms = ({ imports, settings }: CampaignState): boolean =>
  imports.length > 0 || settings.added.length > 0;

/** Whether the word is one that the reader gives to an outcome that it knows. */
export const isKnownOutcome = ({ one }: Reward): boolean => outcomes.some((word) => word === one);

/** Version 1 wrote the user's word over the file's, so there the column has to tell. */
export const countAlike = (earlier: Results, next: Results): boolean =>
  earlier.reward.one === next.reward.one ||
  (!isKnownOutcome(earlier.reward) &&
    String(earlier.columns.meetings) === String(next.columns.meetings));
