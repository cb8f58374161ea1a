import { sum } from "d3-array";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";

const engine = await loadEngine();
const asOf = "2026-11-29";
const row = (arm, sends, meetings, more) => ({ segment: "All", arm, sends, meetings, ...more });

test("an arm that was always sent alone is not said to be delivered unevenly", () => {
  const alone = (arm, age, undelivered) =>
    row(arm, 48, 1, {
      undelivered,
      cohorts: { asOf, age: [age], reached: [48], meetings: [1], undelivered: [undelivered] },
    });
  const { checks } = engine.plan([alone("A", 34, 1), alone("B", 20, 0)]);
  expect(checks.map(({ kind }) => kind)).not.toContain("delivery");
});

test("early meetings of pending people are not taken from those of undated totals", () => {
  const estimate = (early) => {
    const cohorts = { asOf, age: [2], reached: [500], meetings: [early] };
    const mixed = row("A", 1000, 20, { pending: 500, cohorts, delays: { meetings: [0, 5] } });
    return engine.plan([mixed, row("B", 1000, 20)]).segments[0].arms[0].mean;
  };
  expect(estimate(15)).toBeGreaterThan(1.1 * estimate(5));
});

test.each([6, 10, 16])("newcomers beside a pinned arm take all the rest, at %i meetings", (won) => {
  const rows = [row("A", 20_000, 200), row("B", 200, won), row("C", 200, 0)];
  const options = { sends: { All: 1000 }, rules: [{ arm: "A", pinned: 0.5 }] };
  expect(sum(engine.plan(rows, options).segments[0].arms, ({ sends }) => sends)).toBe(1000);
});
