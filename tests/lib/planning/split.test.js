import { describe, expect, test } from "vitest";
import { engine, field, planOne, rowsOf, times } from "./rows.js";

const settled = [
  [20_000, 600],
  [20_000, 200],
  [20_000, 200],
];

describe("the floor", () => {
  test("is rounded down, and its cost is what those sends give up", () => {
    const segment = planOne(settled, { floor: 0.01, sends: { all: 1299 } });
    expect(field(segment, "sends")).toEqual([1275, 12, 12]);
    expect(field(segment, "basis")).toEqual(["evidence", "floor", "floor"]);
    expect(segment.floorCost).toBeCloseTo(24 * 0.02, 1);
    expect(segment.evenSplitMeetings).toBeCloseTo((1299 * 0.05) / 3, 0);
  });

  test("is off by default, and can be a share that binary fractions miss, or more than fits", () => {
    expect(planOne(settled)).toMatchObject({
      floorCost: 0,
      arms: [{ sends: 1000 }, { status: "active", basis: "resting" }, { basis: "resting" }],
    });
    expect(field(planOne(settled, { floor: 0.29, sends: { all: 100 } }), "sends")).toEqual([
      42, 29, 29,
    ]);
    expect(field(planOne(settled, { floor: 0.9 }), "sends")).toEqual([334, 333, 333]);
  });
});

test("with no results, either goal splits evenly", () => {
  for (const goal of ["meetings", "answer"]) {
    const segment = planOne(
      times(4, () => [0, 0]),
      { goal },
    );
    expect(field(segment, "sends")).toEqual([250, 250, 250, 250]);
    expect(segment.leader).toBeNull();
  }
});

test("a less known challenger gets more than its chance alone would give, but not more than the leader", () => {
  const { arms } = planOne(
    [
      [50_000, 1000],
      [600, 11],
    ],
    { sends: { all: 1e5 } },
  );
  expect(arms[1].pBest).toBeLessThan(0.45);
  expect(arms.map(({ sends }) => sends)).toEqual([50_000, 50_000]);
});

test("the soonest answer keeps sending the closest challenger", () => {
  const arms = [
    [5000, 125],
    [5000, 100],
    [5000, 40],
  ];
  expect(planOne(arms).arms[0].sends).toBeGreaterThan(950);
  expect(field(planOne(arms, { goal: "answer" }), "sends")).toEqual([500, 500, 0]);
});

test.each([
  [0, 0],
  [10, 0],
  [10, 6],
  [100, 0],
  [100, 15],
])("a newcomer with %i sends and %i meetings gets 2% to 40%", (...counts) => {
  for (const goal of ["meetings", "answer"]) {
    for (const older of [settled, settled.slice(0, 1)]) {
      const newcomer = planOne([...older, counts], { goal }).arms.at(-1);
      expect(newcomer.basis).toBe("trial");
      expect(newcomer.sends).toBeGreaterThanOrEqual(20);
      expect(newcomer.sends).toBeLessThanOrEqual(400);
    }
  }
});

describe("rules", () => {
  const claims = [{ id: "saves", text: "Saves 22%", status: "unverified" }];

  test("the Gate vetoes the best arm until its claim is verified or the Gate is off", () => {
    const rules = [{ arm: "A", claims: ["saves"] }];
    const gated = planOne(settled, { claims, rules });
    expect(gated.arms[0]).toMatchObject({
      status: "vetoed",
      sends: 0,
      pBest: 0,
      unprovenClaims: ["saves"],
    });
    expect(gated.beats[0]).toEqual([null, null, null]);
    expect(planOne(settled, { claims, rules, gate: false }).leader).toBe("A");
    const verified = [{ ...claims[0], status: "verified" }];
    expect(planOne(settled, { claims: verified, rules }).leader).toBe("A");
  });

  test("a rule for one segment overrides a rule for all, wherever it stands", () => {
    const rows = [...rowsOf("x", ...settled), ...rowsOf("y", ...settled)];
    const rules = [
      { arm: "A", segment: "y", archived: false },
      { arm: "A", archived: true },
    ];
    const { segments } = engine.plan(rows, { rules });
    expect(segments.map(({ arms }) => arms[0].status)).toEqual(["archived", "active"]);
  });

  test("a pinned arm gets its share, above or below what it would earn", () => {
    const pin = (arm, pinned) => field(planOne(settled, { rules: [{ arm, pinned }] }), "sends");
    expect(pin("C", 0.25)).toEqual([750, 0, 250]);
    expect(pin("A", 0.1)).toEqual([100, 450, 450]);
    expect(pin("A", 0)).toEqual([0, 500, 500]);
    expect(pin("B", 1)).toEqual([0, 1000, 0]);
  });
});

describe("burn", () => {
  const burning = [
    [1000, 60, 12],
    [1000, 10, 10],
  ];

  test("holds an arm whatever it books, with the counts and the exact tail", () => {
    const segment = planOne(burning);
    expect(field(segment, "status")).toEqual(["held", "active"]);
    expect(field(segment, "sends")).toEqual([0, 1000]);
    let chance = 0.995 ** 1000;
    let below = 0;
    for (let k = 0; k < 12; k++) {
      below += chance;
      chance *= ((1000 - k) / (k + 1)) * (0.005 / 0.995);
    }
    expect(segment.arms[0].overLimit).toEqual({
      unsubscribes: 12,
      reached: 1000,
      rate: 0.012,
      scope: "segment",
      chance: expect.closeTo(1 - below, 10),
    });
  });

  test("is lifted by a release or a higher limit, but not by a pin", () => {
    const released = planOne(burning, { rules: [{ arm: "A", released: true }] }).arms[0];
    expect(released).toMatchObject({ status: "active", overLimit: { unsubscribes: 12 } });
    expect(planOne(burning, { burnLimit: 0.01 }).arms[0].status).toBe("active");
    expect(planOne(burning, { rules: [{ arm: "A", pinned: 0.5 }] }).arms[0].sends).toBe(0);
  });

  test("counts pending people as reached, and leaves unknown burn alone", () => {
    const [row] = rowsOf("all", [100, 2, 6]);
    const armOf = (changes) => engine.plan([{ ...row, ...changes }]).segments[0].arms[0];
    expect(armOf({}).status).toBe("held");
    expect(armOf({ pending: 1900 })).toMatchObject({ status: "active", burn: { rate: 0.003 } });
    expect(armOf({ unsubscribes: null })).toMatchObject({ status: "active", burn: null });
  });

  test("adds up across segments, sparing one that is clearly under the limit", () => {
    const rows = [
      ...times(12, (index) => rowsOf(`s${index}`, [200, 4, 3])).flat(),
      ...rowsOf("new", [0, 0, 0]),
      ...rowsOf("clean", [1000, 20, 0]),
    ];
    const arms = engine.plan(rows).segments.map((segment) => segment.arms[0]);
    expect(arms.map(({ status }) => status)).toEqual([...times(13, () => "held"), "active"]);
    expect(arms[0].overLimit).toMatchObject({ scope: "campaign", unsubscribes: 36, reached: 3400 });
  });

  test("blocks a segment in which every arm is held", () => {
    expect(
      planOne([
        [1000, 60, 30],
        [1000, 10, 30],
      ]),
    ).toMatchObject({
      verdict: "blocked",
      sends: 0,
      leader: null,
      stoppingCost: null,
      sendsNeeded: null,
      arms: [{ sends: 0 }, { sends: 0 }],
    });
  });
});

test("an arm that has proved itself on few sends is no newcomer", () => {
  expect(
    field(
      planOne([
        [200, 40],
        [5000, 50],
        [5000, 50],
      ]),
      "sends",
    ),
  ).toEqual([1000, 0, 0]);
});

test("the order of equally sent arms does not decide who is a newcomer", () => {
  const rows = rowsOf("all", [5000, 400], [5000, 50], [100, 9]);
  const newest = (list) => engine.plan([...list, rows[2]]).segments[0].arms[2].basis;
  expect(newest([rows[1], rows[0]])).toBe(newest([rows[0], rows[1]]));
});
