import * as v from "valibot";
import { parseJson, refuseNewer } from "../formats/stored.ts";
import type { Import } from "./imports.ts";
import { settingsSchema } from "./options.ts";
import { importSchema } from "./stored.ts";
import type { ReadSettings } from "./types.ts";

const FORMAT = "banditscope-results";
export const savedResultsVersion = 1;
const MAX_SAVED_BYTES = 400_000_000;

export type { Import };

export interface SavedResults {
  format: typeof FORMAT;
  version: typeof savedResultsVersion;
  /** Oldest first, with those that were replaced, so that any can be undone. */
  imports: Import[];
  /** How the user said to read files, by the shape of their header. */
  corrections: Record<string, ReadSettings>;
  /** The planning view's own state, which it checks itself. */
  plan: unknown;
}

export const nothingSaved: SavedResults = {
  format: FORMAT,
  version: savedResultsVersion,
  imports: [],
  corrections: {},
  plan: null,
};

const schema: v.GenericSchema<unknown, SavedResults> = v.object({
  format: v.literal(FORMAT),
  version: v.literal(savedResultsVersion),
  imports: v.array(importSchema),
  corrections: v.record(v.string(), settingsSchema),
  plan: v.unknown(),
});

export function checkSavedResults(stored: unknown): SavedResults {
  const { output, success, issues } = v.safeParse(schema, stored, { abortEarly: true });
  if (success) return output;
  throw new Error(`${v.getDotPath(issues[0]) ?? "The whole"}: ${issues[0].message}.`);
}

/** Opens results that were downloaded. Throws a message for the user. */
export async function readSavedResults(file: Blob): Promise<SavedResults> {
  if (file.size > MAX_SAVED_BYTES)
    throw new Error(`Saved results can be at most ${MAX_SAVED_BYTES / 1e6} MB.`);
  let json: unknown;
  try {
    json = parseJson(new Uint8Array(await file.arrayBuffer()));
  } catch {
    throw new Error("It is not whole JSON. It may have been cut short.");
  }
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.number() }), json))
    throw new Error("It does not hold saved results. An export must be CSV, TSV or xlsx.");
  refuseNewer("It", json.version, savedResultsVersion);
  return checkSavedResults(json);
}
