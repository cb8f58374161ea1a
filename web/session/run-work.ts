import type { WorkKind } from "../platform/storage/work.ts";
import { slug } from "../ui/download.ts";
import { counted } from "../../lib/text/format.ts";
import { checkRun, runVersion, type SavedRun } from "../../lib/formats/run.ts";

export function fileStem({ campaign, seed, ticks }: SavedRun): string {
  return `${slug(campaign.name)}-seed-${seed}-tick-${ticks}`;
}

export const runWork: WorkKind<SavedRun> = {
  kind: "run",
  version: runVersion,
  read: checkRun,
  title: ({ campaign, seed, ticks, recordedUntil = ticks, interventions }) =>
    `${campaign.name}, seed ${seed}: ${counted(recordedUntil, "tick")}, ${counted(interventions.length, "intervention")}`,
  file: (run) =>
    new File([`${JSON.stringify(run)}\n`], `${fileStem(run)}.run.json`, {
      type: "application/json",
    }),
};
