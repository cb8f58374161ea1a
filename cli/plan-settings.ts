import * as v from "valibot";
import type { ArmRule, ResultRow } from "../bindings/types/plan.ts";
import { parseJson } from "../lib/formats/stored.ts";
import { validate } from "../lib/formats/validate.ts";
import { requestFor, type PlanRequest } from "../lib/plan/request.ts";
import { claimSchema, defaultSettings, ruleSchema } from "../lib/plan/settings.ts";
import { openFile } from "./plan-files.ts";
import { existing, oneOf, pair, share, wholeNumber } from "./flags.ts";
import type { Flags } from "./plan-flags.ts";

const rulesFileSchema = v.strictObject({
  claims: v.optional(v.array(claimSchema), []),
  rules: v.optional(v.array(ruleSchema), []),
});

async function readRules(path: string) {
  const bytes = new Uint8Array(
    await new Response((await openFile(path)) as BodyInit).arrayBuffer(),
  );
  return validate(rulesFileSchema, parseJson(bytes), `The rules in ${path} cannot be used`);
}

function sendsFrom(given: string[], segments: string[]) {
  // "A=1,B=2" is two segments, unless one is really called "A=1,B".
  const entries = given.flatMap((text) =>
    segments.includes(text.replace(/=[^=]*$/, "")) ? text : text.split(/(?<==\d+),(?=.*=)/),
  );
  const each = entries.findLast((text) => !text.includes("="));
  const sends = entries
    .filter((text) => text.includes("="))
    .map((text): [string, number] => {
      const [name, amount] = pair("--sends", text, "name");
      return [existing("--sends", "segment", name, segments), wholeNumber("--sends", amount)];
    });
  if (each !== undefined) return { sends, sendsEach: wholeNumber("--sends", each) };
  return { sends, sendsEach: sends.length > 0 ? 0 : null };
}

function rulesFrom({ archive = [], release = [], pin = [] }: Flags, arms: string[]): ArmRule[] {
  const arm = (flag: string, name: string) => ({ arm: existing(flag, "arm", name, arms) });
  return [
    ...archive.map((name) => ({ ...arm("--archive", name), archived: true })),
    ...release.map((name) => ({ ...arm("--release", name), released: true })),
    ...pin.map((text) => {
      const [name, amount] = pair("--pin", text, "name");
      return { ...arm("--pin", name), pinned: share("--pin", amount) };
    }),
  ];
}

export async function requestFrom(flags: Flags, results: ResultRow[]): Promise<PlanRequest> {
  const { goal, floor, burnLimit } = flags;
  const add = (flags.add ?? []).map((name) => name.normalize().trim());
  const segments = [...new Set(results.map(({ segment }) => segment))];
  const arms = [...new Set([...results.map(({ arm }) => arm), ...add])];
  const file = flags.rules === undefined ? { claims: [], rules: [] } : await readRules(flags.rules);
  const { rows, options } = requestFor(results, {
    ...defaultSettings,
    ...sendsFrom(flags.sends ?? [], segments),
    ...(goal !== undefined && { goal: oneOf("--goal", goal, ["meetings", "answer"]) }),
    ...(floor !== undefined && { floor: share("--floor", floor, 0.2) }),
    ...(burnLimit !== undefined && { burnLimit: share("--burn-limit", burnLimit, 0.05) }),
    gate: flags.gate,
    claims: file.claims,
    added: add.flatMap((arm) => segments.map((segment) => ({ segment, arm }))),
  });
  // These go to the engine unfiltered, so that a misspelt arm is an error and not a lapsed veto.
  return { rows, options: { ...options, rules: [...file.rules, ...rulesFrom(flags, arms)] } };
}
