import { html, nothing } from "lit-html";
import type { PlannedSegment } from "../../../../bindings/types/plan.ts";
import { beliefPicture } from "../../../ui/charts/belief-chart.ts";
import { armLabel, isActive } from "../../../ui/arms.ts";
import {
  capitalise,
  count,
  counted,
  interval,
  list,
  missing,
  percent,
} from "../../../../lib/text/format.ts";
import { holdSentence, reversalSentence } from "../../../../lib/plan/warnings.ts";
import * as wording from "../../../../lib/plan/wording.ts";
import { bySends, say, shownArm, type Screen } from "./screen.ts";

/** What one page has room for, on A4 and on US Letter alike. */
const room = { charts: 3, splits: 6, arms: 6, armsInThreeRows: 5, verdicts: 15, warnings: 2 };
const besideSplit = { width: 340, height: 235 };
const besideMethod = { width: 520, height: 260 };

function listedArms(screen: Screen, segment: PlannedSegment, most = room.arms) {
  const listed = bySends(segment).slice(0, most);
  return listed.map((arm) => shownArm(screen, segment, arm));
}

function picture(screen: Screen, segment: PlannedSegment, size: typeof besideSplit) {
  const { app, reward } = screen;
  const title = `Beliefs about the ${reward.one} rate in ${segment.id}`;
  const arms = listedArms(screen, segment);
  return beliefPicture({ engine: app.engine, title, reward: reward.one, arms }, size);
}

function split(screen: Screen, segment: PlannedSegment) {
  const { reward, plan } = screen;
  const threeRows = plan.segments.length > 4;
  const arms = listedArms(screen, segment, threeRows ? room.armsInThreeRows : room.arms);
  const rest = segment.arms.length - arms.length;
  return html`<div class="memo-split">
    <h2><bdi>${segment.id}</bdi></h2>
    <p class="memo-verdict">${say(screen, wording.verdictSentence(segment), segment)}</p>
    <table>
      <tr>
        <th>Arm</th>
        <th class="number">Send</th>
        <th class="number memo-counts">${capitalise(reward.many)} so far</th>
        <th class="number">Estimate (95% interval)</th>
        <th class="number">P(best)</th>
      </tr>
      ${arms.map(
        (arm) =>
          html`<tr>
            <td>${armLabel(arm)}</td>
            <td class="number">
              ${isActive(arm) && arm.basis === "pinned" ? "pinned" : nothing}
              <strong>${isActive(arm) ? count(arm.planned) : arm.status}</strong>
            </td>
            <td class="number memo-counts">${count(arm.meetings)} of ${count(arm.sends)}</td>
            <td class="number">${percent(arm.mean)} (${interval(arm.interval)})</td>
            <td class="number">${wording.chanceOf(arm, segment)}</td>
          </tr>`,
      )}
    </table>
    <p class="muted">
      ${rest > 0 ? `The CSV has ${counted(rest, "more arm")}.` : nothing}
      ${wording.stakes(segment, reward)}
    </p>
  </div>`;
}

function verdicts(screen: Screen) {
  const { plan } = screen;
  const largest = plan.segments.toSorted((a, b) => b.sends - a.sends).slice(0, room.verdicts);
  const tally = wording
    .tallyVerdicts(plan)
    .map(
      ([verdict, amount]) => `${wording.verdictLabels[verdict].toLowerCase()} in ${count(amount)}`,
    );
  const line = (segment: PlannedSegment) => {
    const top = bySends(segment).find(({ sends }) => sends > 0);
    return html`<tr>
      <th><bdi class="memo-verdict">${segment.id}</bdi></th>
      <td><p class="memo-verdict">${say(screen, wording.verdictSentence(segment), segment)}</p></td>
      <td>${top ? armLabel(shownArm(screen, segment, top)) : missing}</td>
      <td class="number">${count(top?.sends ?? 0)} of ${count(segment.sends)}</td>
    </tr>`;
  };
  return html`<section class="memo-verdicts">
    <h2>${counted(plan.segments.length, "segment")}: ${list(tally)}</h2>
    <table>
      <tr>
        <th>
          ${largest.length < plan.segments.length ? `The ${largest.length} largest` : "Segment"}
        </th>
        <th>Verdict</th>
        <th>Main arm</th>
        <th class="number">Its sends</th>
      </tr>
      ${largest.map(line)}
    </table>
  </section>`;
}

/** The more segments there are, the less is said of each. */
function findings(screen: Screen) {
  const { plan, reward, segment } = screen;
  const method = html`<div>
    <h2>Method</h2>
    <p class="muted">${wording.methodSentences(plan, reward).join(" ")} Made with banditscope.</p>
  </div>`;
  if (plan.segments.length <= room.charts) {
    return html`${plan.segments.map(
        (one) =>
          html`<section class="memo-drawn">
            ${split(screen, one)} ${picture(screen, one, besideSplit)}
          </section>`,
      )}
      <section>${method}</section>`;
  }
  return html`${
      plan.segments.length <= room.splits
        ? html`<section class="memo-splits">
            ${plan.segments.map((one) => split(screen, one))}
          </section>`
        : verdicts(screen)
    }
    <section class="memo-drawn memo-wide">
      ${method}
      <div>
        <h2>Beliefs in <bdi>${segment.id}</bdi></h2>
        ${picture(screen, segment, besideMethod)}
      </div>
    </section>`;
}

function cautions(screen: Screen) {
  const { holds, plan } = screen;
  // The first of each kind comes before the second of either.
  const sentences = [
    ...holds
      .slice(0, plan.reversals.length > 0 ? 1 : room.warnings)
      .map((hold) => holdSentence(hold, plan)),
    ...plan.reversals.slice(0, room.warnings).map(reversalSentence),
  ].slice(0, room.warnings);
  const rest = holds.length + plan.reversals.length - sentences.length;
  return html`${sentences.map((words) => html`<p class="memo-warning">${say(screen, words)}</p>`)}
  ${rest > 0 ? html`<p class="muted">The plan has ${counted(rest, "more warning")}.</p>` : nothing}`;
}

/** What the view prints: the verdicts, the curves and the method, on one page. */
export function memo(screen: Screen) {
  const { plan, reward, asOf, week, settings } = screen;
  return html`<p class="muted">
      Plan for the week of
      ${wording.longDate(week)}${asOf ? `, from results up to ${wording.longDate(asOf)}` : ""}
    </p>
    <h1>${say(screen, wording.headline(plan))}</h1>
    <p>
      ${wording.outlook(plan, reward)} ${screen.unknownBurn}
      ${settings.gate ? "" : "The Gate is off, so claims were not checked."}
    </p>
    ${cautions(screen)} ${findings(screen)}`;
}
