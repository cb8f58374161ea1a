import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { loadEngine } from "../../bindings/engine.ts";
import { launchFirefox } from "../../tools/browser.ts";
import { inRoot } from "../../tools/paths.ts";
import { summaryCsv } from "../../lib/lab/export.ts";
import { headline } from "../../lib/lab/sentences.ts";
import { downloadBy, paused, upload, uploadBy } from "./actions.js";
import { axeViolations, useSite } from "./harness.js";

const site = useSite();
const engine = await loadEngine();
const fixture = (name) => readFileSync(inRoot(`tests/fixtures/lab/${name}`), "utf8").trim();
const { setup } = JSON.parse(fixture("v1-study.json"));
const route = `#/lab?study=${fixture("v1-link.txt")}`;
const expected = engine.study(setup.campaign, setup.options);
const offline = pathToFileURL(inRoot("dist/banditscope.html")).href;

const button = (page, name) => page.getByRole("button", { name });
const finished = (page) => page.getByText(/runs? of each policy/).waitFor();
const lead = (page) => page.locator(".lab .lead").innerText();

async function enter(page, label, value) {
  const field = page.getByRole("spinbutton", { name: label }).first();
  await field.fill(String(value));
  await field.press("Enter");
}

async function openStudy(options) {
  const page = await site.open(route, options);
  await finished(page);
  return page;
}

async function exportedSummary(page) {
  await button(page, "Export…").click();
  const { bytes } = await downloadBy(page, button(page.getByRole("dialog"), "Summary"));
  await page.keyboard.press("Escape");
  return new TextDecoder().decode(bytes);
}

/** A summary without its last column, whose JSON may spell out defaults. */
const figuresOf = (csv) => csv.replace(/,"\{.*/g, "");

async function expectExported(page, result) {
  expect(figuresOf(await exportedSummary(page))).toBe(figuresOf(summaryCsv(result, setup)));
}

async function sharedLink(page) {
  await button(page, "Share…").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

const choose = (page, id) => page.getByRole("combobox", { name: /^Campaign/ }).selectOption(id);
const valueOf = (page, name) => page.getByRole("spinbutton", { name }).first().inputValue();
const goTo = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();

it.each([
  { workers: 1, where: "the site" },
  { workers: 3, where: "the offline file" },
])("gives Node's figures on $workers workers from $where", async ({ workers, where }) => {
  const page = await (await site.newContext()).newPage();
  await page.addInitScript(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    workers,
  );
  await page.goto((where === "the site" ? site.url : offline) + route);
  await finished(page);
  expect(page.workers()).toHaveLength(workers);
  await expectExported(page, expected);
});

it("runs from the offline file in Firefox", async () => {
  const firefox = await launchFirefox();
  try {
    const page = await firefox.newPage();
    await page.goto(offline + route);
    await page.waitForSelector(".lab progress[hidden]");
    const text = await page.$eval(".lab .lead", (line) => line.textContent);
    expect(text).toBe(headline(expected, "meeting"));
  } finally {
    await firefox.close();
  }
});

it("opens the very run in the simulator, and keeps the study for the way back", async () => {
  const page = await openStudy();
  const before = await lead(page);
  await button(page, /^Unluckiest/).click();
  const { most } = expected.policies.find(({ id }) => id === "thompson").spread;
  const regret = page.locator(".stat", { hasText: /^\s*(Estimated )?regret/i });
  expect(Number(await regret.locator(".stat-value").innerText())).toBeCloseTo(most.regret, 0);
  expect(await page.getByLabel("Seed").inputValue()).toBe(String(expected.firstSeed + most.run));
  await page.getByText("Each outcome arrives 25 ticks late.").waitFor();
  await page.goBack();
  expect(await lead(page)).toBe(before);
});

it("offers the same conditions as settings of the live simulator", async () => {
  const page = await site.open("", paused);
  await button(page, "Edit campaign").click();
  await page.getByRole("spinbutton", { name: "Delay" }).fill("300");
  await button(page, "Add: Late arm").click();
  await button(page, "Run this campaign").click();
  await page.getByRole("button", { name: "Fast-forward" }).first().click();
  const sends = page.locator(".stat", { hasText: "300 more awaited" });
  expect(await sends.locator(".stat-value").innerText()).toBe("700");
  await page.getByText("Joins after tick 2,000", { exact: true }).waitFor();
});

it("runs again on each change, and a reload or a shared link repeats it", async () => {
  const page = await openStudy();
  await button(page, "The winner joins late").click();
  await enter(page, "Joins after tick", 700);
  await enter(page, "Delay", 40);
  await page.getByRole("checkbox", { name: /^Top-two/ }).uncheck();
  await finished(page);
  const conditions = { batch: 10, delay: 40, lateArms: [{ arm: "roi", tick: 700 }] };
  const policies = setup.options.policies.filter((id) => id !== "top-two");
  const result = engine.study({ ...setup.campaign, conditions }, { ...setup.options, policies });
  await expectExported(page, result);

  const elsewhere = await site.open(await sharedLink(page));
  await page.reload();
  for (const each of [page, elsewhere]) {
    await finished(each);
    expect(await lead(each)).toBe(headline(result, "meeting"));
  }
});

it("fills in as runs finish, stops, and keeps what it has, in a link and a reload too", async () => {
  const page = await openStudy();
  await enter(page, "Runs", 100_000);
  await page.getByText(/Running: [1-9]/).waitFor();
  await page.getByRole("row", { name: /UCB1/ }).waitFor();
  await button(page, "Stop").click();
  const status = await page.getByText(/^Stopped/).innerText();
  const runs = Number(/[\d,]+/.exec(status)[0].replace(",", ""));
  const result = engine.study(setup.campaign, { ...setup.options, runs });
  await expectExported(page, result);
  const elsewhere = await site.open(await sharedLink(page));
  await page.reload();
  for (const each of [page, elsewhere]) {
    await each.getByText(status).waitFor();
    await expectExported(each, result);
  }
  await button(page, "Run again").click();
  await page.getByText(/^Running/).waitFor();
});

it("puts a mistake beside its field, and keeps the last results and the value in force", async () => {
  const page = await openStudy();
  const before = await lead(page);
  await enter(page, "Batch", "2,000,000");
  await page.locator(".field-error", { hasText: "whole number from 1 to 1,000,000." }).waitFor();
  await enter(page, "Sends in the test", "many");
  await page.locator(".field-error", { hasText: "from 0 to 100" }).waitFor();
  expect([await valueOf(page, "Batch"), await lead(page)]).toEqual(["10", before]);
  expect(await page.locator(".lab").innerText()).not.toMatch(/testShare|NaN|conditions\./);
});

it("keeps a typed delay through a question and another campaign, but not a question's own", async () => {
  const page = await openStudy();
  await enter(page, "Batch", 1);
  await enter(page, "Delay", 333);
  await button(page, "Results come late").click();
  expect([await valueOf(page, "Batch"), await valueOf(page, "Delay")]).toEqual(["150", "333"]);
  await button(page, "The winner wears out").click();
  await choose(page, "example-1");
  await page.getByText("Each outcome arrives 333 ticks late.", { exact: true }).waitFor();
  expect([await valueOf(page, "Batch"), await valueOf(page, "Delay")]).toEqual(["1", "333"]);
});

it("follows the campaign in the simulator, also after a reload", async () => {
  const page = await openStudy();
  await choose(page, "simulator");
  await enter(page, "Delay", 77);
  await page.getByText("Each outcome arrives 77 ticks late.").waitFor();
  await page.reload();
  await finished(page);
  await goTo(page, "Simulate");
  await button(page, "Edit campaign").click();
  await page
    .getByRole("textbox", { name: /^(Campaign name|Name)$/ })
    .first()
    .fill("Renamed");
  await button(page, "Run this campaign").click();
  await page.goBack();
  await page.getByText(/^Renamed: 5 arms/).waitFor();
  expect(await valueOf(page, "Delay")).toBe("77");
});

it("on a phone, has its settings between the answer and the details", async () => {
  const page = await openStudy({ viewport: { width: 360, height: 740 } });
  await button(page, "Settings").click();
  const top = async (locator) => (await locator.boundingBox()).y;
  const runs = await top(page.getByRole("spinbutton", { name: "Runs" }));
  expect(runs).toBeGreaterThan(await top(page.locator(".lab .lead")));
  expect(runs).toBeLessThan(await top(page.getByRole("heading", { name: "Regret over time" })));
});

it("studies a campaign from a file, whose names stay text", async () => {
  const page = await openStudy();
  const name = "<img src=x onerror=alert(1)>";
  const arms = setup.campaign.arms.map((arm) => ({ ...arm, name }));
  const json = JSON.stringify({ ...setup.campaign, name, arms, reward: "reply" });
  await uploadBy(page, button(page, "Open campaign…"), upload("mine.json", json));
  await page.getByText(`${name} joins after tick 400.`).waitFor();
  await finished(page);
  expect(await lead(page)).toContain("replies");
  expect(await page.locator(".lab img").count()).toBe(0);
});

it("studies the user's results as they are now, and shares them only when asked", async () => {
  const page = await openStudy();
  await choose(page, "results");
  expect(await page.getByRole("alert").innerText()).toContain("There are no results yet");
  await goTo(page, "Plan");
  await button(page, "Try an example").click();
  await page.locator('a[href="#/lab?from=plan"]').first().click();
  await enter(page, "Weeks", 2);
  await enter(page, "Runs", 12);
  await page.getByText("12 runs of each policy").waitFor();
  const first = await lead(page);
  expect(first).toMatch(
    /^Over the next 2 weeks of “.+”, the planner .* In 8 runs of 10, .* from .+ to .+\.$/,
  );
  expect(page.url()).not.toContain("study=");

  const elsewhere = await site.open(await sharedLink(page));
  await page.reload();
  for (const each of [page, elsewhere]) {
    await finished(each);
    expect(await lead(each)).toBe(first);
  }

  await goTo(page, "Plan");
  await enter(page, /^Sends/, 4321);
  await goTo(page, "Lab");
  await finished(page);
  expect(await exportedSummary(page)).toContain("4321");
});

it("says that a link is damaged, and still offers a study", async () => {
  const page = await site.open(route.slice(0, -20));
  await page.getByRole("heading", { name: "Regret over time" }).waitFor();
  expect(await page.getByRole("alert").innerText()).toContain("This link is cut off or damaged");
});

it("sets a published figure beside ours in one click", async () => {
  const page = await openStudy();
  await button(page, "Russo et al., 2018").click();
  await page.getByText("10,000 runs of each policy").waitFor();
  const row = page.getByRole("row", { name: /Thompson's regret/ });
  const [reference, ours] = await row.getByRole("cell").allInnerTexts();
  expect(reference).toBe("11.14 ± 0.19");
  expect(Math.abs(parseFloat(ours) - 11.14)).toBeLessThan(0.6);
  await button(page, "Chapelle and Li, 2011").click();
  await page.getByRole("row", { name: /every 1,000 steps 59,256/ }).waitFor();
});

it.each([
  [1440, "light"],
  [360, "dark"],
])("has no axe violation or sideways scroll at %i px, %s", async (width, colorScheme) => {
  const page = await openStudy({ viewport: { width, height: 900 }, colorScheme });
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    width,
  );
});
