import type { Plan } from "../../bindings/types/plan.ts";
import type { Reward } from "../results/types.ts";
import { decide, forget, set, type Command } from "./campaign/commands.ts";
import { named, phrase, type Phrase } from "./phrase.ts";
import type { Settings } from "./settings.ts";
import { checkWording, holdSentence, holdsOf, reversalSentence, type Hold } from "./warnings.ts";

/** Something that needs attention, with the one thing to do about it. */
export interface Concern {
  title?: Phrase;
  text: Phrase;
  /** What to do in the sending tool. */
  advice?: string;
  /** What can be done here. */
  fix?: { label: string; command: Command };
}

function holdConcern(hold: Hold, plan: Plan): Concern {
  const { arm, released, places } = hold;
  // A release goes no further than the hold did, so that burn elsewhere is still caught.
  const everywhere = released || places.some(({ evidence }) => evidence.scope === "campaign");
  const segments = everywhere ? undefined : places.map(({ segment }) => segment);
  return {
    text: holdSentence(hold, plan),
    fix: {
      label: released ? "Hold again" : "Release",
      command: decide(arm, "released", !released, segments),
    },
  };
}

/** An arm that was renamed in the sending tool comes back without its veto, archiving or pin. */
function lapsedRules(plan: Plan, { rules, claims }: Settings): Concern[] {
  const arms = new Set(plan.segments.flatMap((segment) => segment.arms.map(({ id }) => id)));
  const unproven = new Set(claims.flatMap(({ id, status }) => (status === "verified" ? [] : id)));
  const lapsed = rules.filter(
    (rule) =>
      !arms.has(rule.arm) &&
      (rule.archived === true ||
        rule.pinned !== undefined ||
        rule.claims?.some((id) => unproven.has(id))),
  );
  return [...new Set(lapsed.map(({ arm }) => arm))].map((arm) => ({
    text: phrase`${named(arm)} was vetoed, archived or pinned, and is no longer in the results. If it has a new name, that arm has none of its rules.`,
    fix: { label: "Forget its rules", command: forget("arm", arm) },
  }));
}

function openGate(plan: Plan, { gate }: Settings): Concern[] {
  const matters = plan.segments.some(({ arms }) => arms.some((it) => it.unprovenClaims.length > 0));
  if (gate || !matters) return [];
  return [
    {
      text: phrase`The Gate is off, so arms with claims that are not verified can be sent.`,
      fix: { label: "Turn the Gate on", command: set("gate", true) },
    },
  ];
}

/** What is still going on comes first, and what is over comes last. */
export function concernsOf(plan: Plan, settings: Settings, reward: Reward): Concern[] {
  const checks = (ongoing: boolean) =>
    plan.checks
      .filter((check) => check.ongoing === ongoing)
      .map((check): Concern => {
        const { title, evidence, cost, action } = checkWording(check, reward);
        return { title: phrase`${title}.`, text: phrase`${evidence} ${cost}`, advice: action };
      });
  return [
    ...checks(true),
    ...openGate(plan, settings),
    ...lapsedRules(plan, settings),
    ...holdsOf(plan).map((hold) => holdConcern(hold, plan)),
    ...plan.reversals.map((reversal) => ({ text: reversalSentence(reversal) })),
    ...checks(false),
  ];
}

export const concernPhrase = ({ title, text, advice }: Concern): Phrase => [
  ...(title ? [...title, " "] : []),
  ...text,
  ...(advice ? [` ${advice}`] : []),
];
