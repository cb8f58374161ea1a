import { sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { engine, rowsOf, times } from "./rows.js";

const count = fc.oneof(fc.nat(3), fc.nat(2000), fc.nat(1e8));
const rate = fc.oneof(
  fc.constantFrom(0, 0.001, 0.02, 0.9, 1),
  fc.nat(1000).map((n) => n / 1000),
);
const part = fc
  .tuple(count, rate)
  .map(([sends, p]) => ({ sends, meetings: Math.round(sends * p) }));
const row = fc
  .record({
    segment: fc.constantFrom("x", "y", "__proto__"),
    arm: fc.constantFrom(..."ABCDEF"),
    parts: fc.array(part, { maxLength: 4 }),
    dated: fc.nat(4),
    pending: fc.nat(50),
    burn: fc.constantFrom(null, 0, 0.003, 0.03),
    rule: fc.record(
      {
        archived: fc.boolean(),
        released: fc.boolean(),
        pinned: fc.constantFrom(0, 0.07, 1 / 6),
        claims: fc.subarray(["c"]),
      },
      { requiredKeys: [] },
    ),
  })
  .map(({ parts, dated, burn, ...rest }) => {
    const sends = sum(parts, (each) => each.sends);
    const weeks = parts.slice(0, dated).map((each, week) => ({ start: `w${week}`, ...each }));
    const unsubscribes = burn === null ? null : Math.floor(burn * sends);
    return { ...rest, sends, meetings: sum(parts, (each) => each.meetings), weeks, unsubscribes };
  });
const rows = fc.uniqueArray(row, {
  minLength: 1,
  maxLength: 14,
  selector: ({ segment, arm }) => segment + arm,
});
const cases = fc
  .tuple(
    rows,
    count,
    fc.constantFrom("meetings", "answer"),
    fc.constantFrom(0, 0.01, 0.3, 1),
    fc.boolean(),
  )
  .map(([list, batch, goal, floor, ruled]) => ({
    list,
    batch,
    options: {
      goal,
      floor,
      sends: Object.fromEntries(list.map(({ segment }) => [segment, batch])),
      claims: [{ id: "c", text: "Unproven", status: "unverified" }],
      rules: ruled ? list.map(({ arm, segment, rule }) => ({ arm, segment, ...rule })) : [],
    },
  }));

const check = (test, numRuns) => fc.assert(fc.property(cases, test), { seed: 6, numRuns });

test("plans add up, serve only active arms, keep the floor and hold no NaN", () => {
  check(({ list, batch, options }) => {
    const plan = engine.plan(list, options);
    // The gain is the one figure that can be negative.
    const gain = [plan.gain?.mean ?? 0, ...(plan.gain?.interval ?? [])].map(Math.abs);
    JSON.stringify({ ...plan, gain }, (key, value) => {
      if (typeof value === "number" && !(value >= 0 && value < Infinity))
        throw new Error(`${key} is ${value}`);
      return value;
    });
    for (const { id, arms, verdict } of plan.segments) {
      const active = arms.filter(({ status }) => status === "active");
      const whole = Number(active.length > 0);
      expect(arms.map((arm) => arm.id)).toEqual(
        list.filter(({ segment }) => segment === id).map(({ arm }) => arm),
      );
      expect(verdict === "blocked").toBe(active.length === 0);
      expect([sum(arms, (arm) => arm.sends), sum(active, (arm) => arm.sends)]).toEqual([
        whole * batch,
        whole * batch,
      ]);
      expect(sum(active, (arm) => arm.pBest)).toBeCloseTo(whole, 6);
      expect(sum(active, (arm) => arm.share)).toBeCloseTo(whole, 9);
      expect(
        arms.every(
          ({ sends, interval: [low, high] }) => Number.isInteger(sends) && low <= high && high <= 1,
        ),
      ).toBe(true);
      if (active.every(({ basis }) => basis !== "pinned")) {
        const least = Math.floor(Math.min(options.floor * batch, batch / active.length));
        expect(active.filter(({ sends }) => sends < least)).toEqual([]);
      }
    }
  }, 1000);
});

test("the order of the rows does not change the estimates", () => {
  const means = (list) =>
    Object.fromEntries(
      engine
        .plan(list)
        .segments.flatMap(({ id, arms }) => arms.map((arm) => [id + arm.id, arm.mean])),
    );
  check(({ list }) => {
    const reversed = means(list.toReversed());
    for (const [cell, mean] of Object.entries(means(list)))
      expect(reversed[cell] / mean).toBeCloseTo(1, 3);
  }, 200);
});

test("an estimate with ample counts and no weeks stays at its raw rate, whatever the rest say", () => {
  check(({ list }) => {
    const extra = { segment: "x", arm: "G", sends: 1e7, meetings: 3e5 };
    const [{ arms }] = engine.plan([
      extra,
      ...list.map((each) => ({ ...each, weeks: [] })),
    ]).segments;
    expect(arms[0].mean).toBeCloseTo(0.03, 4);
  }, 200);
});

const good = rowsOf("x", [100, 5], [100, 3]);
const changed = (changes) => [{ ...good[0], ...changes }, good[1]];
const week = (start, sends, meetings) => ({ start, sends, meetings });
const spanning = (weeks) =>
  changed({ sends: 1e6, weeks: times(weeks, (index) => week(`w${index}`, 10, 0)) });

test.each([
  [[], {}, "rows must have from 1 to 250000 entries, not 0"],
  [
    changed({ meetings: 101 }),
    {},
    "rows[0].meetings must be a whole number from 0 to 100, not 101",
  ],
  [changed({ sends: NaN }), {}, "rows[0].sends"],
  [changed({ sends: 1e9 + 1 }), {}, "rows[0].sends"],
  [changed({ meetings: undefined }), {}, "rows[0].meetings is missing"],
  [changed({ unsubscribes: 101 }), {}, "rows[0].unsubscribes"],
  [changed({ arm: " " }), {}, "rows[0].arm must not be empty"],
  [changed({ arm: "B" }), {}, 'rows[1] repeats arm "B" in segment "x", as in rows[0]'],
  [
    changed({ weeks: [week("w", 101, 0)] }),
    {},
    "rows[0].weeks must add up to at most the row's 100 sends",
  ],
  [changed({ weeks: [week("w", 100, 0)] }), {}, "95 sends without a meeting, not 100"],
  [changed({ weeks: [week("w", 1, 0), week("w", 1, 0)] }), {}, "rows[0].weeks[1].start repeats"],
  [spanning(5000), {}, "rows[0].weeks[530].start is one week too many"],
  [good, { sends: { y: 5 } }, 'sends.y names an unknown segment, "y"'],
  [good, { sends: { x: 1.5 } }, "sends.x must be a whole number"],
  [good, { goal: "clicks" }, "goal"],
  [good, { floor: -0.1 }, "floor must be from 0 to 1"],
  [good, { burnLimit: 5 }, "burnLimit must be from 0 to 1"],
  [good, { rules: [{ arm: "Z" }] }, "rules[0].arm names an unknown arm"],
  [good, { rules: [{ arm: "A", claims: ["c"] }] }, "rules[0].claims[0] names an unknown claim"],
  [
    good,
    {
      rules: [
        { arm: "A", pinned: 0.7 },
        { arm: "B", pinned: 0.7 },
      ],
    },
    'not 1.4, in segment "x"',
  ],
])("bad input %# names its field", (list, options, message) => {
  expect(() => engine.plan(list, options)).toThrow(message);
});

test("the most rows and the most weeks are planned, and one row more is refused", () => {
  expect(engine.plan(spanning(engine.limits.resultWeeks)).pooling.weeks).toHaveLength(530);
  const list = times(engine.limits.resultRows, (index) => ({
    segment: `s${index >> 3}`,
    arm: `a${index}`,
    sends: 500,
    meetings: index % 17,
  }));
  expect(engine.plan(list).segments).toHaveLength(list.length / 8);
  expect(() => engine.plan([...list, good[0]])).toThrow("rows must have from 1 to 250000");
});
