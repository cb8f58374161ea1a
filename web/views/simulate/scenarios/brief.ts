import { html, nothing, render } from "lit-html";
import type { SlotContent } from "../../../session/slots.ts";
import { scenarioOf, startScenario, type Scenario } from "../../../session/scenarios/index.ts";

/** While a scenario is loaded: what to look at, the advice, and something to try. */
export const mountBrief: SlotContent = (host, session) => {
  let tried = false;

  const attempt = (scenario: Scenario) => {
    if (tried) {
      startScenario(session, scenario, session.record().seed);
      return;
    }
    const { action } = scenario.trial;
    const present = session.campaign.arms.map(({ id }) => id);
    // The reader may have reset the run, or have done this already.
    const done = action?.kind === "inject" && present.includes(action.arm.id);
    const gone = action?.kind === "archive" && !present.includes(action.armId);
    if (done || gone) startScenario(session, scenario, session.record().seed);
    if (action) session.act(action);
    session.fastForward();
    tried = true;
    draw();
  };

  const brief = (scenario: Scenario) =>
    html`<section class="scenario-brief" aria-label="About this scenario">
      <p><strong>What to look at.</strong> ${scenario.lookAt}</p>
      <p><strong>The advice.</strong> ${scenario.advice}</p>
      <div>
        <p><strong>Try it.</strong> ${scenario.trial.text}</p>
        <button class="small" @click=${() => attempt(scenario)}>
          ${tried ? "Back to the start of the scenario" : scenario.trial.label}
        </button>
      </div>
    </section>`;

  function draw(): void {
    const scenario = scenarioOf(session.record().campaign);
    render(scenario ? brief(scenario) : nothing, host);
  }

  draw();
  return session.subscribe((change) => {
    if (change !== "load") return;
    tried = false;
    draw();
  });
};
