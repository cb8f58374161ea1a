import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { loadEngine } from "../../bindings/engine.ts";
import { launchFirefox } from "../../tools/browser.ts";
import { inRoot } from "../../tools/paths.ts";
import { summaryCsv } from "../../web/views/lab/export.ts";
import { headline } from "../../web/views/lab/sentences.ts";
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
  expect(await exportedSummary(page)).toBe(summaryCsv(expected));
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
  const conditions = { delay: 40, lateArms: [{ arm: "roi", tick: 700 }] };
  const policies = setup.options.policies.filter((id) => id !== "top-two");
  const result = engine.study({ ...setup.campaign, conditions }, { ...setup.options, policies });
  expect(await exportedSummary(page)).toBe(summaryCsv(result));

  await button(page, "Share…").click();
  const elsewhere = await site.open(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await page.reload();
  for (const each of [page, elsewhere]) {
    await finished(each);
    expect(await lead(each)).toBe(headline(result, "meeting"));
  }
});

it("fills in as runs finish, stops, and keeps what it has", async () => {
  const page = await openStudy();
  await enter(page, "Runs", 100_000);
  await page.getByText(/Running: [1-9]/).waitFor();
  await page.getByRole("row", { name: /UCB1/ }).waitFor();
  await button(page, "Stop").click();
  const status = await page.getByText(/^Stopped/).innerText();
  const runs = Number(/[\d,]+/.exec(status)[0].replace(",", ""));
  expect(await exportedSummary(page)).toBe(
    summaryCsv(engine.study(setup.campaign, { ...setup.options, runs })),
  );
  await button(page, "Run again").click();
  await page.getByText(/^Running/).waitFor();
});

it("puts a mistake beside its field, and keeps the last results", async () => {
  const page = await openStudy();
  const before = await lead(page);
  await enter(page, "Batch", 0);
  await page
    .locator(".field-error", { hasText: "whole number from 1 to 1000000, not 0" })
    .waitFor();
  await page.getByText("These settings have not been run").waitFor();
  expect(await lead(page)).toBe(before);
  await enter(page, "Batch", 1);
  await finished(page);
  expect(await page.locator(".field-error").count()).toBe(0);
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

it("studies a campaign drawn from the user's results, once there are some", async () => {
  const page = await openStudy();
  const choose = () => page.getByRole("combobox", { name: /^Campaign/ }).selectOption("results");
  await choose();
  expect(await page.getByRole("alert").innerText()).toContain("There are no results yet");
  await page.getByRole("link", { name: "Plan" }).click();
  await button(page, "Try an example").click();
  await button(page, "Simulate from here").waitFor();
  await page.getByRole("link", { name: "Lab" }).click();
  await choose();
  const summaries = [];
  for (const draw of [1, 2]) {
    await page.getByText(`Your results, draw ${draw}:`).waitFor();
    await finished(page);
    summaries.push(await exportedSummary(page));
    await button(page, "Draw again").click();
  }
  expect(summaries[0]).not.toBe(summaries[1]);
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
