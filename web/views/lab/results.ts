import { html, nothing, type TemplateResult } from "lit-html";
import type { Campaign } from "../../../bindings/types/campaign.ts";
import type { Difference, PolicyResult, StudyResult } from "../../../bindings/types/study.ts";
import { lineChart } from "../../ui/charts/line-chart.ts";
import { conditionMarks } from "../../ui/conditions/describe.ts";
import { panel } from "../../ui/panels/panel.ts";
import { capitalise, count, missing, percent, plural } from "../../../lib/text/format.ts";
import { dataTable } from "../../ui/table.ts";
import { amount, withError } from "./figures.ts";
import { policies, policyLabel } from "./policies.ts";
import { gateSentence, regretSummary } from "./sentences.ts";
import { spreadChart } from "./spread-chart.ts";

export interface Shown {
  campaign: Campaign;
  result: StudyResult;
  reward: string;
  /** Opens a run of Thompson sampling, counted from 0, in the dashboard. */
  openRun: (run: number) => void;
}

function regretPanel({ campaign, result, reward }: Shown) {
  const marks = conditionMarks(campaign, result.sends);
  return panel({
    title: "Regret over time",
    scope: "lower is better",
    help: html`<p>
        Regret is the ${plural(reward)} that a policy is expected to lose against someone who knows
        the best arm from the start. A line that flattens has found that arm. One that keeps
        climbing is still paying, for tests or for a wrong answer.
      </p>
      <p>
        Each line is the mean of ${count(result.runs)} runs, and its band holds the middle 80% of
        them. A few very bad runs can pull a mean above its band.
      </p>`,
    body: lineChart({
      title: "Regret over time",
      summary: regretSummary(result),
      x: result.ticks,
      series: result.policies.map(({ id, curve }) => {
        const { name, index } = policies[id];
        return { id, name, index, values: curve.mean, band: curve };
      }),
      xLabel: "Sends",
      yLabel: `${capitalise(plural(reward))} lost`,
      formatY: amount,
      formatTick: (value) => value.toLocaleString("en"),
      marks: marks.length > 0 ? marks : undefined,
      height: 340,
    }),
  });
}

function differenceCell(difference: Difference): TemplateResult {
  return html`${difference.mean > 0 ? "+" : ""}${withError(difference)}
  ${difference.clear ? nothing : html`<span class="tag">not clear</span>`}`;
}

function tablePanel({ result, reward }: Shown) {
  const row = (policy: PolicyResult) => [
    policyLabel(policy.id),
    ...(policy.id === "even"
      ? [missing, missing]
      : [differenceCell(policy.gained), percent(policy.aheadOfEven)]),
    withError(policy.regret),
    policy.id === result.best ? html`<strong>least</strong>` : differenceCell(policy.behindBest),
    percent(policy.foundBest.mean),
    withError(policy.unsubscribes),
  ];
  return panel({
    title: "Policy by policy",
    scope: "one run, on average, ± its standard error",
    help: html`<p>
        In each run, every policy meets the same people in the same order, with the same luck. So a
        difference is taken run by run, and has a standard error of its own. It is "not clear" if
        chance could explain it at the 5% level: more runs would tell.
      </p>
      <p>
        A policy has found the best arm if its favourite at the end has the highest true rate.
        Segments count by their traffic. Finding it is not the same as earning: an even split often
        finds it, and never uses it.
      </p>`,
    body: dataTable({
      caption: "Results by policy",
      columns: [
        "Policy",
        `${capitalise(plural(reward))} over an even split`,
        "Runs ahead of it",
        "Regret",
        "Regret over the least",
        "Found the best arm",
        "Unsubscribes",
      ],
      rows: result.policies.map(row),
    }),
  });
}

function spreadPanel({ result }: Shown) {
  return panel({
    title: "Not only the mean",
    scope: "each dot is one run",
    help: html`<p>
      You get one run, not the mean. The box holds the middle 80% of all the runs, the thin line
      reaches the luckiest and the unluckiest, and the dots are the first
      ${count(result.policies[0]?.sample.length ?? 0)}. Dots far to the right are runs that settled
      on a wrong arm and stayed there.
    </p>`,
    body: spreadChart(result),
  });
}

function runPicker({ result, openRun }: Shown) {
  const spread = result.policies.find(({ id }) => id === "thompson")?.spread;
  if (!spread) return html`<p class="fine">Add Thompson sampling to open one of its runs.</p>`;
  const examples = { Luckiest: spread.least, Typical: spread.median, Unluckiest: spread.most };
  const openNumbered = (event: Event) => {
    event.preventDefault();
    openRun(Number(new FormData(event.target as HTMLFormElement).get("run")) - 1);
  };
  return html`<div class="stack lab-picker">
    <p>Open a run of Thompson sampling in the simulator, with every decision that it made.</p>
    <div class="row">
      ${Object.entries(examples).map(
        ([label, { run, regret }]) =>
          html`<button class="small" @click=${() => openRun(run)}>
            ${label} <span class="muted">regret ${amount(regret)}</span>
          </button>`,
      )}
    </div>
    <form class="row" @submit=${openNumbered}>
      <label class="inline-field">
        Or run number
        <input name="run" type="number" required min="1" max=${result.runs} value="1" />
      </label>
      <button class="small">Open</button>
    </form>
  </div>`;
}

export function resultPanels(shown: Shown): TemplateResult {
  return html`${regretPanel(shown)} ${tablePanel(shown)} ${spreadPanel(shown)}
    <div class="lab-pair">
      ${panel({
        title: "What the Gate cost",
        body: html`<p>${gateSentence(shown.result, shown.reward)}</p>`,
      })}
      ${panel({ title: "Look inside one run", body: runPicker(shown) })}
    </div>`;
}
