import { mountDashboard } from "../views/simulate/dashboard/dashboard.ts";
import type { Slots } from "../session/slots.ts";
import { mountInto } from "../ui/dom.ts";
import { acceptDrops } from "../ui/files.ts";
import type { View } from "../session/context.ts";
import { dashboardSlots } from "./extensions.ts";
import { openCampaignFile } from "../session/open-campaign.ts";
import { shortcuts } from "./shortcuts.ts";

export const simulateView: View = (root, app) => {
  const slots: Slots = Object.fromEntries(
    Object.entries(dashboardSlots).map(([name, views]) => [
      name,
      views.map((view) => (host: HTMLElement) => view(host, app)),
    ]),
  );
  const cleanUps = [
    mountDashboard(root, app.session, { slots }),
    mountInto(root, [shortcuts], app),
    acceptDrops(document.body, ([file]) => file && void openCampaignFile(file, app)),
  ];
  return () => cleanUps.forEach((cleanUp) => cleanUp());
};
