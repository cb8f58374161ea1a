// What the element's attributes mean.
import { readCampaign } from "../../lib/formats/campaign.ts";
import type { Engine } from "../../bindings/engine.ts";
import type { Campaign } from "../../bindings/types/campaign.ts";
import { campaigns } from "../../campaigns/index.ts";
import { panelNames, type PanelName } from "../views/simulate/dashboard/dashboard.ts";
import { scenarios } from "../session/scenarios/index.ts";
import {
  checkRun,
  runFormat,
  runVersion,
  unpackRun,
  type SavedRun,
} from "../../lib/formats/run.ts";
import { slug } from "../ui/download.ts";
import type { attributes } from "./attributes.ts";

const themes = ["page", "auto", "light", "dark"] as const;

type Attribute = (name: (typeof attributes)[number]) => string | null;

function unknownValue(attribute: string, value: string, known: readonly string[]): Error {
  return new Error(`${attribute} must be one of ${known.join(", ")}, not "${value}".`);
}

export function numberOf(attribute: Attribute, name: "seed" | "ticks" | "pace") {
  const text = attribute(name)?.trim();
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text)) throw new Error(`${name} must be a whole number, not "${text}".`);
  return Number(text);
}

export function panelsOf(attribute: Attribute): PanelName[] | undefined {
  const theme = attribute("theme") ?? "page";
  if (!themes.some((known) => known === theme)) throw unknownValue("theme", theme, themes);
  return attribute("panels")
    ?.match(/[^\s,]+/g)
    ?.map((name) => {
      const panel = panelNames.find((known) => known === name);
      if (!panel) throw unknownValue("Each of panels", name, panelNames);
      return panel;
    });
}

/** A shipped campaign's name, the JSON itself, or the address of a file. */
async function campaignOf(text: string, engine: Engine, signal: AbortSignal): Promise<Campaign> {
  if (text.startsWith("{")) return readCampaign(new TextEncoder().encode(text), engine);
  if (!/[./]/.test(text)) {
    const names = campaigns.map(({ name }) => slug(name));
    const shipped = campaigns[names.indexOf(slug(text))];
    if (shipped) return shipped;
    throw unknownValue("campaign", text, [...names, "JSON or a file's address"]);
  }
  const response = await fetch(text, { signal }).catch((cause: unknown) => {
    throw new Error(`The campaign at ${text} could not be fetched.`, { cause });
  });
  if (!response.ok) throw new Error(`The campaign at ${text} gave status ${response.status}.`);
  return readCampaign(new Uint8Array(await response.arrayBuffer()), engine);
}

async function sourceOf(attribute: Attribute, engine: Engine, signal: AbortSignal) {
  const [run, scenario, campaign] = [
    attribute("run"),
    attribute("scenario"),
    attribute("campaign"),
  ];
  if ([run, scenario, campaign].filter((given) => given !== null).length > 1) {
    throw new Error("Give only one of campaign, scenario and run.");
  }
  if (run !== null) return unpackRun(run);
  if (campaign !== null) return { campaign: await campaignOf(campaign.trim(), engine, signal) };
  if (scenario === null) return { campaign: campaigns[0] };
  const found = scenarios.find(({ id }) => id === scenario);
  if (found) return found;
  throw unknownValue(
    "scenario",
    scenario,
    scenarios.map(({ id }) => id),
  );
}

/** A run from whichever parts of one are given. */
export function completeRun(parts: object): SavedRun {
  const given = Object.fromEntries(
    Object.entries(parts).filter(([, value]) => value !== undefined),
  );
  const blank = { format: runFormat, version: runVersion, seed: 1, ticks: 0, interventions: [] };
  return checkRun({ ...blank, ...given });
}

export async function runOf(attribute: Attribute, engine: Engine, signal: AbortSignal) {
  const [seed, ticks] = [numberOf(attribute, "seed"), numberOf(attribute, "ticks")];
  const run = completeRun(await sourceOf(attribute, engine, signal));
  if (seed === undefined && ticks === undefined) return run;
  return completeRun({
    ...run,
    seed: seed ?? run.seed,
    ticks: ticks ?? run.ticks,
    totals: undefined,
  });
}
