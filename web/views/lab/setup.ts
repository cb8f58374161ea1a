import type { Engine } from "../../../bindings/engine.ts";
import { InvalidInput } from "../../../bindings/invalid-input.ts";
import type { Campaign, Problem } from "../../../bindings/types/campaign.ts";
import type { StudyOptions } from "../../../bindings/types/study.ts";
import { packLink, unpackLink } from "../../../lib/formats/link.ts";

/** All that is needed to repeat a study. */
export interface Setup {
  campaign: Campaign;
  options: StudyOptions & Required<Pick<StudyOptions, "policies" | "sends" | "runs" | "seed">>;
}

const linkVersion = 1;

export const usualOptions: Setup["options"] = {
  policies: ["even", "test-then-commit", "greedy", "ucb1", "thompson"],
  sends: 10_000,
  runs: 1000,
  seed: 1,
};

/** Empty when the study can be run. */
export function problemsOf({ campaign, options }: Setup, engine: Engine): Problem[] {
  const problems = engine.checkCampaign(campaign);
  if (problems.length > 0) return problems;
  try {
    engine.openStudy(campaign, options).dispose();
    return [];
  } catch (error) {
    if (error instanceof InvalidInput) return [error];
    throw error;
  }
}

export function packSetup({ campaign, options }: Setup): Promise<string> {
  return packLink(linkVersion, { campaign, options });
}

/** Throws a message for the user unless the link holds a study that can be run. */
export async function unpackSetup(payload: string, engine: Engine): Promise<Setup> {
  const { value } = await unpackLink(payload, linkVersion);
  const { campaign, options } = (value ?? {}) as Partial<Setup>;
  const given = [campaign, options?.policies, options?.sends, options?.runs, options?.seed];
  if (given.some((part) => (part ?? null) === null)) {
    throw new Error("This link does not hold a study.");
  }
  const [problem] = problemsOf(value as Setup, engine);
  if (problem) throw new Error(`This link's study cannot run: ${problem.field} ${problem.reason}.`);
  // The engine's own copy has no nulls, and no fields that it does not know.
  const run = engine.simulate((value as Setup).campaign);
  const setup = { campaign: run.campaign(), options: (value as Setup).options };
  run.dispose();
  return setup;
}
