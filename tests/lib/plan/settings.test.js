import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../bindings/engine.ts";
import * as history from "../../../lib/plan/history.ts";
import { plain } from "../../../lib/plan/phrase.ts";
import { indexRows, requestFor, usualSends } from "../../../lib/plan/request.ts";
import { defaultSettings, readSettings, ruling, withRule } from "../../../lib/plan/settings.ts";
import * as wording from "../../../lib/plan/wording.ts";
import saved from "../../fixtures/plan/settings-1.json";

const engine = await loadEngine();
const row = (segment, arm, sends, meetings, more) => ({ segment, arm, sends, meetings, ...more });
const week = (start, sends, meetings = 0) => ({ start, sends, meetings });
const reward = { one: "reply", many: "replies" };

describe("saved settings", () => {
  test("version 1 opens whole", () => {
    expect(readSettings(saved)).toEqual(saved);
  });

  test("a newer version and damage each get their message", () => {
    expect(() => readSettings({ version: 2 })).toThrow(/newer banditscope/);
    expect(() => readSettings({ ...saved, floor: "1%" })).toThrow(/damaged at floor/);
  });

  test("any damage is either harmless or named", () => {
    const damage = (key, value) => {
      try {
        return readSettings({ ...saved, [key]: value }).version === 1;
      } catch ({ message }) {
        return /damaged at|newer/.test(message);
      }
    };
    const property = fc.property(fc.constantFrom(...Object.keys(saved)), fc.jsonValue(), damage);
    expect(fc.check(property, { seed: 1, numRuns: 500 }).counterexample).toBeNull();
  });

  test("the latest decision about an arm holds, for the page and the engine alike", () => {
    const [arms, segments] = [
      ["A", "B"],
      ["X", "Y", "Z"],
    ];
    const rows = segments.flatMap((segment) => arms.map((arm) => row(segment, arm, 100, 2)));
    const step = fc.tuple(
      fc.constantFrom(...arms),
      fc.option(fc.subarray(segments), { nil: undefined }),
      fc.boolean(),
    );
    const check = (steps) => {
      const archived = new Map();
      let rules = [];
      for (const [arm, where, value] of steps) {
        rules = withRule(rules, { arm, segments: where }, "archived", value);
        for (const segment of where ?? segments) archived.set(segment + arm, value);
      }
      for (const { id: segment, arms } of engine.plan(rows, { rules }).segments) {
        for (const { id: arm, status } of arms) {
          expect(ruling(rules, { arm, segment }, "archived")).toBe(archived.get(segment + arm));
          expect(status === "archived").toBe(archived.get(segment + arm) ?? false);
        }
      }
    };
    fc.assert(fc.property(fc.array(step), check), { seed: 1, numRuns: 50 });
  });
});

describe("the request", () => {
  test("a usual week passes over weeks that were cut short", () => {
    const weeks = [week("2026-11-02", 251), week("2026-11-09", 262), week("2026-11-16", 30)];
    expect(usualSends([{ weeks }, { weeks }])).toBe(500);
    expect(usualSends([{ weeks: [], pending: 84 }])).toBe(84);
    expect(usualSends([{ weeks: [], pending: 0 }])).toBeUndefined();
  });

  test("settings from another campaign leave no trace", () => {
    const { rows, options } = requestFor([row("Nurse", "Short", 10, 1)], saved);
    expect(rows).toHaveLength(1);
    expect(options).toMatchObject({ rules: [], sends: { Nurse: 400 } });
  });

  test("an arm added by hand gives way to its results", () => {
    const armsOf = (results) =>
      requestFor(results, saved).rows.map(({ arm, sends }) => arm + sends);
    expect(armsOf([row("CFO", "Proof", 10, 1)])).toEqual(["Proof10", "Fresh0"]);
    expect(armsOf([row("CFO", "Fresh", 20, 1)])).toEqual(["Fresh20"]);
  });
});

describe("kept plans", () => {
  const keep = (rows, start) =>
    history.toKeep(engine.plan(rows, { sends: { X: 100 } }), indexRows(rows), start);
  const actual = (kept, at, rows, dated) =>
    history.compareKept(kept, at, indexRows(rows), dated).map((line) => line.actual);

  test("a plan is for the first Monday after the last result, or from today", () => {
    const days = ["2026-11-29", "2026-11-30", "2026-12-01", "2026-12-31"];
    expect(days.map(history.mondayAfter)).toEqual([
      "2026-11-30",
      "2026-12-07",
      "2026-12-07",
      "2027-01-04",
    ]);
    expect(days.map(history.mondayFrom)).toEqual([
      "2026-11-30",
      "2026-11-30",
      "2026-12-07",
      "2027-01-04",
    ]);
  });

  test("without dates, each plan gets the growth up to the next", () => {
    const kept = [
      keep([row("X", "A", 100, 2)], "2026-11-23"),
      keep([row("X", "A", 210, 5)], "2026-11-30"),
    ];
    const now = [row("X", "A", 300, 12)];
    expect(actual(kept, 0, now, false)).toEqual([{ sends: 110, meetings: 3 }]);
    expect(actual(kept, 1, now, false)).toEqual([{ sends: 90, meetings: 7 }]);
    expect(actual(kept, 1, [row("X", "A", 50, 1)], false)).toEqual([null]);
  });

  test("with dates, people who were pending do not count for the plan", () => {
    const kept = [keep([row("X", "A", 100, 2, { pending: 80 })], "2026-11-30")];
    const weeks = [
      week("2026-11-16", 100, 2),
      week("2026-11-23", 80, 6),
      week("2026-11-30", 95, 1),
    ];
    expect(actual(kept, 0, [row("X", "A", 275, 9, { weeks })], true)).toEqual([
      { sends: 95, meetings: 1 },
    ]);
  });

  test("a plan replaces the latest only if it rests on the same results", () => {
    const [first, second] = [100, 200].map((sends) =>
      keep([row("X", "A", sends, 2)], "2026-11-30"),
    );
    expect(history.withKept([first], { ...first, goal: "answer" })).toHaveLength(1);
    expect(history.withKept([first], second)).toHaveLength(2);
  });

  test("are taken up to the limit, and refused past it", () => {
    const plan = keep([row("X", "A", 100, 2)], "2026-11-30");
    const holding = (lines) => [{ week: "2026-11-23", lines: Array(lines).fill(plan.lines[0]) }];
    expect(history.withKept(holding(history.keptLinesLimit - 1), plan)).toHaveLength(2);
    expect(() => history.withKept(holding(history.keptLinesLimit * 4), plan)).toThrow(/not kept/);
  });
});

describe("wording", () => {
  const planOf = (counts, options) =>
    engine.plan(
      counts.map(([sends, meetings], at) => row("All", "ABC"[at], sends, meetings)),
      { sends: { All: 100 }, ...options },
    );

  test.each([
    [
      [
        [0, 0],
        [0, 0],
      ],
      /^It is too early to tell: no arm stands above the rest\.$/,
    ],
    [
      [
        [2000, 48],
        [2000, 38],
      ],
      /^Keep testing: A leads, and its chance of being best is \d\d\.\d%\.$/,
    ],
    [
      [
        [9000, 90],
        [9000, 270],
      ],
      /^B is the winner/,
    ],
    [
      [
        [900_000, 18_020],
        [900_000, 18_000],
      ],
      /^A and B are practically tied/,
    ],
    [[[50, 1]], /^A is the only arm that can be sent/],
  ])("the verdict on %j", (counts, sentence) => {
    expect(plain(wording.verdictSentence(planOf(counts).segments[0]))).toMatch(sentence);
  });

  test("an even split is not called mostly one arm", () => {
    expect(
      plain(
        wording.headline(
          planOf([
            [0, 0],
            [0, 0],
          ]),
        ),
      ),
    ).toBe("Next week, send a mix of arms.");
  });

  test("nothing is forecast or priced from the prior alone", () => {
    const rows = ["a", "b"].map((arm) => row("s", arm, 0, 0, { pending: 2000 }));
    const plan = engine.plan(rows, { sends: { s: 4000 } });
    expect(wording.outlook(plan, reward)).toBe(
      "There are no settled results to forecast from yet.",
    );
    expect(wording.stakes(plan.segments[0], reward)).toBe("");
  });

  test("a goal that outlives its answer says so", () => {
    const rows = [row("s", "a", 9000, 270), row("s", "b", 9000, 90)];
    const outlook = (goal) =>
      wording.outlook(engine.plan(rows, { sends: { s: 100 }, goal }), reward);
    expect(outlook("answer")).toContain('choose "Most replies"');
    expect(outlook("meetings")).not.toContain("choose");
  });

  test("a segment without results says that its leader is borrowed", () => {
    const rows = [row("old", "a", 5000, 150), row("old", "b", 5000, 50)];
    rows.push(row("new", "a", 0, 0), row("new", "b", 0, 0));
    const [, fresh] = engine.plan(rows, { sends: { new: 100 } }).segments;
    expect(plain(wording.verdictSentence(fresh))).toMatch(/no results here yet.*favour a\.$/);
  });

  test.each([
    [100, [3, 2, 1], /not yet clear/],
    [100, [1, 2, 3], /not yet clear/],
    [10_000, [3, 2, 1], /rank differently/],
    [10_000, [1, 2, 3], /rank much alike/],
  ])("likeness is claimed only on evidence: %i sends, 1,2,3 against %s", (sends, other, says) => {
    const rows = [[1, 2, 3], other].flatMap((percents, segment) =>
      percents.map((percent, arm) => row(`s${segment}`, `a${arm}`, sends, (sends * percent) / 100)),
    );
    expect(wording.likenessSentence(engine.plan(rows, { sends: { s0: 1 } }))).toMatch(says);
  });

  test("every plan adds up, and is worded without a gap or the wrong reward", () => {
    const cell = fc.tuple(fc.nat(5), fc.nat(3), fc.nat(3000), fc.nat(60), fc.option(fc.nat(30)));
    const cells = fc.uniqueArray(cell, { minLength: 1, selector: ([s, a]) => s * 4 + a });
    const check = (drawn, sendsEach) => {
      const results = drawn.map(([segment, arm, misses, meetings, unsubscribes]) =>
        row(`s${segment}`, `a${arm}`, misses + meetings + (unsubscribes ?? 0), meetings, {
          unsubscribes,
        }),
      );
      const { rows, options } = requestFor(results, { ...defaultSettings, sendsEach });
      const plan = engine.plan(rows, options);
      const text = [plain(wording.headline(plan)), wording.outlook(plan, reward)];
      for (const segment of plan.segments) {
        expect(sum(segment.arms, ({ sends }) => sends)).toBe(
          segment.verdict === "blocked" ? 0 : sendsEach,
        );
        text.push(plain(wording.verdictSentence(segment)), wording.stakes(segment, reward));
        text.push(...segment.arms.map(wording.poolingReason));
      }
      text.push(...wording.methodSentences(plan, reward));
      expect(text.join("|")).not.toMatch(/NaN|undefined|null|Infinity|meeting| {2}| \.|roughly 0/);
    };
    fc.assert(fc.property(cells, fc.nat(2000), check), { seed: 1, numRuns: 200 });
  });
});
