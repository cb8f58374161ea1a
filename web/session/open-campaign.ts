import type { Campaign } from "../../bindings/types/campaign.ts";
import { readCampaignFile } from "./campaign-file.ts";
import { openIfRunFile } from "./runs.ts";
import { isolate } from "../../lib/text/format.ts";
import { messageOf } from "../ui/notice.ts";
import type { AppContext } from "./context.ts";

let takeDownRefusal: (() => void) | undefined;

/** Runs the campaign or run in a file, or hands a campaign to `use`. A bad file changes nothing. */
export async function openCampaignFile(
  file: File,
  app: AppContext,
  use?: (campaign: Campaign) => void,
): Promise<void> {
  takeDownRefusal?.();
  try {
    if (!use && (await openIfRunFile(app, file))) return;
    const campaign = await readCampaignFile(file, app.engine);
    if (use) use(campaign);
    else app.session.load(campaign);
  } catch (error) {
    const isTable = /\.(csv|tsv|xlsx)$/i.test(file.name);
    takeDownRefusal = app.notify({
      tone: "error",
      title: `${isolate(file.name)} was not opened.`,
      text: isTable
        ? "A campaign is a JSON file. Real results are read under Plan."
        : messageOf(error),
    });
  }
}
