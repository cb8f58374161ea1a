import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomBinomial, randomLcg } from "d3-random";
import type { Page } from "playwright-core";
import { launchSite } from "../../drive.ts";
import { inRoot } from "../../paths.ts";
import { timeSlow, type Row } from "../measure.ts";

const sizes = [
  [2, 3],
  [4, 6],
  [100, 20],
  [10_000, 4],
] as const;

function totals(segments: number, arms: number): string {
  const random = randomLcg(segments);
  const binomial = randomBinomial.source(random);
  const lines = Array.from({ length: segments * arms }, (_, at) => {
    const sends = 200 + Math.floor(random() * 2000);
    const counts = [binomial(sends, 0.01 + 0.015 * random())(), binomial(sends, 0.002)()];
    return [`Segment ${Math.floor(at / arms)}`, `Arm ${at % arms}`, sends, ...counts].join();
  });
  return ["segment,arm,sends,meetings,unsubscribes", ...lines].join("\n");
}

function node(...args: string[]): void {
  const { status } = spawnSync(process.execPath, args, { stdio: "ignore" });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed.`);
}

/** Times the page from an event to the frame that shows its plan, and notes the longest task. */
async function untilPlanned(page: Page, act: () => Promise<void>) {
  const watch = await page.evaluateHandle(() => {
    let start = Infinity;
    let longest = 0;
    const outlook = () => document.querySelector(".plan-summary")?.textContent;
    const before = outlook();
    addEventListener("input", () => (start = performance.now()), { capture: true, once: true });
    new PerformanceObserver((tasks) => {
      for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration);
    }).observe({ type: "longtask" });
    const done = async () => {
      while (outlook() === before) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      const seconds = (performance.now() - start) / 1000;
      await new Promise((resolve) => setTimeout(resolve, 500));
      return { seconds, longest };
    };
    return { done: done() };
  });
  await act();
  const { seconds, longest } = await watch.evaluate(({ done }) => done);
  return { seconds, note: `longest task ${longest ? Math.round(longest) : "under 50"} ms` };
}

export default async function* planPage(): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), "plan-bench-"));
  const { browser, url, close } = await launchSite();
  try {
    for (const [segments, arms] of sizes) {
      const size = `${segments.toLocaleString("en")} segments × ${arms} arms`;
      const file = join(folder, "totals.csv");
      writeFileSync(file, totals(segments, arms));
      yield {
        job: "File to plan as CSV",
        through: "command line",
        size,
        seconds: await timeSlow(() => node(inRoot("dist/cli.js"), "plan", file, "--csv")),
        note: `starting Node alone takes ${Math.round(1000 * (await timeSlow(() => node("-e", ""))))} ms`,
      };

      const page = await browser.newPage({ serviceWorkers: "block" });
      // tsx wraps each named function in this helper, which the page does not have.
      await page.addInitScript("globalThis.__name = (value) => value");
      await page.goto(`${url}#/plan`);
      const picker = await page.waitForSelector("input[data-results]", { state: "attached" });
      const opened = await untilPlanned(page, () => picker.setInputFiles(file));
      yield { job: "File to plan on screen", through: "page", size, ...opened };
      const changed = await untilPlanned(page, () =>
        page.locator(".plan-split input").first().fill("5000"),
      );
      yield { job: "New sends to plan on screen", through: "page", size, ...changed };
      await page.close();
    }
  } finally {
    await close();
    rmSync(folder, { recursive: true });
  }
}
