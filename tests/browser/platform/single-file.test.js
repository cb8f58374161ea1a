import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { loadEngine, unpackRun } from "../../../lib/index.ts";
import { launchFirefox } from "../../../tools/browser.ts";
import { singleFile } from "../../../tools/build/site.ts";
import "../../../web/app/provide-jobs.ts";
import { runJob } from "../../../web/platform/workers/pool.ts";
import { countsOf, eventful, snapshotOf } from "../../lib/share/runs.js";
import { useSite } from "../harness.js";
import { routeOf } from "./page.js";

const site = useSite();
const engine = await loadEngine();
const folder = mkdtempSync(join(tmpdir(), "banditscope alone é-"));
copyFileSync(singleFile, join(folder, "copy.html"));
const address = pathToFileURL(join(folder, "copy.html")).href;
afterAll(() => rmSync(folder, { recursive: true }));

test("the single file is at most 600 KB gzipped", () => {
  expect(gzipSync(readFileSync(singleFile)).length).toBeLessThanOrEqual(600_000);
});

/** These use only what Playwright's pages and Puppeteer's have in common. */
const browsers = {
  Chromium: async () => ({ page: await (await site.newContext()).newPage(), close() {} }),
  async Firefox() {
    const browser = await launchFirefox();
    const page = await browser.newPage();
    page.on("pageerror", (error) => site.faults.push(String(error)));
    return { page, close: () => browser.close() };
  },
};

const until = (page, look, input) =>
  expect.poll(() => page.evaluate(look, input), { timeout: 60_000 });
const tickShown = () => document.querySelector(".rewind input[type=number]")?.value;

function press(label) {
  [...document.querySelectorAll("button")].find((each) => each.innerText.trim() === label).click();
}

/** Notes what the page would download, and whether a worker made it. */
function watchDownloads() {
  const makeUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (blob.type.startsWith("text/csv")) blob.text().then((text) => (window.csv = text));
    return makeUrl(blob);
  };
  HTMLAnchorElement.prototype.click = () => undefined;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener(
        "message",
        ({ data }) => (window.byWorker ||= data.result instanceof Blob),
      );
    }
  };
}

test.each(Object.keys(browsers))(
  "from disk in %s, it replays a link as Node does, saves, and has every view",
  async (name) => {
    const record = { ...eventful, ticks: 30_000 };
    const route = await routeOf(record);
    const { page, close } = await browsers[name]();
    try {
      await page.goto(address + route);
      await until(page, tickShown).toBe("30000");
      await page.evaluate(watchDownloads);
      await page.evaluate(press, "Export log");
      await until(page, () => window.csv?.length > 0 && window.byWorker).toBe(true);
      const inNode = await (await runJob("decisionLog", { record })).text();
      expect((await page.evaluate(() => window.csv)) === inNode).toBe(true);

      await page.evaluate(press, "Step");
      await page.reload();
      await until(page, tickShown).toBe("30001");
      await page.evaluate(press, "Share");
      const link = () => document.querySelector("dialog textarea")?.value;
      await until(page, link).toContain("run=");
      const { totals } = await unpackRun(await page.evaluate(link));
      expect(totals).toEqual(countsOf(snapshotOf(engine, record, 30_001)));
      await page.evaluate(() => document.querySelector("dialog").close());

      const views = await page.evaluate(() =>
        [...document.querySelectorAll(".masthead nav a")].map((a) => a.hash),
      );
      expect(views).toEqual(["#/simulate", "#/guide", "#/plan", "#/lab"]);
      for (const view of views.toReversed()) {
        await page.evaluate((hash) => (location.hash = hash), view);
        await until(page, () => document.querySelector(".masthead [aria-current]").hash).toBe(view);
        await until(page, () => document.querySelectorAll(".view:not(.start-up) h1").length).toBe(
          1,
        );
      }

      await page.goto(`${site.url}embed.html${route.replace("/simulate?", "")}`);
      const snapshot = await page.evaluate(async () => {
        const element = document.querySelector("bandit-scope");
        await element.ready;
        return JSON.stringify(element.snapshot());
      });
      expect(snapshot).toBe(JSON.stringify(snapshotOf(engine, record)));
    } finally {
      await close();
    }
  },
  300_000,
);
