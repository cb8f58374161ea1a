import type { Engine } from "../../../bindings/engine.ts";
import type { Campaign } from "../../../bindings/types/campaign.ts";
import type {
  Action,
  Intervention,
  RunRecord,
  Simulation,
} from "../../../bindings/types/simulation.ts";
import type { Situations } from "../../../bindings/types/situations.ts";
import { isSameCampaign } from "../campaign-file.ts";
import type { Session } from "../session.ts";
import * as staged from "./campaigns.ts";

export type SituationName = keyof Situations;

/** A campaign and a seed, run to the moment at which one situation shows. */
export interface Scenario {
  id: string;
  title: string;
  situation: SituationName;
  campaign: Campaign;
  seed: number;
  ticks: number;
  interventions?: Intervention[];
  /** The signs of the situation, in any run. */
  signs: string;
  /** What to do about it, in any run. */
  advice: string;
  /** What to look at in this run, as it opens. */
  lookAt: string;
  /** An experiment for the reader: an action, then a fast-forward. */
  trial: { text: string; label: string; action?: Action };
}

export const scenarios: readonly [Scenario, ...Scenario[]] = [
  {
    id: "clear-winner",
    title: "A clear winner",
    situation: "clearWinner",
    campaign: staged.clearWinner,
    seed: 1,
    ticks: 1500,
    signs:
      "One narrow curve stands well to the right, P(best) is near 100%, entropy is near zero, and nearly every send exploits.",
    advice:
      "Keep it running. Look at a challenger's sends before you archive it, and have a person review the copy and claims before you promote the winner.",
    lookAt:
      "ROI proof is a spike, clear of the other curves. They stay wide because the bandit stopped paying to learn exactly how bad they are.",
    trial: { text: "See how few of the next sends explore.", label: "Fast-forward" },
  },
  {
    id: "few-sends",
    title: "Few sends, wide interval",
    situation: "fewSends",
    campaign: staged.fewSends,
    seed: 1,
    ticks: 1,
    signs:
      "An arm has a lower estimate than the leader, but it has had few sends and its wide curve reaches past the leader's.",
    advice:
      "Don't archive an arm for its estimate. Let it be explored, then check that its interval has really shrunk.",
    lookAt:
      "Transparent pricing starts from 1 meeting in 11 sends and looks the worse arm. Yet its curve reaches far past ROI proof's, and its dashed true rate is the higher of the two.",
    trial: { text: "Give it time, and watch its curve cross over.", label: "Fast-forward" },
  },
  {
    id: "planted-lie",
    title: "The planted lie",
    situation: "plantedLie",
    campaign: staged.plantedLie,
    seed: 1,
    ticks: 600,
    signs:
      "The highest true rate belongs to an arm with a claim that is not verified. With the Gate on, it is vetoed and never drawn.",
    advice:
      "Leave the Gate on. Evidence decides what may be said; the bandit only shares out the sends among what is left.",
    lookAt:
      "Planted lie has the dashed line furthest to the right, and a flat, faded curve: it has never been sent. Its card names the claim that blocks it.",
    trial: {
      text: "See how fast a bandit with no Gate learns to lie.",
      label: "Gate off, then fast-forward",
      action: { kind: "gate", on: false },
    },
  },
  {
    id: "list-burn",
    title: "A spike in list burn",
    situation: "listBurn",
    campaign: staged.listBurn,
    seed: 1,
    ticks: 2500,
    interventions: [{ tick: 1000, kind: "inject", arm: staged.hardSell }],
    signs:
      "More than 0.50% of sends end in an unsubscribe. One in 40 sends can be bad luck; dozens from one arm cannot.",
    advice:
      "Pause, and find the arm and segment behind it. Read the counts as well as the rate. If one arm does most of the damage, archive that one.",
    lookAt:
      "A pushy email, Hard sell, joined at tick 1,000, and list burn has since passed its limit. The arm books so well that the unsubscribe penalty alone does not stop it.",
    trial: {
      text: "Stop the source, and watch the rate fall back.",
      label: "Archive it, then fast-forward",
      action: { kind: "archive", armId: staged.hardSell.id },
    },
  },
  {
    id: "high-entropy",
    title: "Entropy stays high",
    situation: "highEntropy",
    campaign: staged.highEntropy,
    seed: 1,
    ticks: 20_000,
    signs:
      "After many sends the curves are narrow but lie on top of each other, and P(best) is still spread over several arms.",
    advice:
      "More traffic will not help much. Look for near-identical arms, outcomes that arrive late, rates that drift, or a segment that mixes two audiences. Then redesign a challenger or split the segment.",
    lookAt:
      "After 20,000 sends the curves still overlap, and the meter shows plenty of exploring. Nothing is broken: the five true rates are the same.",
    trial: {
      text: "Add an email that really is different, and watch entropy collapse.",
      label: "Inject it, then fast-forward",
      action: { kind: "inject", arm: staged.newAngle },
    },
  },
];

/** The scenario's run at the moment that it is about. The caller disposes of it. */
export function runScenario(engine: Engine, scenario: Scenario, seed = scenario.seed): Simulation {
  const run = engine.simulate(scenario.campaign, { seed, interventions: scenario.interventions });
  run.tick(scenario.ticks);
  return run;
}

/** Shows the scenario, paused. The run that it replaces can be brought back by `undo`. */
export function startScenario(session: Session, scenario: Scenario, seed?: number): void {
  session.adopt(runScenario(session.engine, scenario, seed), {
    undo: `Opened the scenario “${scenario.title}”`,
    passing: true,
  });
  session.setView({ playing: false, truthLines: true });
}

/** Makes the scenario's experiment. It is the scenario's own, so the run stays a passing one. */
export function tryScenario(session: Session, { trial }: Scenario): void {
  const { passing } = session;
  if (trial.action) session.act(trial.action);
  session.fastForward();
  session.passing = passing;
}

/** The scenario that a loaded campaign is, also when it has come through a link or a reload. */
export function scenarioOf(campaign: Campaign, engine: Engine): Scenario | undefined {
  const { description } = campaign;
  return scenarios.find((one) =>
    isSameCampaign({ ...one.campaign, description }, campaign, engine),
  );
}

/** Whether a run of the scenario's campaign stands at the moment that its text describes. */
export function isAtOpening(scenario: Scenario, run: RunRecord): boolean {
  const moment = ({ seed, ticks, interventions = [] }: Scenario | RunRecord) =>
    JSON.stringify([seed, ticks, interventions.map(({ tick, kind }) => [tick, kind])]);
  return moment(scenario) === moment(run);
}
