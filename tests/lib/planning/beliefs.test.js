import { randomBinomial, randomLcg, randomLogNormal } from "d3-random";
import jStat from "jstat";
import { expect, test } from "vitest";
import { engine, field, planOne, rowsOf, times } from "./rows.js";

test.each([0.001, 0.02, 0.5, 0.9])("ample counts near %s give the textbook interval", (rate) => {
  for (const sends of [1e6, 1e9]) {
    const { arms } = planOne([
      [sends, rate * sends],
      [sends, Math.round(0.9 * rate * sends)],
    ]);
    const error = Math.sqrt((rate * (1 - rate)) / sends);
    const scores = arms[0].interval.map((end) => (end - rate) / error);
    expect(Math.abs(scores[0] + 1.96)).toBeLessThan(0.15);
    expect(Math.abs(scores[1] - 1.96)).toBeLessThan(0.15);
    expect(arms[0].reason).toBeNull();
  }
});

test("with ample counts, P(best) and the cost of stopping are the two-sample answers", () => {
  const segment = planOne([
    [1e5, 2060],
    [1e5, 2000],
  ]);
  const error = Math.sqrt((2 * 0.0203 * 0.9797) / 1e5);
  const z = 0.0006 / error;
  expect(segment.arms[0].pBest).toBeCloseTo(jStat.normal.cdf(z, 0, 1), 2);
  expect(segment.beats[0]).toEqual([null, expect.closeTo(segment.arms[0].pBest, 6)]);
  const loss = error * (jStat.normal.pdf(z, 0, 1) - z * jStat.normal.cdf(-z, 0, 1));
  expect(segment.stoppingCost / (1000 * loss)).toBeCloseTo(1, 1);
});

test("the Beta that is drawn has the plan's mean and interval", () => {
  const { arms } = planOne([
    [900, 20],
    [40, 0],
    [0, 0],
  ]);
  for (const { alpha, beta, mean, interval } of arms) {
    expect(alpha / (alpha + beta)).toBeCloseTo(mean, 12);
    expect(interval.map((end) => jStat.beta.cdf(end, alpha, beta))).toEqual([
      expect.closeTo(0.025, 5),
      expect.closeTo(0.975, 5),
    ]);
  }
});

test("a new arm and a new segment start from the campaign's rates", () => {
  const rows = [
    ...rowsOf("old", [8000, 240], [8000, 120], [0, 0]),
    ...rowsOf("older", [8000, 200], [8000, 100]),
    ...rowsOf("new", [0, 0], [0, 0]),
  ];
  const [old, , fresh] = engine.plan(rows).segments;
  for (const arm of [old.arms[2], ...fresh.arms]) {
    expect(arm.mean).toBeGreaterThan(0.01);
    expect(arm.mean).toBeLessThan(0.035);
    expect(arm).toMatchObject({ rawRate: null, reason: "no-sends" });
  }
  expect(fresh).toMatchObject({ leader: "A", verdict: "too-early" });
});

test("segments learn from each other only as far as they are alike", () => {
  const thin = rowsOf("thin", [200, 3], [200, 4]);
  const strong = (index, swap) => {
    const arms = [
      [10_000, 300],
      [10_000, 150],
    ];
    return rowsOf(`s${index}`, ...(swap ? arms.toReversed() : arms));
  };
  const alike = engine.plan([...thin, ...times(5, (index) => strong(index, false)).flat()]);
  const unlike = engine.plan([...thin, ...times(5, (index) => strong(index, index > 2)).flat()]);
  expect(alike.segments[0].arms[0].pBest).toBeGreaterThan(0.95);
  expect(field(alike.segments[0], "reason")).toEqual(["other-segments", "other-segments"]);
  expect(alike.pooling.likeness).toBeGreaterThan(0.9);
  expect(unlike.segments[0].arms[0].pBest).toBeLessThan(0.55);
  expect(unlike.pooling.likeness).toBeLessThan(0.4);
});

test("one segment with its own clear winner is not outvoted by a hundred that agree", () => {
  const agreeing = times(100, (index) => rowsOf(`s${index}`, [10_000, 200], [10_000, 100]));
  const [odd] = engine.plan([
    ...rowsOf("odd", [10_000, 100], [10_000, 200]),
    ...agreeing.flat(),
  ]).segments;
  expect(odd.leader).toBe("B");
  expect(odd.arms[1].pBest).toBeGreaterThan(0.99);
});

test.each([2, 8, 26])("one bad week in %i does not hurt the arm that was sent in it", (count) => {
  const rows = ["A", "B"].map((arm, index) => {
    const weeks = times(count, (week) => {
      const sends = week === 0 ? [18_000, 2000][index] : 2000;
      return { start: `w${week}`, sends, meetings: sends * (week === 0 ? 0.01 : 0.02) };
    });
    const total = (name) => weeks.reduce((sum, week) => sum + week[name], 0);
    return { segment: "all", arm, sends: total("sends"), meetings: total("meetings"), weeks };
  });
  const blind = engine.plan(rows.map((row) => ({ ...row, weeks: [] }))).segments[0];
  const { segments, pooling } = engine.plan(rows);
  expect(blind.arms[0].pBest).toBeLessThan(0.03);
  expect(Math.abs(segments[0].arms[0].pBest - 0.5)).toBeLessThan(0.06);
  expect(segments[0].arms[0].mean / segments[0].arms[1].mean).toBeCloseTo(1, 1);
  expect(segments[0].arms[0].share).toBeGreaterThan(0.4);
  expect(field(segments[0], "reason")).toContain("weeks");
  expect(pooling.weeks[0].factor / pooling.weeks[1].factor).toBeCloseTo(0.5, 1);
});

test("arms that were never sent in the same week are not told apart by one week each", () => {
  const rows = rowsOf("all", [1e5, 2000], [1e5, 1500]).map((row) => ({
    ...row,
    weeks: [{ start: row.arm, sends: row.sends, meetings: row.meetings }],
  }));
  expect(engine.plan(rows).segments[0].verdict).toBe("keep-testing");
});

test("10,000 segments, with arms shared at random, still get their own answers", () => {
  const rows = times(10_000, (index) =>
    [0, 1, 2].map((arm) => ({
      segment: `s${index}`,
      arm: `${arm}-${(index * [7, 13, 31][arm]) % [1999, 2003, 2011][arm]}`,
      sends: 20_000,
      meetings: arm === index % 3 ? 600 : 200,
    })),
  ).flat();
  const { segments } = engine.plan(rows);
  expect(segments.every(({ leader }, index) => leader === rows[3 * index + (index % 3)].arm)).toBe(
    true,
  );
});

test("a thousand unrelated headline tests are planned, with intervals that hold the truth", () => {
  const random = randomLcg(3);
  const logNormal = randomLogNormal.source(random);
  const rates = [];
  const rows = times(1000, (index) => {
    const usual = logNormal(Math.log(0.013), 0.6)();
    return times(2 + (index % 5), (arm) => {
      const rate = logNormal(Math.log(usual), 0.25)();
      rates.push(rate);
      const meetings = randomBinomial.source(random)(3500, rate)();
      return { segment: `t${index}`, arm: `h${index}-${arm}`, sends: 3500, meetings };
    });
  }).flat();
  const arms = engine.plan(rows).segments.flatMap((segment) => segment.arms);
  expect(arms).toHaveLength(rows.length);
  const held = arms.filter(({ interval: [low, high] }, i) => low < rates[i] && rates[i] < high);
  expect(held.length / arms.length).toBeGreaterThan(0.92);
  expect(held.length / arms.length).toBeLessThan(0.98);
});
