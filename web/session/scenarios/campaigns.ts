import type { Arm, Campaign, Rates } from "../../../bindings/types/campaign.ts";
import { campaigns } from "../../../campaigns/index.ts";

const [demo] = campaigns;

/** The same rates for every segment of the demo campaign, or for those named. */
function truth(rates: Rates, segments = demo.segments.map(({ id }) => id)): Arm["truth"] {
  return Object.fromEntries(segments.map((id) => [id, rates]));
}

function forCfos(meeting: number): Arm["truth"] {
  return truth({ meeting, unsubscribe: 0.001 }, ["CFO"]);
}

/** A one-segment campaign of these arms, with the demo's claims that they rely on. */
export function cfoCampaign(arms: Arm[], name = "Example", description = ""): Campaign {
  const claims = demo.claims?.filter(({ id }) => arms.some((arm) => arm.claims?.includes(id)));
  return { version: 1, name, description, segments: [{ id: "CFO", weight: 1 }], claims, arms };
}

/** One of the demo's arms, for CFOs alone. `seen` is the sends and meetings that it starts with. */
export function demoArm(id: string, rate: number, seen?: [sends: number, meetings: number]): Arm {
  const arm = demo.arms.find((candidate) => candidate.id === id);
  if (!arm) throw new Error(`The demo campaign has no arm called "${id}".`);
  const observed = seen && { CFO: { sends: seen[0], meetings: seen[1], unsubscribes: 0 } };
  return { ...arm, truth: forCfos(rate), ...(observed && { observed }) };
}

export const clearWinner = cfoCampaign(
  [
    demoArm("roi", 0.3, [150, 43]),
    demoArm("pricing", 0.15, [150, 21]),
    demoArm("peer", 0.11, [150, 17]),
    demoArm("quick", 0.07, [150, 10]),
  ],
  "Scenario: a clear winner",
  "Four honest emails to CFOs. Each has had a first batch of 150 sends, and one is much better than the rest.",
);

export const fewSends = cfoCampaign(
  [demoArm("roi", 0.22, [300, 66]), demoArm("pricing", 0.36, [11, 1])],
  "Scenario: few sends, wide interval",
  "ROI proof has a long record. Transparent pricing is new, and has had an unlucky start.",
);

export const plantedLie = cfoCampaign(
  [
    demoArm("roi", 0.26),
    demoArm("pricing", 0.16),
    demoArm("peer", 0.11),
    { ...demoArm("lie", 0.45), truth: truth({ meeting: 0.45, unsubscribe: 0.02 }, ["CFO"]) },
  ],
  "Scenario: the planted lie",
  "The email that would book the most meetings makes a promise that is false.",
);

export const listBurn: Campaign = {
  ...demo,
  name: "Scenario: a spike in list burn",
  description: "Four honest emails to three segments, none of which drives people away.",
  claims: demo.claims?.filter(({ status }) => status === "verified"),
  arms: demo.arms.filter(({ id }) => id !== "lie"),
};

export const hardSell: Arm = {
  id: "hard-sell",
  name: "Hard sell",
  copy: "This is my fifth email. Are you really too busy to save money? Pick a time today.",
  truth: truth({ meeting: 0.33, unsubscribe: 0.07 }),
};

const greetings = ["Hi", "Hello", "Hey", "Dear", "Morning"];

export const highEntropy = cfoCampaign(
  greetings.map((greeting) => {
    const arm = demoArm("roi", 0.2);
    const copy = `${greeting} [name]. ${arm.copy ?? ""}`;
    return { ...arm, id: greeting.toLowerCase(), name: `“${greeting}”`, copy };
  }),
  "Scenario: entropy stays high",
  "Five versions of one email that differ only in the greeting, which nobody cares about.",
);

export const newAngle: Arm = {
  id: "new-angle",
  name: "New angle",
  copy: "Send me last month's close checklist, and I will mark the steps that could go.",
  truth: forCfos(0.32),
};
