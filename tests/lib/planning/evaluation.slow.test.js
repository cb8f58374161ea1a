// Short runs catch a broken planner. `npm run evaluate` has the runs to judge the targets closely.
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { newcomers } from "../../../tools/evaluate/arms.ts";
import { FIELD_PARTS } from "../../../tools/evaluate/field.ts";
import { hasRegressed } from "../../../tools/evaluate/figure.ts";
import { generatedLifts } from "../../../tools/evaluate/lifts.ts";
import { meetings } from "../../../tools/evaluate/meetings.ts";
import { answers, falseWinners } from "../../../tools/evaluate/verdicts.ts";
import { engine } from "./rows.js";

async function figuresOf(part, runs) {
  const figures = [];
  const bench = { engine, random: randomLcg(7), lifts: generatedLifts, runs };
  for await (const figure of part(bench)) figures.push(figure);
  return figures;
}

test.each([
  ["false winners", falseWinners, 8],
  ["answers", answers, 15],
  ["newcomers", newcomers, 25],
  ["mailboxes", new Map(FIELD_PARTS).get("mailboxes"), 9],
])("a short evaluation of %s shows no regression", async (_, part, runs) => {
  const figures = await figuresOf(part, runs);
  expect(figures.length).toBeGreaterThan(1);
  expect(figures.filter(hasRegressed)).toEqual([]);
});

test("meetings lost have not regressed, by a measure that 0.67 in the same order would fail", async () => {
  const figures = await figuresOf(meetings, 30);
  expect(figures.filter(hasRegressed)).toEqual([]);
  expect(hasRegressed({ ...figures[0], value: 0.67 })).toBe(true);
});
