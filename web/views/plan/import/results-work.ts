import { currentImports } from "../../../../lib/results/imports.ts";
import {
  checkSavedResults,
  savedResultsVersion,
  type SavedResults,
} from "../../../../lib/results/saved.ts";
import type { WorkKind } from "../../../platform/storage/work.ts";

export const resultsWork: WorkKind<SavedResults> = {
  kind: "results",
  version: savedResultsVersion,
  read: checkSavedResults,
  title: ({ imports }) => currentImports(imports).at(-1)?.name ?? "No results",
  file: (saved) =>
    new File([JSON.stringify(saved)], "banditscope-results.json", { type: "application/json" }),
};
