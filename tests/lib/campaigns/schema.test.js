import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { scenarios } from "../../../web/session/scenarios/index.ts";
import { anyCampaign, pathsIn, replaced } from "./arbitraries.js";

const engine = await loadEngine();
const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const fits = new Ajv({ allowUnionTypes: true }).compile(
  read("../../../campaigns/campaign.schema.json"),
);
const fixture = read("../../fixtures/campaigns/version-1.json");

/** The rules that tie one field to another, which a schema cannot state. */
function isRelational({ field, reason }) {
  const exceedsSends =
    /observed.*\.(meetings|unsubscribes)$/s.test(field) && /, not [1-9]\d{0,9}$/.test(reason);
  return (
    exceedsSends ||
    /unknown (claim|segment|arm)|unique|each segment needs|add up|no other segment/.test(reason)
  );
}

function expectAgreement(campaign, where) {
  const problems = engine.checkCampaign(campaign);
  if (fits(campaign)) {
    expect(
      problems.filter((problem) => !isRelational(problem)),
      `${where}: the schema is laxer`,
    ).toEqual([]);
  } else {
    expect(problems, `${where}: the schema is stricter`).not.toEqual([]);
  }
}

const numericLimits = Object.values(engine.limits).filter((limit) => limit < 2 ** 53 - 1);
const intruders = [
  ...[
    undefined,
    null,
    true,
    "",
    " \n",
    "x",
    "verified",
    [],
    [1],
    {},
    -1,
    0,
    0.009,
    0.5,
    1,
    1.5,
    2,
    99,
  ],
  ...new Set(numericLimits.flatMap((limit) => [limit, limit + 1])),
  ...[engine.limits.nameLength, engine.limits.textLength].flatMap((most) => [
    "😀".repeat(most),
    "x".repeat(most + 1),
  ]),
];

test("the shipped campaigns, the scenarios and the fixture fit the schema", () => {
  const all = [...campaigns, ...scenarios.map(({ campaign }) => campaign), fixture];
  expect(all.filter((campaign) => !fits(campaign))).toEqual([]);
});

test("the schema and the engine both accept generated campaigns", () => {
  fc.assert(
    fc.property(anyCampaign, (campaign) => {
      expect(engine.checkCampaign(campaign)).toEqual([]);
      expect(fits(campaign)).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("they agree on every field at each limit, just past it, and with each wrong type", () => {
  for (const path of pathsIn(fixture)) {
    intruders.forEach((value, at) =>
      expectAgreement(replaced(fixture, path, value), `${path.join(".")} #${at}`),
    );
  }
});

test("they agree on generated campaigns with one value spoilt", () => {
  fc.assert(
    fc.property(anyCampaign, fc.nat(), fc.constantFrom(...intruders), (campaign, pick, value) => {
      const paths = pathsIn(campaign);
      const path = paths[pick % paths.length];
      expectAgreement(replaced(campaign, path, value), path.join("."));
    }),
    { seed: 2, numRuns: 500 },
  );
});

test.each(["segments", "claims", "arms"])("they agree on the most %s", (list) => {
  for (const size of [engine.limits[list], engine.limits[list] + 1]) {
    const ids = (name) => Array.from({ length: name === list ? size : 1 }, (_, at) => `id${at}`);
    const truth = Object.fromEntries(ids("segments").map((id) => [id, { meeting: 0.1 }]));
    const campaign = {
      segments: ids("segments").map((id) => ({ id })),
      claims: ids("claims").map((id) => ({ id, text: id })),
      arms: ids("arms").map((id) => ({ id, name: id, truth })),
    };
    const allowed = size === engine.limits[list];
    expect([fits(campaign), engine.checkCampaign(campaign).length === 0]).toEqual([
      allowed,
      allowed,
    ]);
  }
});

test("the schema describes every field that the engine writes", () => {
  const run = engine.simulate(fixture);
  const written = pathsIn(run.campaign());
  run.dispose();
  expect(written.filter((path) => fits(replaced(fixture, path, [[]])))).toEqual([]);
});
