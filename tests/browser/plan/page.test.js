import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { button } from "../../../tools/drive.ts";
import { downloadBy, paused, textOf, upload, uploadBy } from "../actions.js";
import { axeViolations, useSite } from "../harness.js";
import settings from "../../fixtures/plan/settings-1.json";
import {
  cellsOf,
  downloaded,
  downloadedPlan,
  importFiles,
  manySegments,
  openPlan,
  shownSplit,
} from "./page.js";
import * as samples from "../../lib/plan/samples.js";

const { outreach, plannedCounts, totalsFile } = samples;
const site = useSite();
const headline = (page) => textOf(page.locator(".plan-headline"));
const warnings = (page) => textOf(page.getByRole("region", { name: "Warnings" }));

describe("the split", () => {
  test("is on the first screen at once, follows the settings, and downloads as shown", async () => {
    const page = await openPlan(site, outreach);
    expect(await headline(page)).toBe(
      "Next week, send mostly Proof to CFO, and mostly Price to Founder.",
    );
    expect(await shownSplit(page, "CFO")).toEqual({ Proof: 990, Price: 10, Story: 0 });
    const { y, height } = await page.locator(".plan-splits").boundingBox();
    expect(y + height).toBeLessThan(900);
    expect(await textOf(page.locator(".plan"))).not.toMatch(/regret|true rate|penalty/i);

    await page.getByLabel("Sends for CFO").fill("333");
    await page.getByLabel("Floor").fill("10");
    expect(await shownSplit(page, "CFO")).toEqual({ Proof: 300, Price: 33, Story: 0 });
    expect(await textOf(page.locator(".plan-settings"))).toMatch(
      /floor of 10% costs about [\d.]+ meetings/,
    );

    const earning = await shownSplit(page, "Founder");
    await page.getByLabel("Soonest clear answer").check();
    const learning = await shownSplit(page, "Founder");
    expect(learning.Proof).toBeGreaterThan(earning.Proof);
    expect(plannedCounts(await downloadedPlan(page))).toMatchObject({
      "Founder Proof": learning.Proof,
      "Founder Price": 1000 - learning.Proof,
    });
  });

  test("bad numbers are refused in place, and settings survive a reload", async () => {
    const page = await openPlan(site, outreach);
    await page.getByLabel("Sends per segment").fill("200");
    await page.getByLabel("Sends for CFO").fill("-4");
    expect(await textOf(page.getByRole("alert"))).toMatch(/^Enter a whole number/);
    await page.getByLabel("Pin to a share: Price").fill("70");
    await page.getByLabel("Pin to a share: Proof").pressSequentially("70");
    expect(await textOf(page.locator(".card .field-error"))).toContain("add up to 140%");

    // The 7 typed on the way to 70 is taken back too.
    expect(await page.locator(".plan-split .tag", { hasText: "pinned" }).count()).toBe(2);
    const pinned = { Proof: 60, Price: 140, Story: 0 };
    expect(await shownSplit(page, "CFO")).toEqual(pinned);
    await downloadedPlan(page);
    await page.reload();
    await expect.poll(() => shownSplit(page, "CFO")).toEqual(pinned);
  });

  test("archives, pins and adds, in one segment or all", async () => {
    const page = await openPlan(site, outreach);
    await button(page, "Archive: Proof").click();
    expect(await shownSplit(page, "Founder")).toEqual({ Proof: 0, Price: 1000, Story: 0 });
    await page.getByLabel("Pin to a share: Price").fill("25");
    await button(page, "Restore: Proof").click();

    await page.getByLabel("Changes apply to").selectOption("this segment only");
    await page.getByLabel("Pin to a share: Price").fill("");
    await page.getByLabel("New arm").fill("Fresh");
    await button(page, "Add arm").click();
    const { Fresh, Price } = await shownSplit(page, "CFO");
    expect([Fresh >= 20, Fresh <= 400, Price]).toEqual([true, true, 10]);
    expect(await shownSplit(page, "Founder")).toEqual({ Proof: 750, Price: 250, Story: 0 });

    await button(page, "Remove: Fresh").click();
    await page.getByLabel("New segment").fill("CTO");
    await button(page, "Add segment").click();
    expect(sum(Object.values(await shownSplit(page, "CTO")))).toBe(1000);
    expect((await cellsOf(page, "Raw rates beside pooled estimates"))[0].at(-1)).toMatch(
      /^No results here yet/,
    );
    await button(page, "Remove this segment").click();
    expect(await page.locator(".plan-split").count()).toBe(2);
  });

  test("the Gate vetoes an arm until its claim is verified", async () => {
    const page = await openPlan(site, outreach);
    const proofSends = async () => (await shownSplit(page, "CFO")).Proof;
    await page.getByLabel("New claim").fill("Saves 22%");
    await button(page, "Add claim").click();
    await page.getByRole("checkbox", { name: "Proof" }).check();
    expect(await proofSends()).toBe(0);
    expect(await textOf(page.locator(".card-veto"))).toContain("Saves 22%");

    await page.getByRole("switch", { name: "Gate" }).uncheck();
    expect(await proofSends()).toBe(990);
    await button(page, "Turn the Gate on").click();
    expect(await proofSends()).toBe(0);
    await page.getByLabel("Status: Saves 22%").selectOption("Verified");
    expect(await proofSends()).toBe(990);
    await button(page, "Remove the claim: Saves 22%").click();
    expect(await page.locator(".card-claims").count()).toBe(0);
  });

  test("settings open with saved results, and newer ones are left alone", async () => {
    const page = await openPlan(site, outreach);
    await page.getByText("History and saving").click();
    const saved = JSON.parse((await downloadBy(page, button(page, "Download results"))).text);
    const open = (plan) =>
      importFiles(page, upload("saved.json", JSON.stringify({ ...saved, plan })));

    await open(settings);
    await expect.poll(() => shownSplit(page, "CFO")).toMatchObject({ Proof: 0, Price: 90 });
    expect(await shownSplit(page, "Founder")).toEqual({ Proof: 0, Price: 400, Story: 0 });
    expect(await textOf(page.locator(".plan-kept"))).toContain(
      "500 counted so far brought 14 meetings, against about 15",
    );

    await open({ ...settings, version: 2 });
    expect(await textOf(page.getByRole("alert"))).toContain("saved by a newer banditscope");
    await button(page, "Reset the plan's settings").click();
    expect(await shownSplit(page, "CFO")).toMatchObject({ Proof: 990 });
    await button(page.getByRole("region", { name: "Messages" }), "Undo").click();
    expect(await textOf(page.getByRole("alert"))).toContain("saved by a newer banditscope");
  });

  test("names stay text", async () => {
    const page = await openPlan(site, samples.awkwardNames);
    await page.getByLabel("Sends for __proto__").fill("7");
    expect(await page.locator(".plan img").count()).toBe(0);
    const lines = await downloadedPlan(page);
    expect(lines[0].arm).toBe(`'=HYPERLINK("x")`);
    expect(sum(lines, ({ sends }) => +sends)).toBe(1007);
  });
});

describe("warnings", () => {
  test("with every arm held it plans nothing, until one is released", async () => {
    const page = await openPlan(site, samples.burning);
    expect(await headline(page)).toBe(
      "Send nothing next week: every arm is held for burning the list.",
    );
    expect(await warnings(page)).toMatch(/Proof is held.*40 of 1,000 \(4\.00%\)/);
    expect(await shownSplit(page, "CFO")).toEqual({ Proof: 0, Price: 0 });
    expect(await axeViolations(page)).toEqual([]);

    await button(page, "Release").first().click();
    expect(await headline(page)).toBe("Next week, send only Proof.");
    await button(page, "Hold again").click();
    expect(await headline(page)).toMatch(/^Send nothing/);
    await page.getByLabel("Burn limit").fill("5");
    expect(await page.locator(".plan-warnings").count()).toBe(0);
  });

  test("a reversed ranking is pointed out, and not followed", async () => {
    const page = await openPlan(site, samples.paradox);
    expect(await warnings(page)).toContain("Short looks better in total (7.25% against 2.45%)");
    expect(await headline(page)).toBe("Next week, send mostly Long to every segment.");
  });
});

describe("acting on the plan", () => {
  const chooseList = (page, file) => uploadBy(page, button(page, "Choose a list"), file);

  test("prospects get one arm each, repeatably, and are not stored", async () => {
    const page = await openPlan(site, outreach);
    await page.getByLabel("Sends per segment").fill("100");
    const planned = plannedCounts(await downloadedPlan(page));
    await button(page, "Assign prospects").click();
    const assign = async (name) => {
      await chooseList(page, upload(name, samples.prospectList(100)));
      return downloaded(page, "Download the list with arms");
    };
    const people = await assign("list.csv");
    expect(
      samples.countBy(people, (it) => `${it.Persona.replace(" cfo ", "CFO")} ${it.arm}`),
    ).toEqual(planned);
    expect(people[1]).toMatchObject({ Email: "CFO1@example.com", Note: "001" });
    expect((await downloaded(page, "Download the rows left out")).map((it) => it.Note)).toEqual([
      "again",
      "no address",
      "",
    ]);
    expect(await axeViolations(page)).toEqual([]);
    expect(await assign("again.csv")).toEqual(people);
    await page.getByLabel("Seed").fill("2");
    expect(await downloaded(page, "Download the list with arms")).not.toEqual(people);

    const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
    expect(stored).toContain("Founder");
    expect(stored).not.toContain("example.com");
  });

  test("a list with no segments is asked about, and a bad one is refused", async () => {
    const page = await openPlan(site, outreach);
    await button(page, "Assign prospects").click();
    const dialog = page.getByRole("dialog");
    await chooseList(page, upload("empty.csv", ""));
    expect(await textOf(dialog.getByRole("alert"))).toMatch(/empty/);
    await chooseList(page, upload("bare.csv", "Email\na@example.com\n"));
    await dialog.getByRole("combobox", { name: "Segment" }).selectOption("Everybody is in CFO");
    expect(await downloaded(page, "Download the list with arms")).toEqual([
      { Email: "a@example.com", arm: "Proof" },
    ]);
  });

  test("a downloaded plan is kept, and set beside the next export", async () => {
    const page = await openPlan(site, outreach);
    await downloadedPlan(page);
    await downloadedPlan(page);
    expect(await page.getByRole("combobox", { name: "Kept plan" }).locator("option").count()).toBe(
      1,
    );

    const later = outreach.with(0, ["CFO", "Proof", 6950, 207, 10]);
    await importFiles(page, upload("later.csv", totalsFile(later)));
    const firstLine = async () => (await cellsOf(page, "The plan beside what then happened"))[0];
    await expect
      .poll(async () => (await firstLine())?.slice(0, 4))
      .toEqual(["CFO", "Proof", "990", "950"]);
    expect((await downloaded(page, "All kept plans (CSV)"))[0]).toMatchObject({
      planned: "990",
      sent: "950",
      meetings: "27",
    });

    await button(page, "Remove this plan").click();
    expect(await firstLine()).toBeUndefined();
    await button(page.getByRole("region", { name: "Messages" }), "Undo").click();
    expect(await firstLine()).toContain("27");
  });

  test("Simulate from here opens the dashboard on the user's counts", async () => {
    const page = await openPlan(site, outreach, paused);
    await button(page, "Simulate from here").click();
    await page.waitForURL(/#\/simulate/);
    const card = page.locator(".card", { hasText: "Proof" });
    expect(await textOf(card)).toMatch(/True rate [23]\.\d\d%.*Sends \(N\) 6,000 Meetings 180/);
  });
});

describe("the memo", () => {
  const long = (text) => `${text} ${"with a name that goes on and on ".repeat(5)}`.trim();
  const burnt = (lines) => lines.map((line, at) => (at < 3 ? line.with(4, 900) : line));

  test.each([
    ["a usual plan", outreach],
    ["three crowded segments", burnt(manySegments(3, 9, long))],
    ["six crowded segments", burnt(manySegments(6, 9, long))],
    ["forty segments", burnt(manySegments(40, 7, long))],
  ])("is one page for %s, with verdicts, curves and method", async (_, lines) => {
    const page = await openPlan(site, lines, { colorScheme: "dark" });
    await page.evaluate(() =>
      addEventListener("beforeprint", () => {
        const memo = document.querySelector(".memo");
        window.printed = {
          text: memo.textContent,
          curves: memo.querySelectorAll(".belief-line").length,
        };
      }),
    );
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
    }
    const { text, curves } = await page.evaluate(() => window.printed);
    expect(text).toMatch(/is held[^]*chance of being best[^]*Method/);
    expect(curves).toBeGreaterThanOrEqual(6);
  });

  test("its button prints, and keeps the plan", async () => {
    const page = await openPlan(site, outreach);
    await page.evaluate(() =>
      addEventListener(
        "beforeprint",
        () => (window.printed = document.querySelector(".memo").textContent),
      ),
    );
    await button(page, "Print the memo").click();
    await page.waitForSelector(".plan-kept");
    expect(await page.evaluate(() => window.printed)).toContain("Method");
  });
});

test("10,000 segments start with an overview, and download whole", async () => {
  const page = await openPlan(site, manySegments(10_000, 3));
  const overview = () => cellsOf(page, "Overview of the segments");
  expect(await overview()).toHaveLength(10);
  await page.getByRole("button", { name: /^Winner/ }).click();
  expect(new Set((await overview()).map((cells) => cells[1]))).toEqual(new Set(["Winner"]));

  await page.getByLabel("Find a segment or an arm").fill("segment 9990");
  await button(page, "Segment 9990").click();
  await page.getByLabel("Sends for Segment 9990").fill("50");
  const lines = await downloadedPlan(page);
  expect([lines.length, sum(lines, ({ sends }) => +sends)]).toEqual([30_000, 9_999_050]);
});

test.each([
  ["light", 1440],
  ["dark", 1440],
  ["light", 360],
  ["dark", 360],
])("is accessible and fits, %s at %i px", async (colorScheme, width) => {
  const page = await openPlan(site, outreach, { colorScheme, viewport: { width, height: 900 } });
  const faults = async () => [
    ...(await axeViolations(page)),
    ...((await page.evaluate(() => document.documentElement.scrollWidth)) > width
      ? ["too wide"]
      : []),
  ];
  await page.getByLabel("New claim").fill("Saves 22%");
  await button(page, "Add claim").click();
  await button(page, "Keep this plan").click();
  await button(page, "How to read this: The split").click();
  expect(await faults()).toEqual([]);

  await importFiles(page, upload("many.csv", totalsFile(manySegments(12, 3))));
  await page.waitForSelector(".plan-overview");
  expect(await faults()).toEqual([]);
});
