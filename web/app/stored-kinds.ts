import type { AppContext } from "../session/context.ts";
import { campaignWork } from "../views/plan/campaign-work.ts";
import { openSavedCampaign } from "../views/plan/campaigns.ts";
import { runWork } from "../session/run-work.ts";
import { openSavedRun } from "../session/runs.ts";
import type { WorkKind } from "../platform/storage/work.ts";
import { draftWork, openDraftWork } from "../views/simulate/editor/draft-work.ts";
import { openEditor } from "../views/simulate/editor/editor.ts";

interface ListedKind {
  work: WorkKind<unknown>;
  label: string;
  open: (app: AppContext, id: number) => void | Promise<void>;
}

async function openSavedDraft({ session }: AppContext, id: number): Promise<void> {
  const work = await openDraftWork();
  await work.open(id);
  openEditor(document.body, session, work);
}

/** What the list of saved work can open and download. */
export const listedKinds: ListedKind[] = [
  { work: runWork, label: "Run", open: openSavedRun },
  { work: draftWork, label: "Changes in the editor", open: openSavedDraft },
  { work: campaignWork, label: "Campaign", open: openSavedCampaign },
];
