import { exampleCampaign } from "../../lib/plan/example.ts";
import { readImport } from "../views/plan/import/job.ts";
import { studyRuns } from "../views/lab/job.ts";
import { answerInPieces, assignProspects, drawCampaign, reviewKept } from "../views/plan/jobs.ts";
import { decisionLog } from "../views/simulate/share/decision-log.ts";
import type { Job } from "../platform/workers/job.ts";

/** Everything that `runJob` can run. These modules, and all they import, make up the worker. */
export const jobs = {
  decisionLog,
  readImport,
  studyRuns,
  answerInPieces,
  reviewKept,
  exampleCampaign,
  drawCampaign,
  assignProspects,
} satisfies Record<string, Job<never, unknown, unknown>>;

type Registry = typeof jobs;

declare module "../platform/workers/pool.ts" {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface Jobs extends Registry {}
}
