import { sum } from "d3-array";
import { html, nothing, type TemplateResult } from "lit-html";
import { describeConditions } from "../../ui/conditions/describe.ts";
import { rewardOf } from "../../session/shown-arms.ts";
import { count, counted } from "../../../lib/text/format.ts";
import { notice } from "../../ui/notice.ts";
import { studyForm, type FormActions } from "./form.ts";
import type { Lab } from "./lab.ts";
import { paperHeadline, paperPanel } from "./paper-panel.ts";
import { papers } from "./papers.ts";
import { questions } from "./questions.ts";
import { resultPanels } from "./results.ts";
import type { RunningStudy } from "./running-study.ts";
import { headline, splitSentence } from "./sentences.ts";

export interface PageActions extends FormActions {
  share: () => void;
  export: () => void;
  openRun: (run: number) => void;
}

function shortcuts(lab: Lab): TemplateResult {
  // A paper's campaign and its million sends are no start for a question of one's own.
  const { campaign, options } = lab.paper ? lab.own.setup : lab.setup;
  const plain = { ...campaign, conditions: undefined };
  const chip = (label: string, pressed: boolean, run: () => void) =>
    html`<button class="small" aria-pressed=${pressed} @click=${run}>${label}</button>`;
  return html`<div class="lab-shortcuts">
    <div class="row" role="group" aria-label="What if">
      <span class="fine">What if</span>
      ${questions.map((question) => {
        const conditions = question.conditions(plain, options.sends);
        const asked = JSON.stringify(conditions) === JSON.stringify(campaign.conditions);
        return chip(question.label, asked && !lab.paper, () =>
          lab.study({ options, campaign: { ...plain, conditions } }, lab.own.source),
        );
      })}
    </div>
    <div class="row" role="group" aria-label="Reproduce">
      <span class="fine">Reproduce</span>
      ${papers.map((paper) => chip(paper.label, paper === lab.paper, () => lab.reproduce(paper)))}
    </div>
  </div>`;
}

function progressRow(lab: Lab, actions: PageActions): TemplateResult {
  const { studies, shown } = lab;
  const wanted = sum(studies, ({ setup }) => setup.options.runs);
  const busy = studies.some((study) => study.busy);
  const done = studies.every(({ status }) => status === "done");
  const finished = sum(studies, (study) => (busy ? study.finishedRuns : study.result?.runs));
  const status = done
    ? `${counted(wanted, "run")} of each policy`
    : `${busy ? "Running" : "Stopped"}: ${count(finished)} of ${counted(wanted, "run")}`;
  return html`<div class="row lab-progress">
    <progress
      aria-label="Runs finished"
      max=${wanted}
      value=${finished}
      ?hidden=${!busy}
    ></progress>
    <span class="fine">${status}</span>
    <button class="small" ?hidden=${done} @click=${() => (busy ? lab.stop() : lab.runAgain())}>
      ${busy ? "Stop" : "Run again"}
    </button>
    <span class="row">
      <button class="small" @click=${actions.share}>Share…</button>
      <button class="small" ?disabled=${!shown?.result} @click=${actions.export}>Export…</button>
    </span>
  </div>`;
}

function troubles({ problems: [problem], studies }: Lab) {
  const failure = studies.find(({ status }) => status === "failed")?.failure;
  if (problem) {
    const text = `${problem.field} ${problem.reason}.`;
    return notice({ tone: "warning", title: "These settings have not been run:", text });
  }
  return failure ? notice({ tone: "error", title: "The study failed.", text: failure }) : nothing;
}

function results(study: RunningStudy | undefined, stale: boolean, { openRun }: PageActions) {
  if (!study?.result) return nothing;
  const { campaign } = study.setup;
  return html`<div class="lab-results" ?inert=${stale}>
    ${resultPanels({ campaign, result: study.result, reward: rewardOf(campaign), openRun })}
  </div>`;
}

function findings(lab: Lab, actions: PageActions) {
  const { paper, shown } = lab;
  if (!shown) return troubles(lab);
  const { result, setup, busy } = shown;
  const { campaign } = setup;
  const reward = rewardOf(campaign);
  const waiting = busy ? "The first runs are under way…" : "No run has finished.";
  const ownLead = result ? headline(result, reward) : waiting;
  const lead = paper ? paperHeadline(paper, lab) : ownLead;
  const notes = [...describeConditions(campaign), result ? splitSentence(result, reward) : ""];
  const settled = !lab.studies.some((study) => study.busy);
  return html`${troubles(lab)}
    <div class="lab-lead">
      <p class="lead">${lead}</p>
      <p class="visually-hidden" role="status">${settled ? lead : ""}</p>
      <p class="fine" ?hidden=${Boolean(paper)}>${notes.join(" ")}</p>
      ${progressRow(lab, actions)}
    </div>
    ${paper ? paperPanel(paper, lab) : nothing}
    ${results(result || !busy ? shown : lab.replaced, !result, actions)}`;
}

export function labPage(lab: Lab, actions: PageActions): TemplateResult {
  return html`<div class="lab">
    <header class="lab-head">
      <h1>Would a bandit help, and what breaks it?</h1>
      <p class="fine">
        One run is an anecdote. The Lab runs a campaign again and again, and gives every policy the
        same people.
      </p>
      ${shortcuts(lab)}
    </header>
    <div class="lab-findings">${findings(lab, actions)}</div>
    <div class="lab-form">${studyForm(lab, actions)}</div>
  </div>`;
}
