import * as v from "valibot";
import { parseJson, refuseNewer } from "../../formats/stored.ts";
import { validate } from "../../formats/validate.ts";
import { sameCounts, type Import } from "../../results/imports.ts";
import { importSchema } from "../../results/stored.ts";
import { isolate } from "../../text/format.ts";
import { defaultSettings, keptPlanSchema, settingsSchema } from "../settings.ts";
import {
  campaignFormat,
  campaignSchema,
  campaignVersion,
  newCampaign,
  perform,
  type PlanCampaign,
} from "./campaign.ts";
import { respelt } from "./spelling.ts";
import { isKnownOutcome, valueSchemas } from "./state.ts";

const largestFileBytes = 400_000_000;

const versionOneSchema = v.object({
  imports: v.array(importSchema),
  corrections: valueSchemas.corrections,
  plan: v.nullable(
    v.object({ version: v.literal(1), ...settingsSchema.entries, kept: v.array(keptPlanSchema) }),
  ),
});

/** "week-3.csv" gives "week-3". */
export const nameFromFile = (file: string): string =>
  file.replace(/\.(?:csv|tsv|txt|xlsx|json)\b.*$/i, "").trim() || "Untitled campaign";

/** The imports that counted in version 1: the last to replace and those added since, each export once. */
function currentImports(imports: Import[]): Import[] {
  const since = imports.slice(
    Math.max(
      0,
      imports.findLastIndex(({ mode }) => mode === "replace"),
    ),
  );
  const isTwin = (a: Import, b: Import) => a.fingerprint === b.fingerprint || sameCounts(a, b);
  return since.filter((entry, at) => !since.slice(at + 1).some((later) => isTwin(entry, later)));
}

/** Version 1 had no name, and kept its replaced imports in one list. They become steps to undo. */
function fromVersionOne({ imports, corrections, plan }: v.InferOutput<typeof versionOneSchema>) {
  const last = imports.at(-1);
  const blank = newCampaign(nameFromFile(last?.name ?? ""));
  const start: PlanCampaign = {
    ...blank,
    example: last?.name === "Made-up example",
    state: {
      ...blank.state,
      corrections,
      reward: last && !isKnownOutcome(last.reward) ? last.reward : null,
      settings: plan ? v.parse(settingsSchema, plan) : defaultSettings,
      kept: plan?.kept ?? [],
    },
  };
  return imports.reduce((campaign, { name, importedAt }, at) => {
    const current = currentImports(imports.slice(0, at + 1));
    const run = (state: PlanCampaign["state"]) => respelt({ ...state, imports: current });
    return perform(campaign, { label: `Import ${isolate(name)}`, run }, importedAt);
  }, start);
}

/** A stored campaign of any version so far. Throws a message for the user. */
export function checkCampaign(stored: unknown): PlanCampaign {
  if (!v.is(v.object({ format: v.literal(campaignFormat), version: v.number() }), stored))
    throw new Error("It does not hold a campaign's results. An export must be CSV, TSV or xlsx.");
  refuseNewer("It", stored.version, campaignVersion);
  const lead = "It cannot be opened";
  return stored.version === 1
    ? fromVersionOne(validate(versionOneSchema, stored, lead))
    : validate(campaignSchema, stored, lead);
}

export async function readCampaignFile(file: Blob): Promise<PlanCampaign> {
  if (file.size > largestFileBytes)
    throw new Error(`A campaign's file can be at most ${largestFileBytes / 1e6} MB.`);
  return checkCampaign(parseJson(new Uint8Array(await file.arrayBuffer())));
}
