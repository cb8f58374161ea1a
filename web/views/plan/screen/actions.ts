import { csvFile, toCsv } from "../../../../lib/formats/csv.ts";
import { keepPlan, type Command } from "../../../../lib/plan/campaign/commands.ts";
import { toKeep } from "../../../../lib/plan/history.ts";
import { splitHeader, splitLines } from "../../../../lib/plan/split.ts";
import { runInSlices } from "../../../platform/workers/job.ts";
import { runJob } from "../../../platform/workers/pool.ts";
import { download, slug } from "../../../ui/download.ts";
import { inPieces } from "../jobs.ts";
import type { Planned } from "../planning.ts";
import { openAssignDialog } from "./assign.ts";
import type { Screen } from "./screen.ts";
import { pickSegments } from "./segment-picker.ts";

function* splitFile({ plan }: Planned): Generator<void, Blob> {
  const parts = [new Blob([toCsv([splitHeader])])];
  for (const segments of inPieces(plan.segments)) {
    parts.push(new Blob([toCsv(splitLines(segments))]));
    yield;
  }
  return csvFile(...parts);
}

const keeping = ({ plan, rows, week }: Planned): Command => keepPlan(toKeep(plan, rows, week));

export async function downloadSplit({ campaigns, state }: Screen): Promise<void> {
  const planned = await campaigns.planning.settled();
  try {
    campaigns.run(keeping(planned));
  } finally {
    download(`${slug(state.name)}-plan-${planned.week}.csv`, await runInSlices(splitFile(planned)));
  }
}

export async function assignProspects(screen: Screen): Promise<void> {
  const planned = await screen.campaigns.planning.settled();
  openAssignDialog({ ...screen, ...planned }, keeping(planned));
}

/** Printing keeps no plan: a memo may show what a change would do, and never be sent. */
export async function printMemo({ campaigns, print }: Screen): Promise<void> {
  await campaigns.planning.settled();
  print();
}

/** Each visit to the dashboard gets another draw, since one alone hides how unsure the beliefs are. */
let draws = 0;

export async function simulateFromHere(screen: Screen): Promise<void> {
  const { campaigns, app, reward, state } = screen;
  const { plan, arms, settings } = await campaigns.planning.settled();
  const { limits } = app.engine;
  const fits = plan.segments.length <= limits.segments && arms.size <= limits.arms;
  const [first = plan.segments[0]] = pickSegments(screen).segments;
  const draw = {
    seed: ++draws,
    name: `${state.name}, draw ${draws}`,
    segments: fits || !first ? undefined : [first.id],
  };
  const results = await campaigns.planning.results.value.packed();
  const campaign = await runJob("drawCampaign", { results, settings, draw });
  const scope = fits ? "" : " The results are too large to simulate whole, so this is one segment.";
  const description =
    "The true rates are one draw from today's beliefs, and the run starts from your counts. " +
    `The simulator does not pool, pin or hold arms, so its split differs from the plan's.${scope}`;
  app.session.load({ ...campaign, description, reward: reward.one });
  if (!settings.gate) app.session.act({ kind: "gate", on: false });
  app.navigate("/simulate");
}
