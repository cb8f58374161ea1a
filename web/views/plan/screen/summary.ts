import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { counted } from "../../../../lib/text/format.ts";
import { icon } from "../../../ui/icons.ts";
import { notice } from "../../../ui/notice.ts";
import { withRule } from "../../../../lib/plan/settings.ts";
import { holdSentence, reversalSentence, type Hold } from "../../../../lib/plan/warnings.ts";
import { headline, outlook } from "../../../../lib/plan/wording.ts";
import { assignProspects, downloadSplit, printMemo, simulateFromHere } from "./actions.ts";
import { say, type Screen } from "./screen.ts";

/** What to send, in a sentence, and the ways to act on it. */
export function summary(screen: Screen) {
  const { plan, reward, attempt } = screen;
  const action = (run: (screen: Screen) => Promise<void>) => () => attempt(() => run(screen));
  return html`<div class="plan-summary">
    <div aria-live="polite">
      <p class="plan-headline">${guard([plan], () => say(screen, headline(plan)))}</p>
      <p class="muted">${outlook(plan, reward)} ${screen.unknownBurn}</p>
    </div>
    <div class="row">
      <button class="primary" @click=${action(downloadSplit)}>
        ${icon("download")}Download the plan (CSV)
      </button>
      <button @click=${action(assignProspects)}>Assign prospects</button>
      <button @click=${action(printMemo)}>Print the memo</button>
      <button @click=${action(simulateFromHere)}>Simulate from here</button>
    </div>
  </div>`;
}

function holdNotice(screen: Screen, hold: Hold) {
  const { arm, released, places } = hold;
  // A release goes no further than the hold did, so that burn elsewhere is still caught.
  const everywhere = released || places.some(({ evidence }) => evidence.scope === "campaign");
  const segments = everywhere ? undefined : places.map(({ segment }) => segment);
  const run = () =>
    screen.change({
      rules: withRule(screen.settings.rules, { arm, segments }, "released", !released || undefined),
    });
  return notice({
    tone: "warning",
    text: html`${say(screen, holdSentence(hold, screen.plan))}`,
    actions: [{ label: released ? "Hold again" : "Release", run }],
  });
}

/** Warnings past the first few are folded away, so that the split stays on the first screen. */
const warningsUnfolded = 2;
const mostHolds = 50;

function folded(notices: unknown[], total: number, noun: string) {
  const unlisted = total - notices.length;
  return html`${notices.slice(0, warningsUnfolded)}
  ${
    total > warningsUnfolded
      ? html`<details class="plan-more">
          <summary>${counted(total - warningsUnfolded, `more ${noun}`)}</summary>
          ${notices.slice(warningsUnfolded)}
          ${unlisted > 0 ? html`<p>${counted(unlisted, `further ${noun}`)} can be found on the arms' cards.</p>` : nothing}
        </details>`
      : nothing
  }`;
}

export function warnings(screen: Screen) {
  const { holds, plan, settings } = screen;
  const ungated =
    !settings.gate &&
    plan.segments.some(({ arms }) => arms.some((arm) => arm.unprovenClaims.length > 0));
  if (holds.length + plan.reversals.length === 0 && !ungated) return nothing;

  const holdNotices = holds.slice(0, mostHolds).map((hold) => holdNotice(screen, hold));
  const reversals = plan.reversals.map((reversal) =>
    notice({ tone: "warning", text: html`${say(screen, reversalSentence(reversal))}` }),
  );
  const gateOff = notice({
    tone: "warning",
    text: "The Gate is off, so arms with claims that are not verified can be sent.",
    actions: [{ label: "Turn the Gate on", run: () => screen.change({ gate: true }) }],
  });
  return html`<section class="plan-warnings" aria-label="Warnings">
    ${folded(holdNotices, holds.length, "burn warning")}
    ${folded(reversals, reversals.length, "reversal")} ${ungated ? gateOff : nothing}
  </section>`;
}
