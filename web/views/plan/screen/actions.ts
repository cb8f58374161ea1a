import { csvFile, toCsv } from "../../../../lib/formats/csv.ts";
import { download } from "../../../ui/download.ts";
import { runInSlices } from "../../../platform/workers/job.ts";
import { inPieces } from "../jobs.ts";
import { splitHeader, splitLines } from "../../../../lib/plan/split.ts";
import type { Planned } from "../planning.ts";
import { openAssignDialog } from "./assign.ts";
import type { Screen } from "./screen.ts";

function* splitFile({ plan }: Planned): Generator<void, Blob> {
  const parts = [new Blob([toCsv([splitHeader])])];
  for (const segments of inPieces(plan.segments)) {
    parts.push(new Blob([toCsv(splitLines(segments))]));
    yield;
  }
  return csvFile(...parts);
}

export async function downloadSplit({ planning }: Screen): Promise<void> {
  const planned = await planning.settled();
  download(`plan-${planned.week}.csv`, await runInSlices(splitFile(planned)));
  planning.keep(planned);
}

export async function assignProspects({ planning, attempt }: Screen): Promise<void> {
  const planned = await planning.settled();
  openAssignDialog(planned, () => attempt(() => planning.keep(planned)));
}

export async function printMemo({ planning, print }: Screen): Promise<void> {
  const planned = await planning.settled();
  print();
  planning.keep(planned);
}

/** Each visit to the dashboard gets another draw, since one alone hides how unsure the beliefs are. */
let draws = 0;

export async function simulateFromHere({ planning, app, segment }: Screen): Promise<void> {
  const { plan, arms, reward } = await planning.settled();
  const { limits } = app.engine;
  const fits = plan.segments.length <= limits.segments && arms.size <= limits.arms;
  const campaign = await planning.drawCampaign({
    seed: ++draws,
    name: `Your results, draw ${draws}`,
    segments: fits ? undefined : [segment.id],
  });
  const scope = fits ? "" : " The results are too large to simulate whole, so this is one segment.";
  const description =
    "The true rates are one draw from today's beliefs, and the run starts from your counts. " +
    `The simulator does not pool, pin or hold arms, so its split differs from the plan's.${scope}`;
  app.session.load({ ...campaign, description, reward: reward.one });
  if (!planning.settings.gate) app.session.act({ kind: "gate", on: false });
  app.navigate("/simulate");
}
