// The address follows the study, so that a reload or a bookmark gives the figures on screen.

import { packSetup, unpackSetup, type ResultsSetup } from "../../../lib/lab/setup.ts";
import { routeTo } from "../../platform/address.ts";
import type { AppContext } from "../../session/context.ts";
import type { Lab } from "./lab.ts";
import { papers } from "./papers.ts";
import { sources } from "./sources.ts";

type Query = Record<string, string>;

/** How many runs each study finished, if they were stopped. */
export function stoppedAt({ state: { studies } }: Lab): Query {
  if (!studies.some(({ state }) => state.status === "stopped")) return {};
  return { stopped: studies.map(({ state }) => state.result?.runs ?? 0).join("-") };
}

/** What is on show, for anyone. Throws if it is too large for a link. */
export async function queryOf(lab: Lab): Promise<Query> {
  const { paper, shown } = lab.state;
  const stopped = stoppedAt(lab);
  if (paper) return { paper: paper.id, ...stopped };
  return shown ? { study: await packSetup(shown.setup), ...stopped } : {};
}

/** The address last written. Coming back there shows its results, not a fresh start. */
let written = "";
let writes = 0;

export async function writeAddress(lab: Lab): Promise<void> {
  const { source } = lab;
  const write = ++writes;
  // A browser may sync its history, so the user's own results go only in a link that they ask for.
  const own = { from: "plan", settings: JSON.stringify(lab.ownResultsOptions), ...stoppedAt(lab) };
  const query = source === "results" ? own : await queryOf(lab).catch(() => ({}));
  // The address changes a moment before the view is unmounted.
  if (write !== writes || !location.hash.startsWith("#/lab")) return;
  // The source stays with this tab's history: to anyone else, the address is a link like any other.
  history.replaceState({ source }, "", (written = routeTo("/lab", query)));
}

function settingsIn(query: URLSearchParams): Partial<ResultsSetup["options"]> {
  try {
    return JSON.parse(query.get("settings") ?? "{}") as object;
  } catch (cause) {
    throw new Error("This address is cut off or damaged.", { cause });
  }
}

/** `study` is a link's payload, `paper` a published result, and `campaign` an entry of the menu. */
export async function followAddress(lab: Lab, app: AppContext): Promise<void> {
  const query = location.hash === written ? new URLSearchParams() : app.query();
  const stopAt = query.get("stopped")?.match(/\d+/g)?.map(Number);
  const payload = query.get("study");
  const paper = papers.find(({ id }) => id === query.get("paper"));
  const named = query.get("from") === "plan" ? "results" : query.get("campaign");
  if (paper) {
    lab.reproduce(paper, stopAt);
    return;
  }
  if (payload !== null) {
    const { source = "" } = (history.state ?? {}) as { source?: string };
    lab.openLink(await unpackSetup(payload, app.engine), source, stopAt);
  }
  const source = sources.find(({ id }) => id === (named ?? lab.source));
  const subject = await source?.read(app);
  if (!source || !subject) return;
  if ("rows" in subject && query.has("settings")) {
    lab.study(
      { results: subject, options: { ...lab.ownResultsOptions, ...settingsIn(query) } },
      source.id,
      stopAt,
    );
  } else if (source.id === lab.source) lab.follow(subject);
  else lab.take(subject, source.id);
}
