import { readFileSync } from "node:fs";
import { campaigns } from "../../../campaigns/index.ts";

export const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/share/${name}`, import.meta.url), "utf8");

export const [outbound] = campaigns;

export const newcomer = {
  id: "new",
  name: '=HYPERLINK("x"), «Neu» 新',
  truth: Object.fromEntries(outbound.segments.map(({ id }) => [id, { meeting: 0.4 }])),
};

/** A record with every kind of intervention. */
export const eventful = {
  campaign: outbound,
  seed: 0,
  ticks: 3000,
  interventions: [
    { tick: 0, kind: "gate", on: false },
    { tick: 400, kind: "archive", armId: outbound.arms[0].id },
    { tick: 900, kind: "inject", arm: newcomer },
    { tick: 900, kind: "gate", on: true },
    { tick: 1500, kind: "restore", armId: outbound.arms[0].id },
    { tick: 2200, kind: "claim", claimId: outbound.claims[0].id, status: "refuted" },
  ],
};

/** The snapshot of a record at a tick, straight from the engine. */
export function snapshotOf(engine, record, ticks = record.ticks) {
  const run = engine.simulate(record.campaign, record);
  run.tick(ticks);
  const snapshot = run.snapshot();
  run.dispose();
  return snapshot;
}

export const countsOf = ({ sends, meetings, unsubscribes }) => ({ sends, meetings, unsubscribes });
