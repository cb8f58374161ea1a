import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";
import { readResults } from "../../../lib/results/index.ts";
import { datedRow } from "../lab/dated-row.js";
import {
  engineType,
  faultsOf,
  isList,
  isObject,
  itemOf,
  membersOf,
  parametersOf,
  signatureOf,
  withoutNull,
} from "./declared-types.js";

const faults = new Set();
const declared = new Set();
const reached = new Set();
/** The arguments of each call that worked, with their declared types. */
const calls = [];

const hasCalls = (type) =>
  isObject(type) && !isList(type) && membersOf(type).some((member) => signatureOf(member.type));

/** Lists every call that the types offer, those of the objects that calls return too. */
function declare(type, owner) {
  for (const member of membersOf(type)) {
    const name = `${owner}.${member.name}`;
    if (declared.has(name)) return;
    declared.add(name);
    const answer = signatureOf(member.type)?.getReturnType() ?? member.type;
    if (hasCalls(answer)) declare(answer, answer.symbol.name);
  }
}

/** Makes every member of an object check what it gives against its declared type. */
function watch(object, type) {
  const checked = (value, valueType, name) => {
    reached.add(name);
    for (const fault of faultsOf(value, valueType, name)) faults.add(fault);
    return hasCalls(valueType) ? watch(value, valueType) : value;
  };
  for (const member of membersOf(type)) {
    const name = `${type.symbol.name}.${member.name}`;
    const signature = signatureOf(member.type);
    const own = object[member.name];
    const call = (...input) => {
      const answer = checked(own(...input), signature.getReturnType(), name);
      calls.push({ name, own, input, types: parametersOf(signature) });
      return answer;
    };
    Object.defineProperty(object, member.name, {
      value: signature ? call : checked(own, member.type, name),
      configurable: true,
    });
  }
  return object;
}

declare(engineType, "Engine");
const engine = watch(await loadEngine(), engineType);

const beliefs = [
  { alpha: 2, beta: 3 },
  { alpha: 1, beta: 1 },
];
const conditions = {
  batch: 5,
  delay: 20,
  shifts: [{ arm: "roi", tick: 50, factor: 0.5 }],
  lateArms: [{ arm: "quick", tick: 100 }],
  mixtures: [{ segment: "CFO", share: 0.4, meeting: { roi: 0.01 } }],
  turnover: { every: 900, rates: beliefs[0] },
};

function useBeliefs() {
  engine.compare(beliefs);
  engine.compare(beliefs, { rounds: 100 });
  engine.pBest(beliefs);
  engine.curves(beliefs, { from: 0, to: 1, points: 9 });
}

function useSimulation(campaign) {
  engine.checkCampaign({
    ...campaign,
    arms: [{ ...campaign.arms[0], name: "", claims: ["none"] }],
    unsubscribeWeight: -1,
  });
  engine.vetoedArms(campaign);
  const run = engine.simulate(campaign, { seed: 1 });
  const [{ id: segment }] = campaign.segments;
  const look = () => {
    for (const name of ["campaign", "record", "totals", "snapshot", "burnSources", "drift"])
      run[name]();
    for (const { id } of campaign.segments)
      for (const name of ["segment", "inspect", "situations", "history"]) run[name](id);
  };
  look();
  run.tick(3000);
  look();
  run.setGate(false);
  run.archive(campaign.arms[1].id);
  run.restore(campaign.arms[1].id);
  run.inject({ ...campaign.arms[0], id: "new", name: "New" });
  run.setClaimStatus(campaign.claims[0].id, "refuted");
  run.trace(500);
  look();
  run.inspect(segment, { rounds: 100 });
  run.decisions({ limit: 9 });
  run.decision(7);
  run.replayStart(10);
  run.clone().seek(10);
  run.reset();
  run.clone().dispose();
}

function useStudy(study) {
  study.result();
  study.add(study.perform({ from: 0, to: 2 }, 1e9));
  study.result();
  study.runs();
  study.dispose();
}

function usePlanner(rows) {
  const claims = [{ id: "c", text: "Doubles it", status: "refuted" }];
  const rules = [
    { arm: "A", pinned: 0.3 },
    { arm: "C", claims: ["c"] },
  ];
  const options = { sends: { S: 500 }, claims, rules };
  const plan = engine.plan(rows, options);
  engine.assign(
    plan,
    [
      { id: "ann", segment: "S" },
      { id: "bob", segment: "?" },
    ],
    { seed: 1 },
  );
  engine.drawCampaign(rows, options);
  engine.studyResults(rows, { ...options, weeks: 2, runs: 2 });
  useStudy(engine.openResultsStudy(rows, { ...options, weeks: 2, runs: 2 }));
  engine.forecast({ rows, options, weeks: 4 });
  engine.forecast({ rate: 0.01, weeklySends: 50, arms: 4, weeks: 4 });
  const lines = rows.map(({ segment, arm }) => ({
    segment,
    arm,
    planned: 500,
    estimate: 0.02,
    sends: 0,
    meetings: 0,
  }));
  engine.review({ week: "2025-01-13", lines }, rows, {});
}

async function useReader() {
  const file = (...lines) => new TextEncoder().encode(lines.join("\n"));
  const people = Array.from({ length: 200 }, (_, at) => {
    const day = `2025-01-${String(6 + (at % 20)).padStart(2, "0")}`;
    return `p${at}@example.com,CFO,${"AB"[at % 2]},${day},${at % 7 ? "" : "2025-01-27"},${at % 21 ? "" : "2025-01-28"}`;
  });
  const log = file("Email,Persona,Variant,Sent At,Replied At,Meeting Booked At", ...people);
  const bookings = file("Email,Booked At", "p1@example.com,2025-01-20");
  const results = await readResults(log, { keepPeople: true, bookings, asOf: "2025-01-30" });
  await readResults(file("Arm,Sends,Meetings", "A,100,4", "B,90,2"));
  await expect(readResults(file("Arm,Sends,Meetings", "A,100,400", "B,90,2"))).rejects.toThrow(
    "Line 2",
  );
  const { cells } = engine.results;
  for (const name of ["isMissing", "isAddress", "readFlag", "readDate"]) cells[name]("1/2/2025");
  cells.readNumber("1,5", ",");
  engine.results.overlap([results.people], results.people);
  engine.results.combine(
    [{ rows: results.rows, people: results.people, asOf: 20_118, windowDays: 7 }],
    { segments: {}, arms: {} },
  );
}

useBeliefs();
for (const campaign of [campaigns[0], { ...campaigns[0], conditions }, campaigns[1]])
  useSimulation(campaign);
engine.study(campaigns[0], { sends: 50, runs: 1 });
useStudy(engine.openStudy(campaigns[1], { sends: 50, runs: 2 }));
usePlanner(["A", "B", "C"].map((arm, at) => ({ segment: "S", arm, sends: 99 * at, meetings: at })));
usePlanner(
  ["S", "T"].flatMap((segment) =>
    ["A", "B", "C", "D"].map((arm, at) => ({
      ...datedRow(arm, 0.04 - 0.01 * at, segment),
      unsubscribes: arm === "D" ? 200 : 1,
      parts: { Subject: `s${at % 2}`, Body: `b${at >> 1}` },
    })),
  ),
);
await useReader();

test("every call that the types declare has been tried", () => {
  expect([...declared].filter((name) => !reached.has(name))).toEqual([]);
});

test("every answer has the fields that its type declares, of those kinds, and no others", () => {
  expect([...faults]).toEqual([]);
});

/** For each field that the type declares, at any depth of the value: a copy with that field spoilt. */
function* spoilt(value, type, path) {
  const item = itemOf(type);
  if (item && value.length > 0) {
    for (const [at, copy] of spoilt(value[0], item, `${path}[]`)) yield [at, value.with(0, copy)];
  } else if (isObject(type) && typeof value === "object" && !Array.isArray(value)) {
    for (const { name, type: inner } of membersOf(type)) {
      yield [`${path}.${name}`, { ...value, [name]: () => {} }];
      if (value[name] === undefined || value[name] === null) continue;
      for (const [at, copy] of spoilt(value[name], withoutNull(inner), `${path}.${name}`))
        yield [at, { ...value, [name]: copy }];
    }
  }
}

test("the engine reads every field that an argument's type declares", () => {
  const unread = new Set();
  const tried = new Set();
  for (const { name, own, input, types } of calls.filter((call) =>
    /^(Engine|Simulation)\./.test(call.name),
  )) {
    for (const [at, value] of input.entries()) {
      for (const [path, copy] of spoilt(value, withoutNull(types[at]), `${name}(${at})`)) {
        if (tried.has(path)) continue;
        tried.add(path);
        try {
          own(...input.with(at, copy));
          unread.add(path);
        } catch (error) {
          if (error.code !== "wrong-type") unread.add(`${path}: ${error.message}`);
        }
      }
    }
  }
  expect(tried.size).toBeGreaterThan(200);
  expect([...unread]).toEqual([]);
});

describe("the check itself", () => {
  const limits = membersOf(engineType).find(({ name }) => name === "limits").type;
  test.each([
    [{ arms: undefined }, "limits.arms is undefined, not number"],
    [{ arms: "200" }, 'limits.arms is "200", not number'],
    [{ legs: 2 }, "limits.legs is not declared"],
  ])("finds %o", (change, fault) => {
    expect(faultsOf({ ...engine.limits, ...change }, limits, "limits")).toEqual([fault]);
  });
});
