import type { AppContext } from "../session/context.ts";
import { resultsWork } from "../views/plan/import/results-work.ts";
import { openSavedResults } from "../views/plan/import/store.ts";
import { runWork } from "../session/run-work.ts";
import { openSavedRun } from "../session/runs.ts";
import type { WorkKind } from "../platform/storage/work.ts";

interface ListedKind {
  work: WorkKind<unknown>;
  label: string;
  open: (app: AppContext, id: number) => void | Promise<void>;
}

/** What the list of saved work can open and download. */
export const listedKinds: ListedKind[] = [
  { work: runWork, label: "Run", open: openSavedRun },
  { work: resultsWork, label: "Results", open: openSavedResults },
];
