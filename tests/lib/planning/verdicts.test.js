import { expect, test } from "vitest";
import { engine, planOne, rowsOf } from "./rows.js";

test.each([
  [
    "too-early",
    [
      [60, 0],
      [55, 1],
    ],
  ],
  [
    "too-early",
    [
      [5, 5],
      [50, 48],
    ],
  ],
  [
    "keep-testing",
    [
      [2000, 48],
      [2000, 30],
    ],
  ],
  [
    "keep-testing",
    [
      [10_000, 200],
      [10_000, 100],
      [0, 0],
    ],
  ],
  [
    "keep-testing",
    [
      [1e6, 20_000],
      [1e6, 20_050],
      [20, 0],
    ],
  ],
  [
    "winner",
    [
      [10_000, 200],
      [10_000, 100],
    ],
  ],
  [
    "winner",
    [
      [1000, 900],
      [1000, 700],
    ],
  ],
  [
    "winner",
    [
      [1e9, 1e9],
      [1e9, 0],
      [300, 100],
    ],
  ],
  [
    "winner",
    [
      [1e7, 224_000],
      [1e7, 200_000],
    ],
  ],
  [
    "winner",
    [
      [1e7, 216_000],
      [1e7, 200_000],
    ],
  ],
  [
    "tied",
    [
      [1e5, 2000],
      [1e5, 2000],
      [1e5, 900],
    ],
  ],
  [
    "winner",
    [
      [5000, 4500],
      [5000, 4250],
    ],
  ],
  [
    "tied",
    [
      [5000, 4500],
      [5000, 4450],
    ],
  ],
])("%s for %j", (verdict, arms) => {
  const segment = planOne(arms);
  expect(segment.verdict).toBe(verdict);
  expect(segment.sendsNeeded === 0).toBe(verdict === "winner" || verdict === "tied");
});

test("the sends still needed are about those that bring an answer", () => {
  const after = (sends) =>
    planOne([
      [sends, 0.025 * sends],
      [sends, 0.02 * sends],
    ]);
  const { sendsNeeded } = after(6000);
  const added = (factor) => 6000 + 200 * Math.round((factor * sendsNeeded) / 400);
  expect(after(added(0.5)).verdict).toBe("keep-testing");
  expect(after(added(2)).verdict).toBe("winner");
});

test("the kidney-stone counts are a reversal, and the plan follows the segments", () => {
  // Charig and others (1986), the usual example of Simpson's paradox.
  const rows = [...rowsOf("small", [87, 81], [270, 234]), ...rowsOf("large", [263, 192], [80, 55])];
  const { reversals, segments } = engine.plan(rows);
  expect(reversals).toEqual([
    {
      overallLeader: "B",
      segmentLeader: "A",
      overallLeaderRate: 289 / 350,
      segmentLeaderRate: 273 / 350,
      segments: ["small", "large"],
    },
  ]);
  expect(segments.map(({ leader }) => leader)).toEqual(["A", "A"]);
  rows[3].meetings = 60;
  expect(engine.plan(rows).reversals).toEqual([]);
});

// Short runs catch a broken planner. `npm run evaluate` has the runs to judge the targets closely.
test("an arm that was never sent is in no tie", () => {
  expect(
    planOne([
      [1000, 1000],
      [1000, 990],
      [0, 0],
    ]).verdict,
  ).toBe("keep-testing");
});

test("an answer that is nearly there still needs a tenth more sends", () => {
  expect(
    planOne([
      [5000, 147],
      [5000, 100],
    ]),
  ).toMatchObject({ verdict: "keep-testing", sendsNeeded: 1000 });
});
