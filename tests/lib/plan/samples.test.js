import { sum } from "d3-array";
import { beforeEach, expect, test } from "vitest";
import { button } from "../../../tools/drive.ts";
import { textOf } from "../../browser/actions.js";
import { useSite } from "../../browser/harness.js";
import { cellsOf, downloadedPlan, importFiles } from "../../browser/plan/page.js";
import { needSamples, shared } from "./samples.js";

const site = useSite();
beforeEach(needSamples);

async function open(...names) {
  const page = await site.open("#/plan");
  await importFiles(page, names.map(shared));
  return page;
}

/** Each arm's sends, rewards and pending people in one segment. */
async function countsIn(page, segment) {
  await button(page.getByRole("group", { name: "Segment", exact: true }), segment).click();
  const lines = await cellsOf(page, "Raw rates beside pooled estimates");
  return Object.fromEntries(
    lines.map((cells) => [cells[0], cells.slice(5, -1).map((it) => +it.replaceAll(",", ""))]),
  );
}

test("messages with bookings go from two files to a downloaded plan in one click", async () => {
  const page = await open("samples/messages.csv", "samples/bookings.csv");
  const lines = await downloadedPlan(page);
  expect(lines).toHaveLength(6);
  expect(sum(lines, ({ sends }) => +sends)).toBeGreaterThan(100);
  expect(await countsIn(page, "CFO")).toEqual({
    "Peer story": [78, 1, 9],
    "ROI proof": [76, 5, 10],
    "Transparent pricing": [90, 5, 15],
  });
  expect(await textOf(page.locator(".card", { hasText: "Peer story" }))).toContain("3 of 87");
  expect(await countsIn(page, "RevOps")).toEqual({
    "Peer story": [78, 5, 11],
    "ROI proof": [83, 4, 12],
    "Transparent pricing": [80, 9, 14],
  });
});

test.each(["totals.csv", "totals-spreadsheet.csv"])("%s holds Peer story", async (name) => {
  const page = await open(`samples/${name}`);
  const held = (await downloadedPlan(page)).filter(({ status }) => status === "held");
  expect(held.map(({ arm, sends }) => `${arm} ${sends}`)).toEqual(Array(3).fill("Peer story 0"));
  const counts = [];
  for (const segment of ["CFO", "RevOps", "Gründer"]) {
    counts.push(...Object.values(await countsIn(page, segment)));
  }
  expect([0, 1].map((at) => sum(counts, (line) => line[at]))).toEqual([4735, 85]);
});

test("impossible totals give no plan", async () => {
  const page = await open("samples/totals-impossible.csv");
  expect(await textOf(page.getByRole("alert"))).toMatch(/Line 3.*Line 4.*Line 5/);
  expect(await page.locator(".plan-split").count()).toBe(0);
});

test("Hillstrom's experiment, once its columns are chosen, favours the Mens e-mail", async () => {
  const page = await open("data/hillstrom.csv");
  const choose = (role, header) => page.getByRole("combobox", { name: role }).selectOption(header);
  await button(page, "segment").click();
  await button(page, "conversion").click();
  await page.waitForSelector(".plan-split");
  await choose(/^Segment/, "channel");
  expect(await countsIn(page, "Phone")).toEqual({
    "Mens E-Mail": [9240, 100],
    "Womens E-Mail": [9454, 67],
    "No E-Mail": [9327, 50],
  });
  expect(await textOf(page.locator(".plan-summary"))).toMatch(
    /mostly Mens E-Mail to every segment.* conversions/,
  );
  expect(await textOf(page.locator(".plan-body"))).not.toMatch(/meeting/i);
});

test("Upworthy's 2,433 tests each get a split that adds up", async () => {
  const page = await open("data/upworthy.csv");
  const lines = await downloadedPlan(page);
  expect(new Set(lines.map(({ segment }) => segment)).size).toBe(2433);
  expect(sum(lines, ({ sends }) => +sends)).toBe(2_433_000);
  expect(await textOf(page.locator(".plan"))).toMatch(
    /40,589,924 sends, 617,898 clicks.*All 2,433/,
  );
});
