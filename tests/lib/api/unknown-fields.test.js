import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import { campaigns } from "../../../campaigns/index.ts";

const engine = await loadEngine();
const [outbound] = campaigns;
const rows = [
  { segment: "S", arm: "A", sends: 1000, meetings: 90 },
  { segment: "S", arm: "B", sends: 1000, meetings: 10 },
];
const options = { sends: { S: 100 }, claims: [{ id: "c", text: "Doubles it", status: "refuted" }] };
const withRule = (rule) => () => engine.plan(rows, { ...options, rules: [{ arm: "A", ...rule }] });
const withRow = (fields) => () => engine.plan([{ ...rows[0], ...fields }, rows[1]], options);
const withArm = (fields) => ({
  ...outbound,
  arms: [{ ...outbound.arms[0], claims: undefined, ...fields }],
});

describe("options and rules take no unknown field", () => {
  test.for(
    [
      [withRule({ calims: ["c"] }), 'rules[0].calims is not a field; did you mean "claims"?'],
      [withRule({ pin: 0.1 }), 'rules[0].pin is not a field; did you mean "pinned"?'],
      [withRule({ note: "mine" }), /^rules\[0\]\.note is not a field$/],
      [() => engine.plan(rows, { ...options, burn_limit: 0.1 }), 'did you mean "burnLimit"?'],
      [() => engine.drawCampaign(rows, { ...options, rule: [] }), 'did you mean "rules"?'],
      [() => engine.simulate(outbound, { sede: 2 }), 'sede is not a field; did you mean "seed"?'],
      [() => engine.study(outbound, { repeats: 2 }), "repeats is not a field"],
      [() => engine.compare([{ alpha: 1, beta: 1 }], { draws: 9 }), "draws is not a field"],
    ].map(([call, message]) => ({ call, message })),
  )("$message", ({ call, message }) => expect(call).toThrow(message));

  test("the rule that was meant is obeyed, and a field that is undefined is no field", () => {
    const [arm] = withRule({ claims: ["c"], note: undefined })().segments[0].arms;
    expect(arm).toMatchObject({ status: "vetoed", sends: 0 });
  });

  test("a run's record still serves as its options", () => {
    const run = engine.simulate(outbound, { seed: 3 });
    run.inject({ ...outbound.arms[0], id: "new", name: "New", owner: "Ann" });
    run.tick(50);
    const replay = engine.simulate(outbound, { format: "any", ...run.record() });
    replay.tick(50);
    expect(replay.totals()).toEqual(run.totals());
  });
});

describe("rows and campaigns", () => {
  test("may carry the user's own fields", () => {
    const own = { weekday: "Mon", sender: "ann", tags: ["q3", 4, null], notes: "c", url: "x" };
    expect(withRow(own)()).toEqual(engine.plan(rows, options));
    expect(engine.checkCampaign({ ...withArm(own), $schema: "x", priority: 1 })).toEqual([]);
  });

  test.for(["unsubscribed", "Unsubscribes", "unsubs", "unsubcribes", "unsubscribe_count"])(
    "but not %s, unless unsubscribes is there as well",
    (key) => {
      expect(withRow({ [key]: 50 })).toThrow(
        `rows[0].${key} is not a field; did you mean "unsubscribes"?`,
      );
      expect(withRow({ [key]: 50, unsubscribes: 0 })).not.toThrow();
    },
  );

  test.for([{ asserts: ["peers"] }, { proofs: [{ id: "peers" }] }, { madeClaims: "x, peers" }])(
    "nor a list of claims that the Gate would not read: %j",
    (fields) => {
      const problem = { code: "stray-claims", values: { name: "peers" } };
      expect(engine.checkCampaign(withArm({ ...fields, claims: [] }))).toMatchObject([problem]);
      const arm = { ...withArm(fields).arms[0], id: "new", name: "New" };
      expect(() => engine.simulate(outbound).inject(arm)).toThrow('lists the claim "peers"');
      const interventions = [{ tick: 0, kind: "inject", arm }];
      expect(() => engine.simulate(outbound, { interventions })).toThrow('lists the claim "peers"');
    },
  );

  test("a row cannot list claims, which belong in rules", () => {
    expect(withRow({ claims: ["c"] })).toThrow('rows[0].claims lists the claim "c"');
  });
});
