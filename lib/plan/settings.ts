import * as v from "valibot";
import type { ArmRule } from "../../bindings/types/plan.ts";

const settingsVersion = 1;

const amount = v.pipe(v.number(), v.minValue(0));
const share = v.pipe(amount, v.maxValue(1));

export const claimStatuses = ["verified", "unverified", "refuted"] as const;

export const claimSchema = v.object({
  id: v.string(),
  text: v.string(),
  status: v.picklist(claimStatuses),
  evidence: v.optional(v.string()),
});

export const ruleSchema = v.strictObject({
  arm: v.string(),
  segment: v.optional(v.string()),
  claims: v.optional(v.array(v.string())),
  archived: v.optional(v.boolean()),
  pinned: v.optional(share),
  released: v.optional(v.boolean()),
});

const goalSchema = v.picklist(["meetings", "answer"]);

const keptPlanSchema = v.object({
  /** The Monday of the week that it is for. */
  week: v.pipe(v.string(), v.isoDate()),
  goal: goalSchema,
  lines: v.array(
    v.object({
      segment: v.string(),
      arm: v.string(),
      planned: amount,
      estimate: share,
      /** The arm's totals when the plan was made. */
      sends: amount,
      meetings: amount,
    }),
  ),
});

// Lists stand in for records, because a segment may be called "constructor".
const settingsSchema = v.object({
  version: v.literal(settingsVersion),
  /** For each segment that has no number of its own. Null takes the segment's usual week. */
  sendsEach: v.nullable(amount),
  sends: v.array(v.tuple([v.string(), amount])),
  goal: goalSchema,
  floor: share,
  burnLimit: share,
  gate: v.boolean(),
  claims: v.array(claimSchema),
  rules: v.array(ruleSchema),
  /** Arms and segments that have not been sent yet. */
  added: v.array(v.object({ segment: v.string(), arm: v.string() })),
  kept: v.array(keptPlanSchema),
});

/** All that the user has decided. It is saved with the results. */
export type Settings = v.InferOutput<typeof settingsSchema>;
export type KeptPlan = v.InferOutput<typeof keptPlanSchema>;

export const defaultSettings: Settings = {
  version: settingsVersion,
  sendsEach: null,
  sends: [],
  goal: "meetings",
  floor: 0.01,
  burnLimit: 0.005,
  gate: true,
  claims: [],
  rules: [],
  added: [],
  kept: [],
};

export function readSettings(saved: unknown): Settings {
  if (saved === null) return defaultSettings;
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(settingsVersion)) }), saved)) {
    throw new Error(
      "The plan's settings were saved by a newer banditscope. Update this one to open them.",
    );
  }
  const read = v.safeParse(settingsSchema, saved, { abortEarly: true });
  if (read.success) return read.output;
  const [issue] = read.issues;
  throw new Error(
    `The plan's saved settings are damaged at ${v.getDotPath(issue) ?? "the top"}. ${issue.message}.`,
  );
}

type Decision = Omit<ArmRule, "arm" | "segment">;

/**
 * Sets one decision about an arm, in the given segments or else in all; undefined takes it back.
 * A decision for all segments replaces any that were made for single ones.
 */
export function withRule<Field extends keyof Decision>(
  rules: readonly ArmRule[],
  { arm, segments }: { arm: string; segments?: readonly string[] },
  field: Field,
  value: Decision[Field],
): ArmRule[] {
  const chosen = segments && new Set<string | undefined>(segments);
  const others = rules.flatMap((rule) => {
    if (rule.arm !== arm || (chosen && !chosen.has(rule.segment))) return rule;
    const rest = Object.entries(rule).filter(([key]) => key !== field);
    const decides = rest.some(([key]) => key !== "arm" && key !== "segment");
    return decides ? { ...Object.fromEntries(rest), arm } : [];
  });
  if (value === undefined) return others;
  const places = segments?.map((segment) => ({ segment })) ?? [{}];
  return [...others, ...places.map((place) => ({ arm, ...place, [field]: value }))];
}

/** The decision in force for an arm in a segment or, with no segment, the one made for all. */
export function ruling<Field extends keyof Decision>(
  rules: readonly ArmRule[],
  { arm, segment }: { arm: string; segment?: string },
  field: Field,
): ArmRule[Field] | undefined {
  const madeFor = (place: string | undefined) =>
    rules.findLast((rule) => rule.arm === arm && rule.segment === place && field in rule)?.[field];
  return madeFor(segment) ?? madeFor(undefined);
}
