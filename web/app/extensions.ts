import type { SlotContent, SlotName } from "../session/slots.ts";
import { editButton } from "../views/simulate/editor/editor.ts";
import { offlineDownload, workOffline } from "./hosting.ts";
import { mountAdvice } from "../views/simulate/scenarios/advice.ts";
import { mountBrief } from "../views/simulate/scenarios/brief.ts";
import { scenariosButton } from "../session/scenarios/gallery.ts";
import { keepRuns, otherTabNotice } from "../session/runs.ts";
import { openLinkButton, rewindSlider, savedWorkButton, shareButtons } from "./toolbar.ts";
import { showStorageProblems } from "./storage-notices.ts";
import { campaignHeading, campaignPicker } from "./campaign-heading.ts";
import type { AppContext, View } from "../session/context.ts";
import { hints } from "./hints.ts";

function onSession(content: SlotContent): View {
  return (host, { session }) => content(host, session);
}

/** What the app adds to the dashboard's slots, in order. */
export const dashboardSlots: Record<SlotName, View[]> = {
  heading: [campaignHeading],
  campaign: [campaignPicker, onSession(editButton), onSession(scenariosButton)],
  toolbar: [shareButtons, savedWorkButton],
  timeline: [rewindSlider, otherTabNotice],
  hints: [hints, onSession(mountBrief)],
  notices: [onSession(mountAdvice)],
};

/** What the app adds to the foot of every page. */
export const footerItems: View[] = [savedWorkButton, openLinkButton, offlineDownload];

/** Started in order, and awaited, before the first view is drawn. */
export const services: ((app: AppContext) => void | Promise<void>)[] = [
  showStorageProblems,
  keepRuns,
  workOffline,
];
