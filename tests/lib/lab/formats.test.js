import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { curvesCsv, runsCsv, summaryCsv } from "../../../lib/lab/export.ts";
import { withError } from "../../../lib/lab/figures.ts";
import { headline } from "../../../lib/lab/sentences.ts";
import { unpackSetup } from "../../../lib/lab/setup.ts";
import { packLink } from "../../../lib/formats/link.ts";
import { campaignOf } from "./arbitraries.js";

const engine = await loadEngine();
const fixture = (name) =>
  readFileSync(new URL(`../../fixtures/lab/${name}`, import.meta.url), "utf8");
const { setup, meetings } = JSON.parse(fixture("v1-study.json"));

describe("a study's link", () => {
  it("of version 1 opens whole, and gives the figures that it gave", async () => {
    const opened = await unpackSetup(fixture("v1-link.txt"), engine);
    expect(opened).toMatchObject(setup);
    const { policies } = engine.study(opened.campaign, opened.options);
    // Under this link's delay, test-then-commit no longer commits before its results are in.
    const now = Object.fromEntries(policies.map((one) => [one.id, one.meetings.mean]));
    expect(now).toEqual({ ...meetings, "test-then-commit": expect.any(Number) });
  });

  it.each([
    [3, setup, /needs a newer banditscope/],
    [2, { results: { rows: [] }, options: setup.options }, /does not hold a study/],
    [1, null, /does not hold a study/],
    [1, { ...setup, options: { runs: 5 } }, /does not hold a study/],
    [1, { ...setup, campaign: 7 }, /cannot run: campaign must be an object/],
    [1, { ...setup, options: { ...setup.options, runs: 1e12 } }, /cannot run: runs must/],
    [1, { ...setup, options: { ...setup.options, policies: ["x"] } }, /cannot run: policies\[0\]/],
  ])("that is wrong (%#) gets a message with the cause", async (version, value, message) => {
    await expect(unpackSetup(await packLink(version, value), engine)).rejects.toThrow(message);
  });

  it("that is cut off says so", async () => {
    await expect(unpackSetup(fixture("v1-link.txt").slice(0, -9), engine)).rejects.toThrow(
      /cut off/,
    );
  });
});

it("exports every figure in full, and a seed that repeats each run", () => {
  const study = engine.openStudy(setup.campaign, setup.options);
  study.add(study.perform({ from: 0, to: 20 }, 1e9));
  const result = study.result();
  const thompsonRows = (csv) =>
    Papa.parse(csv, { header: true, dynamicTyping: true }).data.filter(
      ({ policy }) => policy === "thompson",
    );
  const { regret, gained, curve } = result.policies.find(({ id }) => id === "thompson");
  expect(thompsonRows(summaryCsv(result, setup))).toMatchObject([
    {
      regret: regret.mean,
      meetings_over_even_se: gained.standardError,
      more_meetings_without_gate: result.gate.meetings.mean,
      conditions: expect.stringContaining('"batch":10,"delay":25,"shifts":[{"arm":"roi"'),
    },
  ]);
  expect(thompsonRows(curvesCsv(result, setup)).map((row) => row.regret_p90)).toEqual(curve.high);
  const last = thompsonRows(runsCsv(result, setup, study.runs())).at(-1);
  const run = engine.simulate(setup.campaign, { seed: last.seed });
  run.tick(result.sends);
  expect(last).toMatchObject({ run: 20, regret: run.totals().regret });
});

it.each([
  [[1, 0], ["greedy"], /^Over 1,000 sends, the greedy policy gets \d+ more meetings .* \(\+100%\)/],
  [[0.3, 0.3], ["even", "ucb1"], /UCB1 cannot be told from an even split in 10 runs/],
  [[0.5, 0.3], ["even"], /an even split gives up 100 meetings/],
])("leads with what was found for rates %j", (rates, policies, sentence) => {
  const result = engine.study(campaignOf(rates), { policies, sends: 1000, runs: 10 });
  expect(headline(result, "meeting")).toMatch(sentence);
});

it.each([
  [11.1449, 0.187, "11.14 ± 0.19"],
  [9104.6, 71.2, "9,105 ± 71"],
  [5, 0.0004, "5.00 ± 0.01"],
  [100, 0, "100"],
  [12.34, null, "12.3"],
])("writes %f with error %f as %s", (mean, standardError, text) => {
  expect(withError({ mean, standardError })).toBe(text);
});
