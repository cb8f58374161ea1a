import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";
import type { Goal, PlannedArm, PlannedSegment } from "../../../../bindings/types/plan.ts";
import { panel } from "../../../ui/panels/panel.ts";
import { armClass, armSwatch } from "../../../ui/arms.ts";
import { count, counted } from "../../../../lib/text/format.ts";
import { undatedSends } from "../../../../lib/plan/request.ts";
import * as wording from "../../../../lib/plan/wording.ts";
import { numberField } from "./controls.ts";
import { splitHelp } from "./help.ts";
import { overview } from "./overview.ts";
import { bySends, lookOf, say, segmentsSideBySide, type Screen } from "./screen.ts";

const armsListed = 20;

function armLine(screen: Screen, segment: PlannedSegment, arm: PlannedArm) {
  const { index } = lookOf(screen, arm.id, segment);
  const note = wording.shareNote(arm);
  const alarming = arm.status === "held" || arm.status === "vetoed";
  return html`<tr class=${armClass(index)} data-arm=${arm.id}>
    <th scope="row">
      <span class="plan-arm">
        ${armSwatch(index)}<bdi title=${arm.id}>${arm.id}</bdi>
        ${note ? html`<span class=${alarming ? "tag error" : "tag"}>${note}</span>` : nothing}
      </span>
      <div class="bar">
        <div .style=${`scale: ${wording.shareOf(arm, segment).toFixed(3)} 1`}></div>
      </div>
    </th>
    <td class="number plan-sends">${count(arm.sends)}</td>
    <td class="number muted">${wording.sharePercent(arm, segment)}</td>
  </tr>`;
}

function sendsField({ planning, available }: Screen, { id }: PlannedSegment) {
  return numberField({
    label: "Sends",
    name: `Sends for ${id}`,
    kind: "count",
    value: available.get(id),
    set: (sends = 0) =>
      planning.change({ sends: [...new Map(planning.settings.sends).set(id, sends)] }),
  });
}

/** One segment's verdict and its split. */
function split(screen: Screen, segment: PlannedSegment) {
  const arms = bySends(segment);
  const unlisted = arms.length - armsListed;
  return html`<article class="plan-split" data-segment=${segment.id}>
    <div class="plan-split-head">
      <h3><bdi>${segment.id}</bdi></h3>
      ${sendsField(screen, segment)}
    </div>
    <p class="plan-verdict">${say(screen, wording.verdictSentence(segment), segment)}</p>
    <table>
      <caption class="visually-hidden">
        Next week's split for ${segment.id}
      </caption>
      <thead>
        <tr>
          <th scope="col">Arm</th>
          <th scope="col" class="number">Send</th>
          <th scope="col" class="number">Share</th>
        </tr>
      </thead>
      <tbody>
        ${arms.slice(0, armsListed).map((arm) => armLine(screen, segment, arm))}
      </tbody>
    </table>
    <p class="fine">
      ${unlisted > 0 ? `The download has ${counted(unlisted, "more arm")}.` : nothing}
      ${
        segment.verdict === "blocked"
          ? "Release or restore an arm, verify its claims, or add a new one below."
          : wording.stakes(segment, screen.reward)
      }
      ${wording.pinsNote(segment)}
    </p>
  </article>`;
}

function settingsBar(screen: Screen) {
  const { settings, planning, plan, reward } = screen;
  const goalChoice = (goal: Goal) =>
    html`<label class="inline-field">
      <input
        type="radio"
        name="goal"
        .checked=${live(settings.goal === goal)}
        @change=${() => screen.change({ goal })}
      />${wording.goalLabel(goal, reward)}
    </label>`;
  const shareField = (label: string, field: "floor" | "burnLimit") =>
    numberField({
      label,
      kind: "share",
      value: settings[field],
      set: (share) => planning.change({ [field]: share }),
    });
  const sendsEach = numberField({
    label: "Sends per segment",
    kind: "count",
    value: settings.sends.length > 0 ? undefined : (settings.sendsEach ?? undefined),
    placeholder:
      settings.sends.length > 0 ? "varies" : screen.asOf ? "as usual" : count(undatedSends),
    set: (sends) => planning.change({ sendsEach: sends ?? null, sends: [] }),
  });
  return html`<div class="plan-settings">
    <div class="row" role="radiogroup" aria-label="Goal">
      <span>Goal</span>${goalChoice("meetings")}${goalChoice("answer")}
    </div>
    ${plan.segments.length > 1 ? sendsEach : nothing} ${shareField("Burn limit", "burnLimit")}
    <div class="row">
      ${shareField("Floor", "floor")} <span class="fine">${wording.floorCost(plan, reward)}</span>
    </div>
  </div>`;
}

export function splits(screen: Screen) {
  const { segments } = screen.plan;
  const body =
    segments.length > segmentsSideBySide
      ? html`<div class="plan-overview">
          ${overview(screen)} ${keyed(screen.segment.id, split(screen, screen.segment))}
        </div>`
      : html`<div class="plan-splits">
          ${repeat(
            segments,
            ({ id }) => id,
            (segment) => split(screen, segment),
          )}
        </div>`;
  const { sends, sendsEach } = screen.settings;
  const start = screen.asOf ? "your usual week" : `${count(undatedSends)} a segment`;
  const hint = html`<span class="fine">Sends start at ${start}. Type your own.</span>`;
  return panel({
    title: "The split",
    tools: sends.length === 0 && sendsEach === null ? hint : nothing,
    help: () => splitHelp(screen),
    body: html`${body} ${settingsBar(screen)}`,
  });
}
