import { html, nothing } from "lit-html";
import type { PlannedSegment } from "../../../../bindings/types/plan.ts";
import { armLabel } from "../../../ui/arms.ts";
import { valueOf } from "../../../ui/dom.ts";
import { count, missing } from "../../../../lib/text/format.ts";
import { dataTable } from "../../../ui/table.ts";
import {
  chanceOf,
  leaderOf,
  standingOf,
  tallyVerdicts,
  verdictLabels,
  type Standing,
} from "../../../../lib/plan/wording.ts";
import { paged } from "./controls.ts";
import { lookOf, type Screen } from "./screen.ts";

const segmentsOnPage = 10;

function matching({ plan, showing }: Screen): PlannedSegment[] {
  const sought = showing.search.trim().toLowerCase();
  const has = ({ id }: { id: string }) => id.toLowerCase().includes(sought);
  return plan.segments.filter(
    (segment) =>
      (showing.verdict === null || standingOf(segment) === showing.verdict) &&
      (sought === "" || has(segment) || segment.arms.some(has)),
  );
}

function verdictTag(standing: Standing) {
  const settled = standing === "winner" || standing === "tied";
  const tone = standing === "blocked" ? "error" : settled ? "settled" : "";
  return html`<span class="tag nowrap ${tone}">${verdictLabels[standing]}</span>`;
}

function line(screen: Screen, segment: PlannedSegment) {
  const leader = leaderOf(segment);
  return [
    html`<button
      class="quiet small plan-pick"
      title=${segment.id}
      aria-pressed=${segment === screen.segment}
      @click=${() => screen.show({ segment: segment.id, armsPage: 0 })}
    >
      <bdi>${segment.id}</bdi>
    </button>`,
    verdictTag(standingOf(segment)),
    leader ? armLabel(lookOf(screen, leader.id, segment)) : missing,
    chanceOf(leader, segment),
    count(segment.sends),
  ];
}

/** Every segment's verdict and leader, to be filtered, searched and picked from. */
export function overview(screen: Screen) {
  const { plan, showing, show } = screen;
  const filter = (verdict: Standing | null, amount: number) =>
    html`<button
      class="small"
      aria-pressed=${showing.verdict === verdict}
      @click=${() => show({ verdict, overviewPage: 0 })}
    >
      ${verdict ? verdictLabels[verdict] : "All"} <strong>${count(amount)}</strong>
    </button>`;
  const { shown, pager } = paged(matching(screen), {
    size: segmentsOnPage,
    page: showing.overviewPage,
    noun: "segments",
    turn: (overviewPage) => show({ overviewPage }),
  });
  const table = dataTable({
    caption: "Overview of the segments",
    columns: [
      "Segment",
      { label: "Verdict", text: true },
      { label: "Leader", text: true },
      "P(best)",
      "Sends",
    ],
    rows: shown.map((segment) => line(screen, segment)),
  });

  return html`<div class="plan-segments">
    <div class="row" role="group" aria-label="Filter the segments">
      ${filter(null, plan.segments.length)}
      ${tallyVerdicts(plan).map(([verdict, amount]) => filter(verdict, amount))}
      <input
        type="search"
        aria-label="Find a segment or an arm"
        placeholder="Find a segment or an arm"
        .value=${showing.search}
        @input=${(event: Event) => show({ search: valueOf(event), overviewPage: 0 })}
      />
    </div>
    ${shown.length > 0 ? table : html`<p class="empty">No segment matches. Clear the search, or choose All.</p>`}
    ${shown.length > 0 ? pager : nothing}
  </div>`;
}
