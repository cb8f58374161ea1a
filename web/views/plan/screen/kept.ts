import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { panel } from "../../../ui/panels/panel.ts";
import { csvFile, toCsv } from "../../../../lib/formats/csv.ts";
import { valueOf } from "../../../ui/dom.ts";
import { download } from "../../../ui/download.ts";
import {
  capitalise,
  count,
  counted,
  decimal,
  missing,
  percent,
} from "../../../../lib/text/format.ts";
import { icon } from "../../../ui/icons.ts";
import { dataTable } from "../../../ui/table.ts";
import {
  compareKept,
  mondayOf,
  totalsOf,
  type ComparedLine,
} from "../../../../lib/plan/history.ts";
import type { KeptPlan } from "../../../../lib/plan/settings.ts";
import { about, goalLabel, longDate } from "../../../../lib/plan/wording.ts";
import { keptHelp } from "./help.ts";
import { offerUndo, type Screen } from "./screen.ts";

const linesShown = 100;

const linesOf = ({ settings, rows, asOf }: Screen, at: number) =>
  compareKept(settings.kept, at, rows, asOf !== null);

function outcomeSentence({ reward }: Screen, lines: ComparedLine[]): string {
  const { planned, sends, meetings, expected, comparable } = totalsOf(lines);
  const start = `${counted(planned, "send")} planned`;
  if (!comparable) return `${start}. Today's results do not continue the ones it was made from.`;
  if (sends === 0)
    return `${start}, and none counted yet. Import later results to see how it went.`;
  const won = counted(meetings, reward.one, reward.many);
  return `${start}. ${count(sends)} counted so far brought ${won}, against ${about(expected, reward)} expected.`;
}

function comparison({ reward }: Screen, lines: ComparedLine[]) {
  const table = dataTable({
    caption: "The plan beside what then happened",
    columns: [
      "Segment",
      { label: "Arm", text: true },
      "Planned",
      "Sent",
      "Expected",
      capitalise(reward.many),
      "Estimate then",
      "Raw rate",
    ],
    rows: lines
      .slice(0, linesShown)
      .map(({ segment, arm, planned, estimate, actual }) => [
        html`<bdi>${segment}</bdi>`,
        html`<bdi class="plan-name">${arm}</bdi>`,
        count(planned),
        ...(actual?.sends
          ? [count(actual.sends), decimal(actual.sends * estimate, 1), count(actual.meetings)]
          : [missing, missing, missing]),
        percent(estimate),
        percent(actual?.sends ? actual.meetings / actual.sends : null),
      ]),
  });
  const rest = lines.length - linesShown;
  return html`${table}
  ${rest > 0 ? html`<p class="fine">The download has ${counted(rest, "more line")}.</p>` : nothing}`;
}

function downloadAll(screen: Screen): void {
  const header = [
    "week",
    "segment",
    "arm",
    "planned",
    "estimated_rate",
    "sent",
    screen.reward.many,
  ];
  const parts = screen.settings.kept.map(({ week }, at) =>
    toCsv(
      linesOf(screen, at).map(({ segment, arm, planned, estimate, actual }) => [
        ...[week, segment, arm, planned, estimate],
        ...[actual?.sends, actual?.meetings],
      ]),
    ),
  );
  download("kept-plans.csv", csvFile(toCsv([header]), ...parts));
}

function remove({ planning, app, show }: Screen, plan: KeptPlan, at: number): void {
  planning.setKept(planning.settings.kept.toSpliced(at, 1));
  show({ kept: null });
  offerUndo(app, `Removed the plan for the week of ${longDate(plan.week)}.`, () =>
    planning.setKept(planning.settings.kept.toSpliced(at, 0, plan)),
  );
}

function openPlan(screen: Screen, plan: KeptPlan, at: number) {
  const { planning, settings } = screen;
  const lines = linesOf(screen, at);
  const move = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.checkValidity())
      planning.setKept(settings.kept.with(at, { ...plan, week: mondayOf(input.value) }));
  };
  return html`<p>${outcomeSentence(screen, lines)}</p>
    ${comparison(screen, lines)}
    <div class="row">
      <label class="inline-field">
        Sent in the week of
        <input
          type="date"
          required
          min="1970-01-05"
          max="9999-12-31"
          .value=${plan.week}
          @blur=${move}
        />
      </label>
      <button class="small" @click=${() => remove(screen, plan, at)}>Remove this plan</button>
    </div>`;
}

/** Each week's plan, beside what then happened. */
export function keptPlans(screen: Screen) {
  const { settings, planning, showing, reward, rows } = screen;
  const { kept } = settings;
  const at = Math.min(showing.kept ?? Infinity, kept.length - 1);
  const open = kept[at];
  const keep = () =>
    screen.attempt(async () => {
      planning.keep(await planning.settled());
      screen.show({ kept: null });
    });

  const chooser = html`<div class="row">
    <select
      aria-label="Kept plan"
      @change=${(event: Event) => screen.show({ kept: Number(valueOf(event)) })}
    >
      ${kept.map(
        ({ week, goal }, index) =>
          html`<option value=${index} .selected=${live(index === at)}>
            ${index + 1}. Week of ${longDate(week)}: ${goalLabel(goal, reward).toLowerCase()}
          </option>`,
      )}
    </select>
    <button class="small" @click=${() => downloadAll(screen)}>
      ${icon("download")}All kept plans (CSV)
    </button>
  </div>`;
  return panel({
    title: "Plans and what then happened",
    help: () => keptHelp(screen),
    tools: html`<button class="small" @click=${keep}>Keep this plan</button>`,
    body: open
      ? html`<div class="stack plan-kept">
          ${chooser} ${guard([kept, at, rows], () => openPlan(screen, open, at))}
        </div>`
      : html`<p class="fine">
          A plan that you download, print or assign by is kept here, to be set beside later results.
        </p>`,
  });
}
