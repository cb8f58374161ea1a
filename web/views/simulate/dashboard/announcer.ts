import { render } from "lit-html";
import { counted } from "../../../../lib/text/format.ts";
import { describeDecision, describeIntervention, headline } from "../../../session/sentences.ts";
import type { Change } from "../../../session/session.ts";
import type { WidgetContext } from "./widget.ts";

/** Tells a screen reader what each command did. The clock's own ticks are never read out. */
export function announcer({ session, onCommand }: WidgetContext): HTMLElement {
  const region = document.createElement("div");
  region.className = "visually-hidden";
  region.setAttribute("role", "status");
  let wasPlaying = session.view.playing;

  function message(change: Change): unknown {
    const { ticks } = session.totals();
    const position = `${counted(ticks, "tick")} so far. `;
    if (change === "load") return `${session.campaign.name}: ${position}`;
    if (change === "act") {
      const latest = session.record().interventions.at(-1);
      return latest && `${describeIntervention(latest, session.campaign)}.`;
    }
    if (change === "tick") {
      const decision = session.lastBatch === 1 ? session.simulation.decision(ticks) : null;
      return decision
        ? describeDecision(decision, session.campaign)
        : [position, headline(session)];
    }
    const { playing } = session.view;
    if (playing === wasPlaying) return undefined;
    wasPlaying = playing;
    return playing ? "Playing." : `Paused. ${position}`;
  }

  onCommand((change) => {
    const text = message(change);
    if (text) render(text, region);
  });
  return region;
}
