import fc from "fast-check";
import { expect, test } from "vitest";
import {
  forecastSentences,
  gainSentence,
  reviewSentence,
} from "../../../lib/plan/forecast-wording.ts";
import { plain } from "../../../lib/plan/phrase.ts";
import { checkWording } from "../../../lib/plan/warnings.ts";
import * as wording from "../../../lib/plan/wording.ts";
import { engine } from "./rows.js";

const reward = { one: "click", many: "clicks" };
const monday = (week) => new Date(Date.UTC(2025, 0, 6 + 7 * week)).toISOString().slice(0, 10);

/** From each week's `[sends, meetings]`. */
function rowOf(segment, arm, counts, more) {
  const weeks = counts.map(([sends, meetings], week) => ({ start: monday(week), sends, meetings }));
  const total = (name) => weeks.reduce((sum, week) => sum + week[name], 0);
  return { segment, arm, sends: total("sends"), meetings: total("meetings"), weeks, ...more };
}

function checkSentences(check) {
  const { title, evidence, cost, action } = checkWording(check, reward);
  return [plain(title), plain(evidence), cost, action];
}

const week = fc.tuple(fc.constantFrom(0, 40, 3000, 90_000), fc.constantFrom(1, 1, 1, 1.02, 0, 4));
const cell = fc.record({
  segment: fc.constantFrom("x", "y"),
  arm: fc.constantFrom("A", "B", "C"),
  rate: fc.constantFrom(0.01, 0.0103, 0.02, 0.2),
  weeks: fc.array(week, { minLength: 1, maxLength: 5 }),
  lost: fc.constantFrom(0, 0, 0, 0, 0.5),
  burn: fc.constantFrom(0, 0.004, 0.02),
});
const campaigns = fc.uniqueArray(cell, {
  minLength: 2,
  selector: ({ segment, arm }) => segment + arm,
});

function rowsOf(cells) {
  return cells.map(({ segment, arm, rate, weeks, lost, burn }) => {
    const row = rowOf(
      segment,
      arm,
      weeks.map(([sends, luck]) => [sends, Math.round(sends * rate * luck)]),
    );
    const parts = { Subject: arm === "A" ? "Hello" : "News" };
    return {
      ...row,
      parts,
      undelivered: Math.round(lost * row.sends),
      unsubscribes: Math.floor(burn * row.sends),
    };
  });
}

function expectAgreement(segment) {
  const words = plain(wording.verdictSentence(segment));
  const leader = wording.leaderOf(segment);
  const most = Math.max(...segment.arms.map(({ sends }) => sends));
  if (words.includes("is the winner")) {
    expect([leader.pBest >= 0.95, leader.sends]).toEqual([true, most]);
  }
  if (words.includes("either will do")) expect(most).toBeLessThan(0.8 * segment.sends);
  if (words.startsWith("Keep testing")) expect(most).toBeLessThan(segment.sends);
  if (words.includes("send both in one")) {
    expect(segment.arms.find(({ id }) => id === segment.against).share).toBeGreaterThan(0);
  }
  // A leader that looks sure and is not called the winner must come with the reason.
  if (segment.missing && segment.confidence === "very-likely")
    expect(words).toMatch(/, but |no results here/);
  return words;
}

test("in awkward campaigns no sentence contradicts its numbers, or has a gap", () => {
  const kinds = new Set();
  const agrees = (cells) => {
    const [rows, options] = [rowsOf(cells), { fillSends: true }];
    const plan = engine.plan(rows, options);
    const gain = gainSentence(plan, reward);
    expect(gain.includes("has gained about")).toBe(
      plan.gain?.interval[0] > 0 && plan.gain.interval[1] >= 0.5,
    );
    const text = [
      gain,
      plain(wording.overallSentence(plan)),
      plain(wording.restingSentence(plan)),
      ...plan.segments.flatMap((segment) => [
        expectAgreement(segment),
        wording.stakes(segment, reward),
      ]),
      ...plan.parts.map((part) => plain(wording.partSentence(part))),
      ...plan.checks.flatMap(checkSentences),
      ...forecastSentences(engine.forecast({ rows, options }), reward),
    ];
    expect(text.join("|")).not.toMatch(/NaN|undefined|null|Infinity|Invalid|meeting| {2}| \./);
    for (const { kind } of plan.checks) kinds.add(kind);
  };
  fc.assert(fc.property(campaigns, agrees), { seed: 4, numRuns: 150 });
  expect(kinds.size).toBeGreaterThanOrEqual(5);
});

test("a dead mailbox is named with its evidence and its cost", () => {
  const mailboxes = ["ann", "bo", "cy"].map((id) => ({
    id,
    weeks: [monday(0), monday(1)],
    reached: [2000, 2000],
    meetings: [40, id === "cy" ? 0 : 40],
  }));
  const row = rowOf(
    "x",
    "A",
    [
      [6000, 120],
      [6000, 80],
    ],
    { mailboxes },
  );
  expect(checkSentences(engine.plan([row]).checks[0]).slice(0, 3)).toEqual([
    "The mailbox cy has stopped delivering",
    "0 clicks from 2,000 people (0%) in the week of 13 January 2025, against 2.00% from the other mailboxes. They are left out of the estimates.",
    "It has cost about 40 clicks so far.",
  ]);
});

test("a test that can't finish says so in weeks, with what would help", () => {
  const text = forecastSentences(
    engine.forecast({ rate: 0.01, weeklySends: 400, arms: 6 }),
    reward,
  );
  expect(text.join(" ")).toMatch(/can't finish.*within 13 weeks would need [\d,]+ sends a week/);
  expect(() => engine.forecast({ rate: 0.01, weeklySends: 400, arms: 6, week: 5 })).toThrow("week");
});

test("a split that was not followed does not read as a success", () => {
  const line = (arm, planned, estimate) => ({
    segment: "x",
    arm,
    planned,
    estimate,
    sends: 0,
    meetings: 0,
  });
  const kept = { week: monday(0), lines: [line("A", 900, 0.03), line("B", 100, 0.01)] };
  const review = engine.review(kept, [rowOf("x", "A", [[400, 13]]), rowOf("x", "B", [[600, 7]])]);
  expect(reviewSentence(review, reward)).toBe(
    "1,000 sends planned and 1,000 sent. The split was not followed: 50% of sends were off plan, which cost about 10 clicks. They have brought 20 clicks, against 18 expected.",
  );
});

test("weeks with long or accented names are read like any other", () => {
  const names = ["w1", "semaine de Noël", "the week after the conference"];
  const weeks = names.map((start) => ({ start, sends: 10, meetings: 1 }));
  const { trends } = engine.plan([{ segment: "x", arm: "A", sends: 30, meetings: 3, weeks }]);
  expect(trends.weeks.toSorted()).toEqual(names.toSorted());
});
