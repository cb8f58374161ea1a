import type { Engine } from "../../bindings/engine.ts";
import { refusalOf } from "../text/problems.ts";
import { parseJson, refuseNewer } from "./stored.ts";
import type { Campaign } from "../../bindings/types/campaign.ts";

const CAMPAIGN_VERSION = 1;
export const MAX_CAMPAIGN_BYTES = 32_000_000;

/** Reads a campaign file, or throws an error that says where it is wrong and why. */
export function readCampaign(bytes: Uint8Array, engine: Engine): Campaign {
  if (bytes.length > MAX_CAMPAIGN_BYTES) {
    throw new Error(`A campaign file may have at most ${MAX_CAMPAIGN_BYTES / 1e6} MB.`);
  }
  const json = parseJson(bytes);
  const version = (json as { version?: unknown } | null)?.version;
  refuseNewer("This campaign", version, CAMPAIGN_VERSION);
  const problems = engine.checkCampaign(json);
  if (problems.length > 0) throw refusalOf("This campaign cannot run", problems, json);
  return json as Campaign;
}
