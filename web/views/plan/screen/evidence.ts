import { html, nothing } from "lit-html";
import { beliefChart } from "../../../ui/charts/belief-chart.ts";
import { headToHead } from "../../../ui/panels/matrix.ts";
import { panel } from "../../../ui/panels/panel.ts";
import { posteriorTable } from "../../../ui/panels/posterior-table.ts";
import { armLabel } from "../../../ui/arms.ts";
import { capitalise, count, interval, percent } from "../../../../lib/text/format.ts";
import { dataTable } from "../../../ui/table.ts";
import { chanceOf, likenessSentence, poolingReason } from "../../../../lib/plan/wording.ts";
import { armsPanel } from "./arms.ts";
import { paged } from "./controls.ts";
import { gatePanel } from "./gate.ts";
import { beliefsHelp } from "./help.ts";
import {
  bySends,
  lookOf,
  segmentsSideBySide,
  shownArm,
  type Screen,
  type ShownArm,
} from "./screen.ts";

const armsOnPage = 24;
const armsInHalfWidth = 4;

function segmentButtons({ plan: { segments }, segment, show }: Screen) {
  if (segments.length < 2 || segments.length > segmentsSideBySide) return nothing;
  return html`<div class="row" role="group" aria-label="Segment">
    ${segments.map(
      ({ id }) =>
        html`<button
          class="small plan-pick"
          aria-pressed=${id === segment.id}
          @click=${() => show({ segment: id, armsPage: 0 })}
        >
          <bdi>${id}</bdi>
        </button>`,
    )}
  </div>`;
}

function estimates({ reward, segment }: Screen, arms: ShownArm[]) {
  const hasPending = arms.some(({ pending }) => pending > 0);
  return dataTable({
    caption: "Raw rates beside pooled estimates",
    columns: [
      "Arm",
      "Raw rate",
      "Pooled estimate",
      "95% interval",
      "P(best)",
      "Sends",
      capitalise(reward.many),
      ...(hasPending ? ["Pending"] : []),
      { label: "Why the estimate differs from the raw rate", text: true },
    ],
    rows: arms.map((arm) => [
      armLabel(arm),
      percent(arm.rawRate),
      html`<strong>${percent(arm.mean)}</strong>`,
      interval(arm.interval),
      chanceOf(arm, segment),
      count(arm.sends),
      count(arm.meetings),
      ...(hasPending ? [count(arm.pending)] : []),
      html`<span class="plan-reason">${poolingReason(arm) || "They agree."}</span>`,
    ]),
  });
}

function comparisons(screen: Screen, arms: ShownArm[], scope?: string) {
  const { segment, app, reward } = screen;
  const matrix = segment.beats
    ? headToHead({
        arms: segment.arms.map((arm) => ({ ...arm, ...lookOf(screen, arm.id, segment) })),
        beats: segment.beats,
      })
    : html`<p class="empty">This segment has too many arms to compare in pairs.</p>`;
  // Each Beta is only described here. Comparing them would miss the doubt that they share.
  const described = arms.flatMap((arm) =>
    app.engine
      .compare([{ alpha: arm.alpha, beta: arm.beta }])
      .arms.map(({ mode, variance, kl }) => ({ ...arm, mode, variance, kl })),
  );
  return html`<div class=${arms.length > armsInHalfWidth ? "stack" : "plan-pair"}>
    ${panel({ title: "Head to head", scope, body: matrix })}
    ${panel({
      title: "Posterior table",
      scope,
      body: posteriorTable({ arms: described, reward: reward.one }),
    })}
  </div>`;
}

/** The dashboard's own curves, cards and tables, on the chosen segment's pooled beliefs. */
export function evidence(screen: Screen) {
  const { segment, plan, reward, app, showing, show } = screen;
  const scope = plan.segments.length > 1 ? segment.id : undefined;
  const { shown, pager } = paged(
    segment.arms.length > armsOnPage ? bySends(segment) : segment.arms,
    {
      size: armsOnPage,
      page: showing.armsPage,
      noun: "arms",
      turn: (armsPage) => show({ armsPage }),
    },
  );
  const arms = shown.map((arm) => shownArm(screen, segment, arm));
  const title = `Beliefs about the ${reward.one} rate${scope ? ` in ${scope}` : ""}`;

  return html`${panel({
    title: "Beliefs",
    scope,
    tools: html`${segmentButtons(screen)} ${pager}`,
    help: () => beliefsHelp(screen),
    body: html`${beliefChart({ engine: app.engine, title, reward: reward.one, arms, height: 300 })}
      ${estimates(screen, arms)}
      <p class="fine plan-note">${likenessSentence(plan)}</p>`,
  })}
  ${armsPanel(screen, arms, scope)} ${gatePanel(screen, arms)} ${comparisons(screen, arms, scope)}`;
}
