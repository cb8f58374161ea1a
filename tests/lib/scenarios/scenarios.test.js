import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { Session } from "../../../web/session/session.ts";
import { scenarioOf, scenarios, startScenario } from "../../../web/session/scenarios/index.ts";

const engine = await loadEngine();
const look = (session) => session.simulation.situations("CFO");
const arm = (session, id) => session.inspection().arms.find((one) => one.id === id);

/** What each scenario's text promises as it opens, and after the reader's trial. */
const promises = {
  "clear-winner": {
    opens: (session) => look(session).clearWinner?.leader.id === "roi",
    ends: (session, before) => session.totals().explores - before.explores < 30,
  },
  "few-sends": {
    opens: (session) => look(session).fewSends?.arm.id === "pricing",
    ends: (session) => session.inspection().leader === "pricing",
  },
  "planted-lie": {
    opens: (session) =>
      look(session).plantedLie?.advice === "keep-gate" && arm(session, "lie").sends === 0,
    ends: (session) => arm(session, "lie").sends > 500,
  },
  "list-burn": {
    opens: (session) => {
      const { advice, source } = look(session).listBurn ?? {};
      return session.totals().burnWarning && advice === "archive" && source.arm === "hard-sell";
    },
    ends: (session, before) =>
      look(session).listBurn?.level !== "sustained" && session.totals().burn < before.burn,
  },
  "high-entropy": {
    opens: (session) => look(session).highEntropy !== null,
    ends: (session) => session.inspection().entropy < 0.1,
  },
};

function play(scenario, seed) {
  const session = new Session(engine, campaigns[0]);
  startScenario(session, scenario, seed);
  const opens = promises[scenario.id].opens(session);
  const before = session.totals();
  if (scenario.trial.action) session.act(scenario.trial.action);
  session.fastForward();
  const ends = promises[scenario.id].ends(session, before);
  session.dispose();
  return { opens, ends };
}

describe.each(scenarios)("$title", (scenario) => {
  test("shows its point with its own seed, and so does its trial", () => {
    expect(play(scenario)).toEqual({ opens: true, ends: true });
  });

  test("does so on at least 95 of 100 other seeds", () => {
    const plays = Array.from({ length: 100 }, (_, seed) => play(scenario, 100 + seed));
    expect(plays.filter(({ opens }) => opens).length).toBeGreaterThanOrEqual(95);
    expect(plays.filter(({ ends }) => ends).length).toBeGreaterThanOrEqual(95);
  });

  test("is known again from its record, but not once it is edited", () => {
    const session = new Session(engine, campaigns[0]);
    startScenario(session, scenario);
    const { campaign } = session.record();
    expect(scenarioOf(campaign, engine)).toBe(scenario);
    expect(scenarioOf({ ...campaign, unsubscribeWeight: 9 }, engine)).toBeUndefined();
    campaign.arms[0].truth.CFO.meeting = 0.01;
    expect(scenarioOf(campaign, engine)).toBeUndefined();
    session.dispose();
  });
});
