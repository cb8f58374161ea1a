import * as v from "valibot";
import { parseJson, refuseNewer } from "../formats/stored.ts";
import { settingsSchema } from "./options.ts";
import { roles, type ReadSettings, type Results } from "./types.ts";

const FORMAT = "banditscope-results";
export const savedResultsVersion = 1;
const MAX_SAVED_BYTES = 400_000_000;

/** One import: its counts and its receipt, and nothing of the people in it. */
export interface Import extends Results {
  name: string;
  /** An ISO time. */
  importedAt: string;
  mode: "replace" | "add";
}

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

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const date = v.pipe(v.string(), v.isoDate());
const account = {
  read: count,
  counted: count,
  leftOut: v.array(v.object({ reason: v.string(), rows: count, lines: v.array(count) })),
};
const row = v.pipe(
  v.object({
    segment: v.string(),
    arm: v.string(),
    sends: count,
    meetings: count,
    unsubscribes: v.nullable(count),
    pending: count,
    weeks: v.array(v.object({ start: date, sends: count, meetings: count })),
  }),
  v.check(({ sends, meetings }) => meetings <= sends, "There are more meetings than sends"),
);
const schema: v.GenericSchema<unknown, SavedResults> = v.object({
  format: v.literal(FORMAT),
  version: v.literal(savedResultsVersion),
  imports: v.array(
    v.object({
      name: v.string(),
      importedAt: v.pipe(v.string(), v.isoTimestamp()),
      mode: v.picklist(["replace", "add"]),
      rows: v.array(row),
      reward: v.object({ one: v.string(), many: v.string() }),
      receipt: v.object({
        ...account,
        bookings: v.nullable(v.object(account)),
        mixedArms: count,
        notes: v.array(v.string()),
      }),
      columns: v.record(v.picklist(roles), v.array(v.string())),
      asOf: v.nullable(date),
      windowDays: count,
      fingerprint: v.string(),
    }),
  ),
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
