// What `simulate` and `study` share: a campaign from a file or by name, and flags for its conditions.

import type { Command } from "commander";
import type { Campaign } from "../bindings/types/campaign.ts";
import { campaigns } from "../campaigns/index.ts";
import { wholeNumber } from "./flags.ts";
import { openFile } from "./plan-files.ts";

const [outbound, coldEmail, hillstrom] = campaigns;
export const examples = new Map(Object.entries({ outbound, "cold-email": coldEmail, hillstrom }));
export const exampleNames = [...examples.keys()].join(", ");

export async function readBytes(path: string): Promise<Uint8Array> {
  const file = await openFile(path);
  return file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
}

/** A parser for a flag that takes a whole number. */
export const whole = (flag: string) => (text: string) => wholeNumber(flag, text);

export interface LagFlags {
  batch?: number;
  delay?: number;
}

export function withLagFlags(command: Command): Command {
  return command
    .option("--batch <ticks>", "Beliefs are updated once in this many ticks", whole("--batch"))
    .option("--delay <ticks>", "An outcome is known this long after its send", whole("--delay"));
}

export function withLag(campaign: Campaign, { batch, delay }: LagFlags): Campaign {
  if (batch === undefined && delay === undefined) return campaign;
  const { conditions } = campaign;
  return {
    ...campaign,
    conditions: {
      ...conditions,
      batch: batch ?? conditions?.batch,
      delay: delay ?? conditions?.delay,
    },
  };
}
