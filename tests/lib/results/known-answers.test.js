import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inRoot } from "../../../tools/paths.ts";
import { brief, leftOut, read, refusal } from "./support.js";

const present = existsSync(inRoot("../shared/samples"));
const load = (path) => readFileSync(inRoot(`../shared/${path}`));
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

describe.skipIf(!present)("files with known answers (skipped without ../shared)", () => {
  it("reads totals, plain or as a German spreadsheet saves them", async () => {
    const { rows } = await read(load("samples/totals.csv"));
    expect([
      rows.length,
      ...["sends", "meetings", "unsubscribes"].map((field) => sum(rows, field)),
    ]).toEqual([9, 4735, 85, 33]);
    expect((await read(load("samples/totals-spreadsheet.csv"))).rows).toEqual(rows);
  });

  it("refuses impossible totals", async () => {
    const { problems } = await refusal(load("samples/totals-impossible.csv"));
    expect(problems.map(({ line }) => line)).toEqual([3, 4, 5]);
  });

  it("joins messages to bookings", async () => {
    const join = (options) =>
      read(load("samples/messages.csv"), { bookings: load("samples/bookings.csv"), ...options });
    const results = await join({ windowDays: 0 });
    expect(brief(results)).toEqual([
      "CFO|Peer story 87/1/3",
      "CFO|ROI proof 86/5/1",
      "CFO|Transparent pricing 105/7/1",
      "RevOps|Peer story 89/6/2",
      "RevOps|ROI proof 95/6/1",
      "RevOps|Transparent pricing 94/9/0",
    ]);
    expect(leftOut(results.receipt)).toMatchObject({ "never sent": 16, bounced: 28 });
    expect(leftOut(results.receipt.bookings)).toEqual({
      cancelled: 5,
      "matching nobody who was reached": 2,
    });
    expect((await join({ asOf: "2026-11-30" })).rows.map(({ pending }) => pending)).toEqual([
      9, 10, 15, 11, 12, 14,
    ]);
  });

  it.each([
    ["visit", [545, 335, 453, 1504, 813, 1246, 1845, 1114, 1539]],
    ["conversion", [44, 18, 36, 100, 50, 67, 123, 54, 86]],
  ])("reads each %s in Hillstrom's experiment", async (meetings, right) => {
    const { rows } = await read(load("data/hillstrom.csv"), {
      columns: { arm: "segment", segment: "channel", meetings },
    });
    expect(rows.map(({ sends }) => sends)).toEqual([
      2577, 2606, 2579, 9240, 9327, 9454, 9490, 9373, 9354,
    ]);
    expect(rows.map((row) => row.meetings)).toEqual(right);
  });

  it("reads the Upworthy archive", async () => {
    const { rows } = await read(load("data/upworthy.csv"));
    const tests = new Set(rows.map(({ segment }) => segment));
    expect([tests.size, sum(rows, "sends"), sum(rows, "meetings")]).toEqual([
      2433, 40_589_924, 617_898,
    ]);
    expect((await read(load("data/upworthy.csv"), { repeats: "separate" })).rows).toHaveLength(
      11_333,
    );
  });
});
